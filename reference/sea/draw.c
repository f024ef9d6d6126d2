/* Seeded lists of waves: Gerstner's, the sine sum and the record. */
#include "reference/sea/noise.h"
#include "reference/sea/philox.h"
#include "reference/sea/reference.h"
#include "reference/sea/spectrum.h"
#include "reference/sea/wave.h"

#include <math.h>

typedef enum { GERSTNER_STREAM = 1, SINES_STREAM, RECORD_STREAM } stream;
enum { DIRECTION_CELLS = 360, CELLS = DIRECTION_CELLS + OB_MAX_SYSTEMS, LEAST_RINGS = 2048 };

static const double cell_angle = 2 * M_PI / DIRECTION_CELLS;

typedef struct {
    double xi_modulus, phase, u;
} random_numbers;

static random_numbers draw_numbers(const ob_sea_params *params, stream kind, size_t index)
{
    const ref_philox_block r =
        ref_philox((ref_philox_block){{(uint32_t)index, 0, 0, kind}}, params->seed);
    return (random_numbers){cabs(ref_xi(params->amplitudes, r.word[0], r.word[1])),
                            2 * M_PI * (r.word[1] >> 8) * 0x1p-24, (r.word[2] + 0.5) * 0x1p-32};
}

/* False, leaving `wave` alone, if the tiles cannot hold it. */
static bool snap(const ob_sea_params *params, double k, double angle, ob_component *wave)
{
    ob_sea_params split = *params;
    split.bands = OB_BANDS_SPLIT;
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        double k_min = 0, k_max = 0;
        ref_band(&split, cascade, &k_min, &k_max);
        if (k * REF_PAST_A_TIE >= k_max)
            continue;
        const double modes = k / ref_mode_spacing(params, cascade);
        const int n = (int)lround(modes * cos(angle)), m = (int)lround(modes * sin(angle));
        if (n == 0 && m == 0)
            return false;
        *wave = ref_lattice_wave(params, cascade, n, m);
        return true;
    }
    return false;
}

static ob_component gerstner_wave(const ob_sea_params *params, int index)
{
    const int count = ob_wave_count(params), usual = OB_DEFAULT_GERSTNER_WAVES;
    const double spacing = count <= usual ? 1 : (usual - 1.0) / (count - 1);
    const double wavelength = 60 * pow(0.7, index * spacing);
    const random_numbers drawn = draw_numbers(params, GERSTNER_STREAM, index);
    const double degrees = 270 - fmod(params->systems[0].from, 360) + (2 * drawn.u - 1) * 40;
    ob_component wave = {0};
    if (snap(params, 2 * M_PI / wavelength, degrees * M_PI / 180, &wave)) {
        const double slope = params->steepness * fmin(1, sqrt((double)usual / count));
        wave.amplitude = slope / ref_wave_number(&wave);
        wave.phase = drawn.phase;
    }
    return wave;
}

/* Variance by direction, and then that of each long-crested system. */
typedef struct {
    double cell[CELLS];
} rose;

static void add_ring(rose *shares, const ref_spectrum *spectrum, double k, double width)
{
    for (int i = 0; i < DIRECTION_CELLS; i++) {
        const double angle = (i + 0.5) * cell_angle;
        shares->cell[i] +=
            ref_psi(spectrum, k * cos(angle), k * sin(angle)) * k * width * cell_angle;
    }
    for (int i = 0; i < spectrum->system_count; i++) {
        const ref_system *system = &spectrum->systems[i];
        if (ref_system_is_long_crested(system))
            shares->cell[DIRECTION_CELLS + i] +=
                ref_system_density(system, ref_omega(&system->water, k)) *
                ref_group_speed(&system->water, k) * width;
    }
}

typedef struct {
    double variance, angle;
} pick;

static pick pick_from(const rose *shares, const ref_spectrum *spectrum, double u)
{
    double total = 0, before = 0;
    for (int i = 0; i < CELLS; i++)
        total += shares->cell[i];
    if (total < 1e-200)
        return (pick){0, 0};
    int cell = 0;
    while (cell < CELLS - 1 && before + shares->cell[cell] <= u * total)
        before += shares->cell[cell++];
    if (cell >= DIRECTION_CELLS) {
        const ref_system *system = &spectrum->systems[cell - DIRECTION_CELLS];
        return (pick){total, atan2(system->travel_y, system->travel_x)};
    }
    return (pick){total, (cell + (u * total - before) / shares->cell[cell]) * cell_angle};
}

