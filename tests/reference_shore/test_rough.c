/* Uneven ground, where only the laws of physics say what is right. */
#include "reference_shore/fixture.h"

static ob_error error;

static const double g = 9.81;

static int cells_of(const coast *ground)
{
    return ground->params.grids[0].nx * ground->params.grids[0].ny;
}

/* Over the density and a cell's area. */
static double energy_of(const ref_shore *shore, const coast *ground)
{
    double sum = 0;
    const double *depth = field_of(shore, 0, OB_SHORE_DEPTH);
    for (int k = 0; k < cells_of(ground); k++)
        sum += g * depth[k] * (ground->bed[k] + depth[k] / 2);
    for (int axis = 0; axis < 2; axis++) {
        const double *discharge = field_of(shore, 0, OB_SHORE_DISCHARGE_X + axis);
        const double *velocity = field_of(shore, 0, OB_SHORE_VELOCITY_X + axis);
        for (int k = 0; k < cells_of(ground); k++)
            sum += discharge[k] * velocity[k] / 2;
    }
    return sum;
}

/* The energy of the same water at rest under one level. */
static double least_energy_of(const coast *ground)
{
    double low = -100, high = 100, energy = 0;
    for (int halving = 0; halving < 50; halving++) {
        const double level = (low + high) / 2;
        double excess = 0;
        energy = 0;
        for (int k = 0; k < cells_of(ground); k++) {
            const double depth = fmax(0, level - ground->bed[k]);
            excess += depth - ground->depth[k];
            energy += g * depth * (ground->bed[k] + depth / 2);
        }
        *(excess > 0 ? &high : &low) = level;
    }
    return energy;
}

/* A dam break's front, after a free fall from the highest level to the lowest bed. */
static double speed_limit_of(const coast *ground)
{
    double highest = -INFINITY, lowest = INFINITY, deepest = 0;
    for (int k = 0; k < cells_of(ground); k++) {
        if (ground->depth[k] > 0)
            highest = fmax(highest, ground->bed[k] + ground->depth[k]);
        lowest = fmin(lowest, ground->bed[k]);
        deepest = fmax(deepest, ground->depth[k]);
    }
    return sqrt(2 * g * (highest - lowest)) + 2 * sqrt(g * deepest);
}

typedef struct {
    double speed;
    double rise; /* of the energy above its least so far, over the first energy above rest */
    double gain; /* the same above its first value: dispersive waves hide some and give it back */
    ob_shore_ledger ledger;
} extremes;

static extremes watch(const coast *ground, double duration)
{
    ref_shore *shore = run_until(&ground->params, 0);
    const double first = energy_of(shore, ground), available = first - least_energy_of(ground);
    double least = first;
    extremes seen = {0};
    for (int look = 1; look <= 60; look++) {
        ASSERT_OK(ref_shore_advance(shore, duration * look / 60, &error));
        const double energy = energy_of(shore, ground);
        least = fmin(least, energy);
        seen.rise = fmax(seen.rise, (energy - least) / available);
        seen.gain = fmax(seen.gain, (energy - first) / available);
        const double *u = field_of(shore, 0, OB_SHORE_VELOCITY_X);
        const double *v = field_of(shore, 0, OB_SHORE_VELOCITY_Y);
        for (int k = 0; k < cells_of(ground); k++)
            seen.speed = fmax(seen.speed, hypot(u[k], v[k]));
    }
    seen.ledger = ref_shore_ledger(shore, 0);
    ref_shore_destroy(&shore);
    return seen;
}

TEST(water_runs_down_uneven_stairs_no_faster_than_it_falls)
{
    coast *stairs = coast_flat(16, 1, 2, 0, 0);
    for (int i = 0; i < 16; i++) {
        stairs->bed[i] = 7.5 - 0.5 * i + 0.2 * (i % 2);
        stairs->depth[i] = i < 2 ? 8.5 - stairs->bed[i] : 0;
    }
    const extremes seen = watch(stairs, 60);
    ck_assert_double_gt(seen.speed, 5);
    ck_assert_double_lt(seen.speed, sqrt(2 * g * (8.5 - 0.2)));
    ck_assert_double_lt(seen.rise, 1e-3);
}
END_TEST

/* The mound leaves, and nothing else does. */
TEST_LOOP(a_free_side_beside_a_step_keeps_the_level, 0, OB_SHORE_SIDE_COUNT)
{
    const bool along_y = _i >= OB_SHORE_SOUTH;
    coast *channel = coast_flat(along_y ? 1 : 24, along_y ? 24 : 1, 2, -3, 0);
    channel->bed[_i == OB_SHORE_EAST || _i == OB_SHORE_NORTH ? 23 : 0] = -3.5;
    for (int k = 0; k < 24; k++)
        channel->depth[k] = 0.05 * exp(-pow((k - 12) / 3.0, 2)) - channel->bed[k];
    channel->params.boundaries[_i].kind = OB_SHORE_FREE;
    ASSERT_NEAR(watch(channel, 120).ledger.volume, 4 * (23 * 3 + 3.5), 0.005);
}
END_TEST

/* A slope with random steps, and a heap of water on a part of it. Every tenth has two dimensions.
 */
