#include "seas.h"

static test_sea sea_at_depth(double depth)
{
    ob_sea_params params = small_params(16);
    params.depth = depth;
    return sea_drawn(&params);
}

static double value_at(const test_sea *sea, ob_probe_field field, double x, double y, double z,
                       double seconds)
{
    return probe_at(sea, (ob_probe){x, y, z, true}, seconds).field[field];
}

TEST_LOOP(one_wave_has_airys_flow, 0, 2)
{
    ob_sea_params params = sea_on_tile(16, 100);
    const double d = params.depth = _i ? 7 : INFINITY, a = 0.4, z = -2.5, t = 1.5;
    const double k = M_PI / 10, omega = sqrt(9.81 * k * tanh(k * d));
    const double f = k * (0.6 * 3 - 0.8 * 11) - omega * t;
    const double along = _i ? cosh(k * (z + d)) / sinh(k * d) : exp(k * z);
    test_sea sea = sea_of_one_wave(&params, 3, -4, a);
    const reading values = probe_at(&sea, (ob_probe){3, 11, z, false}, t);
    ASSERT_NEAR(values.field[OB_PROBE_VELOCITY_X], 0.6 * a * omega * along * cos(f), 1e-14);
    ASSERT_NEAR(values.field[OB_PROBE_VELOCITY_Y], -0.8 * a * omega * along * cos(f), 1e-14);
    ASSERT_NEAR(values.field[OB_PROBE_VELOCITY_Z], a * omega * along * tanh(k * (z + d)) * sin(f),
                1e-14);
    ASSERT_NEAR(values.field[OB_PROBE_PRESSURE], 1025 * 9.81 * a * along * tanh(k * d) * cos(f),
                1e-10);
    sea_free(&sea);
}

TEST(the_flow_has_no_divergence_and_obeys_newton)
{
    test_sea sea = sea_at_depth(6);
    const double h = 0x1p-12, z = -0.5;
    double divergence = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double dx = h * (axis == 0), dy = h * (axis == 1), dz = h * (axis == 2);
        const reading high = probe_at(&sea, (ob_probe){5 + dx, 9 + dy, z + dz, true}, 2);
        const reading low = probe_at(&sea, (ob_probe){5 - dx, 9 - dy, z - dz, true}, 2);
        const ob_probe_field velocity = OB_PROBE_VELOCITY_X + axis;
        const double gradient = (high.field[velocity] - low.field[velocity]) / (2 * h);
        ck_assert_double_gt(fabs(gradient), 1e-4);
        divergence += gradient;
        const double push = (low.field[OB_PROBE_PRESSURE] - high.field[OB_PROBE_PRESSURE]) / 1025;
        const double gain =
            value_at(&sea, velocity, 5, 9, z, 2 + h) - value_at(&sea, velocity, 5, 9, z, 2 - h);
        ASSERT_NEAR(gain / (2 * h), push / (2 * h), 1e-6);
    }
    ASSERT_NEAR(divergence, 0, 1e-7);
    sea_free(&sea);
}

TEST(the_bed_and_the_surface_bound_the_flow)
{
    test_sea sea = sea_at_depth(6);
    const double h = 0x1p-14;
    const double rise = value_at(&sea, OB_PROBE_HEIGHT, 5, 9, 0, 2 + h) -
                        value_at(&sea, OB_PROBE_HEIGHT, 5, 9, 0, 2 - h);
    ASSERT_NEAR(value_at(&sea, OB_PROBE_VELOCITY_Z, 5, 9, -6, 2), 0, 0);
    ASSERT_NEAR(value_at(&sea, OB_PROBE_VELOCITY_Z, 5, 9, 0, 2), rise / (2 * h), 1e-7);
    ASSERT_NEAR(value_at(&sea, OB_PROBE_PRESSURE, 5, 9, 0, 2),
                1025 * 9.81 * value_at(&sea, OB_PROBE_HEIGHT, 5, 9, 0, 2), 1e-9);
    for (int field = OB_PROBE_VELOCITY_X; field <= OB_PROBE_PRESSURE; field++) {
        ASSERT_NEAR(value_at(&sea, field, 5, 9, 3, 2), value_at(&sea, field, 5, 9, 0, 2), 0);
        ASSERT_NEAR(value_at(&sea, field, 5, 9, -50, 2), value_at(&sea, field, 5, 9, -6, 2), 0);
    }
    sea_free(&sea);
}

TEST(a_gauge_under_a_buoy_reads_the_same_water)
{
    test_sea sea = sea_at_depth(INFINITY);
    uint64_t state = 3;
    for (int i = 0; i < 30; i++) {
        const double x = 100 * test_uniform(&state), y = -100 * test_uniform(&state), t = 3e5 * i;
        const reading buoy = probe_at(&sea, (ob_probe){x, y, 0, true}, t);
        const ob_probe under = {x + buoy.field[OB_PROBE_DISP_X], y + buoy.field[OB_PROBE_DISP_Y], 0,
                                false};
        const reading gauge = probe_at(&sea, under, t);
        for (int field = OB_PROBE_HEIGHT; field <= OB_PROBE_NORMAL_Z; field++)
            ASSERT_NEAR(gauge.field[field], buoy.field[field], 1e-12 + 0x1p-51 * t);
        ck_assert(gauge.field[OB_PROBE_FOLDED] == 0 && buoy.field[OB_PROBE_FOLDED] == 0);
    }
    sea_free(&sea);
}