static ob_component sine_wave(const ob_sea_params *params, const ref_spectrum *spectrum, int index)
{
    const int count = ob_wave_count(params), rings = (LEAST_RINGS + count - 1) / count;
    const double lowest = ref_mode_spacing(params, 0);
    const double highest = params->n / 4.0 * ref_mode_spacing(params, params->cascades - 1);
    const double log_width = log(highest / lowest) / count;
    rose shares = {{0}};
    for (int j = 0; j < rings; j++) {
        const double k = lowest * exp((index + (j + 0.5) / rings) * log_width);
        add_ring(&shares, spectrum, k, k * log_width / rings);
    }
    const random_numbers drawn = draw_numbers(params, SINES_STREAM, index);
    const pick picked = pick_from(&shares, spectrum, drawn.u);
    ob_component wave = {0};
    if (snap(params, lowest * exp((index + 0.5) * log_width), picked.angle, &wave)) {
        wave.amplitude = sqrt(2 * picked.variance);
        wave.phase = drawn.phase;
    }
    return wave;
}

ob_status ref_components_draw(const ob_sea_params *params, ref_components *list, ob_error *error)
{
    *list = (ref_components){0};
    const bool sines = params->waves == OB_WAVES_SINES;
    ref_spectrum spectrum = {0};
    if (sines)
        OB_TRY(ref_spectrum_init(params, &spectrum, error));
    const int count = ob_wave_count(params);
    OB_TRY(ref_components_create(count, list, error));
#pragma omp parallel for
    for (int i = 0; i < count; i++) {
        switch (params->waves) {
        case OB_WAVES_GERSTNER:
            list->items[i] = gerstner_wave(params, i);
            break;
        case OB_WAVES_SINES:
            list->items[i] = sine_wave(params, &spectrum, i);
            break;
        case OB_WAVES_FFT: /* its count is 0 */
            break;
        }
    }
    return OB_OK;
}

static double highest_omega(const ref_system *system)
{
    const ob_spectrum_table *table = system->given.table;
    if (system->m0 == 0)
        return 0;
    if (table)
        return 2 * M_PI * table->frequency[table->frequency_count - 1] * (table->tail ? 4 : 1);
    return ref_omega(&system->water, 36 * ref_wavenumber(&system->water, system->peak_omega));
}

static ob_component record_wave(const ob_sea_params *params, const ref_spectrum *spectrum,
                                double spacing, size_t index)
{
    const ref_water water = ref_water_of(params);
    const double omega = spacing * (double)(index + 1), k = ref_wavenumber(&water, omega);
    rose shares = {{0}};
    add_ring(&shares, spectrum, k * REF_PAST_A_TIE, spacing / ref_group_speed(&water, k));
    const random_numbers drawn = draw_numbers(params, RECORD_STREAM, index);
    const pick picked = pick_from(&shares, spectrum, drawn.u);
    ob_component wave = ref_free_wave(params, k * cos(picked.angle), k * sin(picked.angle));
    wave.omega = ref_looped_omega(omega, params->loop_period); /* not by way of k, which rounds */
    wave.amplitude = drawn.xi_modulus * sqrt(picked.variance);
    wave.phase = drawn.phase;
    return wave;
}

ob_status ref_components_record(const ob_sea_params *params, double duration, ref_components *list,
                                ob_error *error)
{
    *list = (ref_components){0};
    if (!(duration > 0))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a record needs a span of time: give a range such as time = 0:10800:0.1");
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(params, &spectrum, error));
    double highest = 0;
    for (int i = 0; i < spectrum.system_count; i++)
        highest = fmax(highest, highest_omega(&spectrum.systems[i]));
    const double spacing = 2 * M_PI / duration, count = floor(highest / spacing + 0x1p-10);
    if (count > OB_MAX_RECORD_COMPONENTS)
        return OB_FAIL(
            error, OB_TOO_LARGE,
            "a record of %g s needs %.0f waves, and the limit is %d: shorten the time range",
            duration, count, OB_MAX_RECORD_COMPONENTS);
    OB_TRY(ref_components_create((size_t)count, list, error));
#pragma omp parallel for
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = record_wave(params, &spectrum, spacing, i);
    return OB_OK;
}
