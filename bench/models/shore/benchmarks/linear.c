/* The dispersive model against Airy's linear theory. */
#include "core/memory.h"
#include "models/shore/benchmarks/flume.h"
#include "models/shore/benchmarks/preset_run.h"

#include <stdlib.h>

#define G OB_SHORE_GRAVITY

enum { CELLS_A_WAVELENGTH = 20, PERIODS = 8, LOOKS_A_PERIOD = 40 };

static double airy_omega(double k, double depth)
{
    return sqrt(G * k * tanh(k * depth));
}

static double airy_group_speed(double omega, double depth)
{
    double k = omega / sqrt(G * depth);
    for (int round = 0; round < 100; round++)
        k = (k + omega * omega / (G * tanh(k * depth))) / 2;
    return omega / k * (0.5 + k * depth / sinh(2 * k * depth));
}

/* With k = 1/m, the depth in m is kd. */
static double standing_wave(double x)
{
    return 1e-3 * cos(x);
}

/* From the level's crossings of 0 beside a wall. */
static ob_status time_standing_wave(flume *tank, double period, double *measured, ob_error *error)
{
    const double every = period / LOOKS_A_PERIOD;
    double before = 1, first = NAN, last = NAN;
    int crossings = 0;
    for (int look = 1; look <= PERIODS * LOOKS_A_PERIOD; look++) {
        OB_TRY(flume_look(tank, look * every, OB_SHORE_LEVEL, error));
        const double level = tank->values[0];
        if (before >= 0 && level < 0) {
            last = every * (look - level / (level - before));
            first = crossings++ ? first : last;
        }
        before = level;
    }
    *measured = (last - first) / (crossings - 1);
    return OB_OK;
}

ob_status shore_measure_phase_speed(const shore_examination *exam, shore_figures *found,
                                    ob_error *error)
{
    json_t *curve = shore_figures_add_curve(found, "speed");
    double worst = 0;
    for (int halves = 1; halves <= 6; halves++) {
        const double kd = halves / 2.0, period = 2 * M_PI / airy_omega(1, kd);
        const flume_plan plan = {NULL,        0,
                                 M_PI,        .cell = 2 * M_PI / CELLS_A_WAVELENGTH,
                                 .depth = kd, .level = standing_wave};
        flume tank;
        double measured = NAN;
        ob_status status = flume_open(&tank, exam, &plan, error);
        if (status == OB_OK)
            status = time_standing_wave(&tank, period, &measured, error);
        flume_close(&tank);
        OB_TRY(status);
        shore_curve_add(curve, kd, period / measured, 1);
        worst = shore_worse(worst, fabs(period / measured - 1));
    }
    shore_figures_add(found, (shore_figure){"error", "share off Airy's, kd 0.5 to 3", worst,
                                            FIGURE_AT_MOST, 0.005});
    return OB_OK;
}

/* The sea repeats in the time over which Hs is taken, so that no chance enters it. */
#define SEA_HS 1.5
#define SEA_PEAK 8.0
#define SEA_REPEAT 400.0
#define SEA_ARRIVED 100.0
enum { FIRST_HARMONIC = 32, SEA_WAVES = 80 };

static double plane_slope(double x, double y)
{
    (void)y;
    return x / 50 - 10;
}

static int by_amplitude(const void *left, const void *right)
{
    const shore_wave *a = left, *b = right;
    return (a->amplitude < b->amplitude) - (a->amplitude > b->amplitude);
}

/* JONSWAP with a peak factor of 3.3. The phases of m^2 golden turns are as good as random. */
static void list_sea(shore_wave *waves)
{
    double variance = 0;
    for (int m = 0; m < SEA_WAVES; m++) {
        const double share = (FIRST_HARMONIC + m) * SEA_PEAK / SEA_REPEAT;
        const double peak = exp(-pow((share - 1) / (share < 1 ? 0.07 : 0.09), 2) / 2);
        const double density = pow(share, -5) * exp(-1.25 * pow(share, -4)) * pow(3.3, peak);
        waves[m] = (shore_wave){sqrt(2 * density), 2 * M_PI * share / SEA_PEAK,
                                .phase = M_PI * (1 + sqrt(5)) * m * m};
        variance += density;
    }
    for (int m = 0; m < SEA_WAVES; m++)
        waves[m].amplitude *= SEA_HS / 4 / sqrt(variance);
    qsort(waves, SEA_WAVES, sizeof *waves, by_amplitude);
}

static double shoaled_hs(const shore_wave *waves, double depth)
{
    double variance = 0;
    for (const shore_wave *wave = waves; wave < waves + SEA_WAVES; wave++)
        variance += wave->amplitude * wave->amplitude / 2 *
                    airy_group_speed(wave->omega, -plane_slope(0, 0)) /
                    airy_group_speed(wave->omega, depth);
    return 4 * sqrt(variance);
}

ob_status shore_measure_shoaling(const shore_examination *exam, shore_figures *found,
                                 ob_error *error)
{
    shore_wave waves[SEA_WAVES];
    list_sea(waves);
    const flume_plan plan = {plane_slope,
                             0,
                             560,
                             .cell = 1,
                             .manning = 0.015,
                             .waves = waves,
                             .wave_count = SEA_WAVES,
                             .hs_from = SEA_ARRIVED};
    flume coast;
    ob_status status = flume_open(&coast, exam, &plan, error);
    if (status == OB_OK)
        status = flume_look(&coast, SEA_ARRIVED + SEA_REPEAT, OB_SHORE_HS, error);
    json_t *curve = shore_figures_add_curve(found, "hs");
    double worst = 0;
    for (int x = 0; x <= 300 && status == OB_OK; x += 10) {
        const double depth = -plane_slope(x, 0), hs = flume_value_at(&coast, coast.values, x, 0);
        shore_curve_add(curve, depth, hs, shoaled_hs(waves, depth));
        worst = shore_worse(worst, fabs(hs / shoaled_hs(waves, depth) - 1));
    }
    flume_close(&coast);
    shore_figures_add(found, (shore_figure){"hs_error", "share off linear Hs, 10 to 4 m deep",
                                            worst, FIGURE_AT_MOST, 0.05});
    return status;
}
