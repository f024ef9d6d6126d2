/* The dispersive model's wave makers and sponges, in water 1 m deep. */
#include "reference_shore/fixture.h"

#include <complex.h>

static ob_error error;

enum { WAVELENGTH = 20, SPONGE = 2 * WAVELENGTH, FLUME = 2 * WAVELENGTH + SPONGE, LOOKS = 16 };

static const double g = 9.81, amplitude = 1e-4, phase = 0.7;

static double airy_frequency(double k)
{
    return sqrt(g * k * tanh(k)) / (2 * M_PI);
}

static double airy_group_speed(double k)
{
    return M_PI * airy_frequency(k) / k * (1 + 2 * k / sinh(2 * k));
}

/* A maker on one side, a wavelength of open water, and a sponge on the side opposite. */
static coast *flume_from(ob_shore_side side, double k)
{
    static ob_shore_wave wave;
    const bool along_y = side >= OB_SHORE_SOUTH;
    const double forwards = side == OB_SHORE_WEST || side == OB_SHORE_SOUTH ? k : -k;
    wave = (ob_shore_wave){amplitude, phase, along_y ? 0 : forwards, along_y ? forwards : 0,
                           airy_frequency(k)};
    coast *flume =
        coast_flat(along_y ? 1 : FLUME, along_y ? FLUME : 1, 2 * M_PI / k / WAVELENGTH, -1, 1);
    *(along_y ? &flume->params.grids[0].dx : &flume->params.grids[0].dy) = 100;
    flume->params.dispersion = (ob_shore_dispersion){
        .wave_count = 1, .waves = &wave, .ramp = 2 / wave.frequency, .end = OB_SHORE_MAX_TIME};
    flume->params.dispersion.zones[side] = (ob_shore_zone){WAVELENGTH, true};
    flume->params.dispersion.zones[side ^ 1] = (ob_shore_zone){SPONGE, false};
    coast_disperse(flume, 1);
    return flume;
}

static const double wavenumbers[OB_SHORE_SIDE_COUNT] = {0.35, 1, 2, 3};

TEST_LOOP(the_maker_sends_its_wave_and_the_sponge_returns_none, 0, OB_SHORE_SIDE_COUNT)
{
    const double k = wavenumbers[_i], period = 1 / airy_frequency(k);
    const bool is_backwards = _i == OB_SHORE_EAST || _i == OB_SHORE_NORTH;
    ref_shore *shore = run_until(&flume_from(_i, k)->params, 16 * period);
    double complex onward = 0, back = 0;
    for (int look = 1; look <= LOOKS; look++) {
        ASSERT_OK(ref_shore_advance(shore, (16 + (double)look / LOOKS) * period, &error));
        const double *level = field_of(shore, 0, OB_SHORE_LEVEL);
        for (int n = 0; n < WAVELENGTH; n++) {
            const int i = n + (is_backwards ? SPONGE : WAVELENGTH);
            const double kx = (is_backwards ? -2 : 2) * M_PI * i / WAVELENGTH,
                         turn = 2 * M_PI * look / LOOKS;
            const double share = 2 * level[i] / (amplitude * LOOKS * WAVELENGTH);
            onward += share * cexp(-I * (kx - turn + phase));
            back += share * cexp(I * (kx + turn));
        }
    }
    ASSERT_NEAR(cabs(onward), 1, k < 3 ? 0.02 : 0.05);
    ASSERT_NEAR(carg(onward), 0, 0.05);
    ck_assert_double_lt(cabs(back), 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

/* The wave is long, so that the energy of its vertical motion, which no ledger has, is small. */
TEST(the_ledgers_close_and_the_flume_calms_once_the_waves_end)
{
    const double period = 1 / airy_frequency(0.35);
    coast *flume = flume_from(OB_SHORE_WEST, 0.35);
    flume->params.dispersion.end = 4.3 * period;
    ref_shore *shore = run_until(&flume->params, 4.3 * period);
    const ob_shore_ledger busy = ref_shore_ledger(shore, 0);
    ck_assert_double_gt(fabs(busy.relaxed), 1e-3);
    ASSERT_NEAR(busy.initial + busy.relaxed, busy.volume, 1e-13 * busy.initial);
    ASSERT_OK(ref_shore_advance(shore, 12 * period, &error));
    const ob_shore_ledger calm = ref_shore_ledger(shore, 0);
    ck_assert_double_lt(calm.energy, 1e-3 * busy.energy);
    ASSERT_NEAR(calm.energy_out / calm.energy_in, 1, 0.05);
    ref_shore_destroy(&shore);
}
END_TEST

/* Between makers on all sides, so that the wave is whole wherever it enters. */
TEST(an_oblique_wave_keeps_its_direction_late_in_a_run)
{
    enum { SIDE = 36, ZONE = 12 };
    const double k = 1, dx = 2 * M_PI / 16, start = 1e8;
    const ob_shore_wave wave = {amplitude, phase, 0.8 * k, -0.6 * k,
                                round(airy_frequency(k) * 1024) / 1024};
    coast *basin = coast_flat(SIDE, SIDE, dx, -1, 1);
    basin->params.dispersion =
        (ob_shore_dispersion){.wave_count = 1, .waves = &wave, .end = OB_SHORE_MAX_TIME};
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        basin->params.dispersion.zones[side] = (ob_shore_zone){ZONE, true};
    coast_disperse(basin, 1);
    ref_shore *shore = run_until(&basin->params, 0);
    ref_shore_set_time(shore, start);
    ASSERT_OK(ref_shore_advance(shore, start + SIDE * dx / airy_group_speed(k) + 4, &error));
    const double turn = 2 * M_PI * fmod(wave.frequency * ref_shore_time(shore), 1);
    const double *level = field_of(shore, 0, OB_SHORE_LEVEL);
    for (int j = ZONE; j < SIDE - ZONE; j++)
        for (int i = ZONE; i < SIDE - ZONE; i++)
            ASSERT_NEAR(level[j * SIDE + i],
                        amplitude * cos((wave.kx * i + wave.ky * j) * dx - turn + phase),
                        0.05 * amplitude);
    ref_shore_destroy(&shore);
}
END_TEST