static coast *rough_ground(int seed)
{
    uint64_t state = 1000 + seed;
    const int nx = seed % 10 ? 24 : 10, ny = seed % 10 ? 1 : 9;
    coast *ground = coast_flat(nx, ny, 0.5 + 2 * test_uniform(&state), 0, 0);
    const double slope = 0.5 * test_uniform(&state), roughness = 0.1 + 2 * test_uniform(&state);
    const double heap = 0.1 + 2 * test_uniform(&state), sea = -slope * nx * test_uniform(&state);
    const int dam = 2 + (int)(nx * test_uniform(&state) / 2);
    for (int k = 0; k < nx * ny; k++) {
        ground->bed[k] = -slope * (k % nx) - roughness * test_uniform(&state);
        ground->depth[k] = fmax(0, (k % nx < dam ? heap : sea) - ground->bed[k]);
    }
    return ground;
}

TEST(rough_closed_basins_gain_no_energy)
{
    for (int seed = 0; seed < 60; seed++) {
        const coast *ground = rough_ground(seed);
        const extremes seen = watch(ground, 30);
        ck_assert_msg(seen.rise < 0.01, "bed %d: energy rose by %g", seed, seen.rise);
        ck_assert_msg(seen.speed < 1.1 * speed_limit_of(ground), "bed %d: %g m/s", seed,
                      seen.speed);
        ASSERT_NEAR(seen.ledger.clamped, 0, 1e-12);
        ASSERT_NEAR(seen.ledger.volume / seen.ledger.initial, 1, 1e-12);
    }
}
END_TEST

/* A mound on deep water, whose steps range from smooth to steeper than the pressure's clamp. */
TEST(rough_submerged_beds_feed_no_dispersive_waves)
{
    for (int seed = 0; seed < 20; seed++) {
        uint64_t state = 3000 + seed;
        const int nx = seed % 10 ? 32 : 10, ny = seed % 10 ? 1 : 8;
        coast *lake = coast_flat(nx, ny, 0.2 + 0.8 * test_uniform(&state), 0, 0);
        const double roughness = 1.9 * pow(test_uniform(&state), 2);
        for (int k = 0; k < nx * ny; k++) {
            lake->bed[k] = roughness * test_uniform(&state) - 2;
            lake->depth[k] = 0.1 * exp(-pow((k % nx - 4) / 3.0, 2)) - lake->bed[k];
        }
        if (ny == 1)
            lake->params.grids[0].dy = 100;
        coast_disperse(lake, 2);
        const extremes seen = watch(lake, 20);
        ck_assert_msg(seen.gain < 0.01, "bed %d: energy rose by %g", seed, seen.gain);
        ASSERT_NEAR(seen.ledger.volume / seen.ledger.initial, 1, 1e-12);
    }
}
END_TEST

static coast *rough_free_lake(int seed, double level)
{
    uint64_t state = 2000 + seed;
    coast *lake = coast_flat(seed % 4 ? 24 : 10, seed % 4 ? 1 : 9, 2, 0, 0);
    for (int k = 0; k < cells_of(lake); k++) {
        /* Whole 1024ths, so that bed and depth add up exactly. */
        lake->bed[k] = level + 0.25 - floor(3072 * test_uniform(&state)) / 1024;
        lake->depth[k] = fmax(0, level - lake->bed[k]);
    }
    for (int side = 0; side < (seed % 4 ? 2 : 4); side++)
        lake->params.boundaries[side].kind = OB_SHORE_FREE;
    return lake;
}

TEST_LOOP(still_water_stays_still_between_free_sides, 0, 8)
{
    coast *lake = rough_free_lake(_i, 1.5 * _i);
    if (_i >= 4)
        coast_disperse(lake, 3);
    ASSERT_NEAR(watch(lake, 30).speed, 0, 1e-12);
}
END_TEST

TEST(rough_basins_with_free_sides_do_not_run_away)
{
    for (int seed = 0; seed < 12; seed++) {
        coast *lake = rough_free_lake(seed, 0);
        lake->depth[15] += 0.05;
        const extremes seen = watch(lake, 60);
        ck_assert_msg(fabs(seen.ledger.volume - seen.ledger.initial) < 1.1 * 4 * 0.05,
                      "bed %d: %g m^3 became %g", seed, seen.ledger.initial, seen.ledger.volume);
    }
}
END_TEST

TEST(a_film_on_a_slope_takes_the_step_of_its_fall)
{
    coast *slope = coast_flat(3, 1, 2, 1000, 0);
    slope->bed[2] = 996;
    slope->depth[1] = 4e-4; /* fp32 has steps of 6e-5 m at this height */
    ref_shore *dry = run_until(&slope->params, 0);
    ck_assert_double_eq(ref_shore_allowed_step(dry), slope->params.max_step);
    slope->depth[1] = 5e-4;
    ref_shore *wet = run_until(&slope->params, 0);
    ASSERT_NEAR(ref_shore_allowed_step(wet), 0.5 / sqrt(g * 4), 1e-9);
    ref_shore_destroy(&dry);
    ref_shore_destroy(&wet);
}
END_TEST
