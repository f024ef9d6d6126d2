/* The non-hydrostatic pressure and breaking, between walls. */
#include "core/memory.h"
#include "reference_shore/fixture.h"

static ob_error error;

static const double g = 9.81, alpha = 1.159;

/* Half a wavelength along x in water 1 m deep, and as much along y unless ky is 0. */
static coast *standing_wave(int nx, int ny, double kx, double ky, double height)
{
    coast *tank = coast_flat(nx, ny, M_PI / kx / nx, -1, 1);
    tank->params.grids[0].dy = ky > 0 ? M_PI / ky / ny : 100;
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++)
            tank->depth[j * nx + i] +=
                height * cos(M_PI * (i + 0.5) / nx) * (ky > 0 ? cos(M_PI * (j + 0.5) / ny) : 1);
    coast_disperse(tank, 1);
    return tank;
}

/* The period from the first and the fifth passage of cell 0 through still water. */
static double period_of(ref_shore *shore)
{
    double first = 0, last = 0, level = ref_shore_gauge(shore, 0, 0, 0);
    for (int passages = 0; passages < 5;) {
        const double dt = ref_shore_allowed_step(shore), old = level;
        ASSERT_OK(ref_shore_step(shore, dt, &error));
        ck_assert_double_lt(ref_shore_time(shore), 100);
        level = ref_shore_gauge(shore, 0, 0, 0);
        if ((level > 0) == (old > 0))
            continue;
        last = ref_shore_time(shore) - dt * level / (level - old);
        if (passages++ == 0)
            first = last;
    }
    return (last - first) / 2;
}

static const struct {
    double kx, ky;
    int nx, ny;
} modes[] = {{0.35, 0, 10, 1}, {1, 0, 10, 1}, {1.5, 0, 10, 1},   {2, 0, 10, 1},
             {2.5, 0, 10, 1},  {3, 0, 10, 1}, {1.6, 1.2, 10, 10}};