TEST_LOOP(a_gauge_converges_near_a_cusp_and_flags_a_loop, 0, 2)
{
    const ob_sea_params params = sea_on_tile(16, 20 * M_PI);
    const double a = _i ? 12 : 9.9;
    test_sea sea = sea_of_one_wave(&params, 1, 0, a);
    const double places[] = {0, 1e-3, -0.1, 0.77, 6, -15, 31};
    for (int i = 0; i < OB_COUNT(places); i++) {
        const reading gauge = probe_at(&sea, (ob_probe){.x = places[i]}, 0);
        const bool folded = _i && fabs(places[i]) < 1;
        ASSERT_NEAR(gauge.field[OB_PROBE_FOLDED], folded, 0);
        if (!folded)
            ASSERT_NEAR(gauge.field[OB_PROBE_HEIGHT],
                        a * cos((places[i] - gauge.field[OB_PROBE_DISP_X]) / 10), 1e-11);
    }
    ASSERT_NEAR(value_at(&sea, OB_PROBE_FOLDED, 5, 0, 0, 0), _i, 0);
    ASSERT_NEAR(value_at(&sea, OB_PROBE_FOLDED, 6, 0, 0, 0), 0, 0);
    sea_free(&sea);
}

TEST(a_far_probe_equals_the_one_at_the_origin)
{
    test_sea sea = sea_at_depth(20);
    const reading here = probe_at(&sea, (ob_probe){0, 0, -1, false}, 7);
    const reading there = probe_at(&sea, (ob_probe){4608e4, -4608e4, -1, false}, 7);
    for (int field = 0; field < OB_PROBE_FIELD_COUNT; field++)
        ASSERT_NEAR(there.field[field], here.field[field], 0);
    sea_free(&sea);
}

static test_sea cheap_sea(const test_sea *sea, ob_keep keep, double limit)
{
    ob_error error;
    test_sea cheap = {.params = sea->params};
    ASSERT_OK(ref_cheap_components(&sea->list, (ob_cheap_model){keep, limit}, &cheap.list, &error));
    return cheap;
}

/* On one tile with no opposed waves, the mean over the grid is the mean over time too. */
TEST(the_strongest_modes_miss_the_variance_left_out)
{
    const ob_sea_params params = sea_on_tile(16, 300);
    test_sea sea = sea_drawn(&params);
    const double total = ref_components_variance(&sea.list), limits[] = {0, 10, 40, 1e9};
    double before = INFINITY;
    for (int i = 0; i < OB_COUNT(limits); i++) {
        test_sea cheap = cheap_sea(&sea, OB_KEEP_STRONGEST, limits[i]);
        ASSERT_NEAR((double)cheap.list.count, fmin(limits[i], (double)sea.list.count), 0);
        double error = 0;
        for (int row = 0; row < 16; row++)
            for (int column = 0; column < 16; column++) {
                const double x = column * 18.75, y = row * 18.75;
                error += pow(sum_at(&sea, x, y, 1).field[OB_HEIGHT] -
                                 sum_at(&cheap, x, y, 1).field[OB_HEIGHT],
                             2) /
                         256;
            }
        ASSERT_NEAR(error, total - ref_components_variance(&cheap.list), 1e-3 * total);
        ck_assert_double_lt(error, 0.7 * before);
        before = error;
        sea_free(&cheap);
    }
    ASSERT_NEAR(before, 0, 1e-28);
    sea_free(&sea);
}

TEST(a_variance_target_takes_the_fewest_waves)
{
    test_sea sea = sea_at_depth(INFINITY);
    const double total = ref_components_variance(&sea.list);
    test_sea most = cheap_sea(&sea, OB_KEEP_VARIANCE, 0.9),
             all = cheap_sea(&sea, OB_KEEP_VARIANCE, 1);
    ck_assert_uint_eq(all.list.count, sea.list.count);
    for (size_t i = 1; i < all.list.count; i++)
        ck_assert((float)all.list.items[i].amplitude <= (float)all.list.items[i - 1].amplitude);
    ck_assert_double_ge(ref_components_variance(&most.list), 0.9 * total);
    most.list.count--;
    ck_assert_double_lt(ref_components_variance(&most.list), 0.9 * total);
    sea_free(&most);
    sea_free(&all);
    sea_free(&sea);
}

TEST(coarse_models_keep_the_long_waves)
{
    ob_sea_params params = small_params(64);
    params.amplitudes = OB_AMPLITUDES_FIXED;
    params.systems[0].spectrum = OB_PIERSON_MOSKOWITZ;
    test_sea sea = sea_drawn(&params);
    test_sea long_waves = cheap_sea(&sea, OB_KEEP_WAVELENGTHS, OB_DEFAULT_SHORTEST_WAVELENGTH);
    test_sea coarse = cheap_sea(&sea, OB_KEEP_CASCADES, 2);
    ASSERT_NEAR(
        sqrt(ref_components_variance(&long_waves.list) / ref_components_variance(&sea.list)),
        exp(-0.625 * pow(18 / 67.45, 2)), 2e-3);
    ASSERT_RELATIVE(ref_components_variance(&coarse.list),
                    cascade_moment(&params, 0, 0) + cascade_moment(&params, 1, 0), 1e-12);
    sea_free(&coarse);
    sea_free(&long_waves);
    sea_free(&sea);
}