TEST_LOOP(small_waves_have_airys_speed, 0, OB_COUNT(modes))
{
    const double k = hypot(modes[_i].kx, modes[_i].ky);
    const coast *tank = standing_wave(modes[_i].nx, modes[_i].ny, modes[_i].kx, modes[_i].ky, 1e-5);
    ref_shore *shore = run_until(&tank->params, 0);
    ASSERT_NEAR(2 * M_PI / period_of(shore) / sqrt(g * k * tanh(k)), 1, 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

TEST(a_wave_of_twenty_cells_keeps_its_height)
{
    ref_shore *shore = run_until(&standing_wave(10, 1, 2, 0, 1e-5)->params, 0);
    const double period = period_of(shore);
    ASSERT_OK(ref_shore_advance(shore, 5 * period, &error));
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    ASSERT_NEAR(pow(ledger.energy / ledger.initial_energy, 1.0 / 10), 0.995, 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

/* The state's pressure, well converged, and the state after a step too short to change that. */
static ref_shore *solved(coast *tank, double dt)
{
    tank->params.dispersion.sweeps = 400;
    ref_shore *shore = run_until(&tank->params, 0);
    ASSERT_OK(ref_shore_step(shore, dt, &error));
    return shore;
}

/* On a flat bed the equation is 3P/d^3 - (alpha/d) lap P = g lap eta. */
TEST(the_pressure_under_a_mode_converges_to_the_closed_form)
{
    const double height = 1e-6, k2 = 2 * 2 + 1.5 * 1.5, ratio = -g * k2 / (3 + alpha * k2);
    double errors[2] = {0};
    for (int fine = 0; fine < 2; fine++) {
        const int nx = 12 << fine, ny = 8 << fine;
        coast *tank = standing_wave(nx, ny, 2, 1.5, height);
        ref_shore *shore = solved(tank, 1e-6);
        const double *pressure = field_of(shore, 0, OB_SHORE_FIRST_PRESSURE);
        for (int k = 0; k < nx * ny; k++)
            errors[fine] =
                fmax(errors[fine], fabs(pressure[k] / ratio - (tank->depth[k] - 1)) / height);
        ref_shore_destroy(&shore);
    }
    ck_assert_double_lt(errors[1], 1e-3);
    ASSERT_NEAR(log2(errors[0] / errors[1]), 2, 0.1);
}
END_TEST

/* Cells of flow u = sin x cos y, v = b cos x sin y give N = (1 + b + b^2) (1 + cos 2x)(1 + cos
 * 2y)/2
 * + b (1 - cos 2x)(1 - cos 2y)/2, and each of its modes has its own pressure. */
TEST(the_pressure_in_a_strained_flow_is_the_closed_form)
{
    enum { SIDE = 40 };
    const double b = 0.5, stretch = (1 + b + b * b) / 2, shear = b / 2;
    coast *tank = standing_wave(SIDE, SIDE, 1, 1, 0);
    double expected[SIDE * SIDE];
    for (int j = 0, k = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++, k++) {
            const double x = M_PI * (i + 0.5) / SIDE, y = M_PI * (j + 0.5) / SIDE;
            tank->qx[k] = sin(x) * cos(y);
            tank->qy[k] = b * cos(x) * sin(y);
            expected[k] =
                (stretch + shear) * (1.0 / 3 + cos(2 * x) * cos(2 * y) / (3 + 8 * alpha)) +
                (stretch - shear) * (cos(2 * x) + cos(2 * y)) / (3 + 4 * alpha);
        }
    }
    ref_shore *shore = solved(tank, 1e-6);
    const double *pressure = field_of(shore, 0, OB_SHORE_FIRST_PRESSURE);
    for (int k = 0; k < SIDE * SIDE; k++)
        ASSERT_NEAR(pressure[k], expected[k], 2e-3);
    ref_shore_destroy(&shore);
}
END_TEST

/* Over a bed z = -s x, a level eta = a x makes b = g a + alpha (P' - 1.5 s P/h)/h with h = (s + a)
 * x. P = C x^2 then makes b uniform, and 3P/h^3 = 1.5 s b/h gives C. The walls are far away. */
TEST(the_pressure_and_its_force_on_a_slope_are_the_closed_forms)
{
    enum { CELLS = 500, MIDDLE = 200 };
    const double s = 0.1, a = 0.01, r = s + a, dx = 0.1, x = 1 + MIDDLE * dx, dt = 0x1p-20;
    const double bend = 2 - 1.5 * s / r, c = g * a / (2 / (s * r * r) - alpha * bend / r);
    coast *slope = coast_flat(CELLS, 1, dx, 0, 0);
    for (int i = 0; i < CELLS; i++) {
        slope->bed[i] = -s * (1 + i * dx);
        slope->depth[i] = r * (1 + i * dx);
    }
    coast_disperse(slope, 1);
    ref_shore *shore = solved(slope, dt);
    ASSERT_NEAR(field_of(shore, 0, OB_SHORE_FIRST_PRESSURE)[MIDDLE] / (c * x * x), 1, 1e-3);
    const double force = -field_of(shore, 0, OB_SHORE_DISCHARGE_X)[MIDDLE] / dt - g * r * x * a;
    ASSERT_NEAR(force / (c * x * bend), 1, 0.01);
    ref_shore_destroy(&shore);
}
END_TEST

/* Serre's solitary wave is exact for alpha = 1, and this long it hardly feels the difference.
 * Without the pressure it would steepen into a bore. */
TEST(a_solitary_wave_keeps_its_shape_and_speed)
{
    enum { CELLS = 300 };
    const double height = 0.2, dx = 0.25, speed = sqrt(g * (1 + height)), time = 10;
    const double k = sqrt(0.75 * height / (1 + height));
    coast *flume = coast_flat(CELLS, 1, dx, -1, 1);
    flume->params.grids[0].dy = 100;
    for (int i = 0; i < CELLS; i++) {
        const double level = height / pow(cosh(k * (i * dx - 20)), 2);
        flume->depth[i] += level;
        flume->qx[i] = speed * level;
    }
    coast_disperse(flume, 1);
    ref_shore *shore = run_until(&flume->params, time);
    const double *level = field_of(shore, 0, OB_SHORE_LEVEL);
    for (int i = 0; i < CELLS; i++)
        ASSERT_NEAR(level[i], height / pow(cosh(k * (i * dx - 20 - speed * time)), 2),
                    0.04 * height);
    ref_shore_destroy(&shore);
}
END_TEST

/* The cells are smooth, then too long to be so. Short waves can stand still in these currents. */
TEST_LOOP(ripples_on_a_current_fade, 0, 6)
{
    enum { CELLS = 60 };
    const double froude = 0.3 * (1 + _i % 3), dx = _i < 3 ? 0.2 : 1.1, ripple = 1e-4;
    coast *river = coast_flat(CELLS, 1, dx, -1, 1);
    river->params.grids[0].dy = 100;
    river->params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_FREE;
    river->params.boundaries[OB_SHORE_EAST].kind = OB_SHORE_FREE;
    uint64_t state = 1;
    for (int i = 0; i < CELLS; i++) {
        river->depth[i] += i > 0 && i < CELLS - 1 ? ripple * (2 * test_uniform(&state) - 1) : 0;
        river->qx[i] = froude * sqrt(g);
    }
    coast_disperse(river, 1);
    ref_shore *shore = run_until(&river->params, 40 * dx);
    const double *level = field_of(shore, 0, OB_SHORE_LEVEL);
    for (int i = 0; i < CELLS; i++)
        ASSERT_NEAR(level[i], 0, ripple);
    ref_shore_destroy(&shore);
}
END_TEST

/* Favre (1935) found bores undular below a Froude number of about 1.3, and broken above it. */
TEST_LOOP(weak_bores_undulate_and_strong_ones_break, 0, 2)
{
    enum { CELLS = 300 };
    const double froude = _i ? 1.7 : 1.15, behind = (sqrt(1 + 8 * froude * froude) - 1) / 2;
    const double dx = 0.2, speed = froude * sqrt(g);
    coast *flume = coast_flat(CELLS, 1, dx, -1, 1);
    flume->params.grids[0].dy = 100;
    flume->params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_FREE;
    for (int i = 0; i < CELLS; i++) {
        const double level = (behind - 1) * (1 - tanh((i * dx - 10) / 1.5)) / 2;
        flume->depth[i] += level;
        flume->qx[i] = speed * level;
    }
    coast_disperse(flume, 1);
    ref_shore *shore = run_until(&flume->params, 40 / speed);
    const double *depth = field_of(shore, 0, OB_SHORE_DEPTH),
                 *timer = field_of(shore, 0, OB_SHORE_BREAKING);
    double crest = 0;
    int foremost_breaking = 0;
    for (int i = 0; i < CELLS; i++) {
        crest = fmax(crest, (depth[i] - 1) / (behind - 1));
        foremost_breaking = timer[i] > 0 ? i : foremost_breaking;
    }
    ASSERT_NEAR(foremost_breaking * dx, _i ? 50 : 0, 1);
    ck_assert_msg(_i ? crest < 1.2 : crest > 1.4, "the crest is %g times the bore", crest);
    ref_shore_destroy(&shore);
}
END_TEST
