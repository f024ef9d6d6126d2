/* Laws that hold on any ground, tried on seeded rough beds. Both solvers once broke them alike. */
#include "models/shore/maker.h"
#include "shore/fixture.h"

enum { BEDS = 200, MOST_CELLS = 80, LOOKS = 12 };

#define G OB_SHORE_GRAVITY

static ob_error error;

typedef struct {
    ob_shore_params params;
    int count;
    double bed[MOST_CELLS], depth[MOST_CELLS];
    double fall, deepest; /* from the highest level to the lowest bed, and the greatest depth */
} basin;

/* Stairs, gullies and noise on a slope, with a block of water on it and sometimes a lake. */
static void make_basin(uint64_t seed, bool is_2d, basin *made)
{
    const int nx = is_2d ? 10 : 24, ny = is_2d ? 8 : 1;
    const double cell = 0.5 * pow(10, test_uniform(&seed)), slope = 0.4 * test_uniform(&seed);
    const double roughness = cell * pow(10, -2 * test_uniform(&seed)) / 2;
    const double stairs = test_uniform(&seed) < 0.5 ? roughness : 0;
    const double lake = test_uniform(&seed) < 0.5 ? 0 : -INFINITY;
    const double block = cell * pow(10, -1.5 * test_uniform(&seed));
    const int first = (int)(test_uniform(&seed) * nx / 2);
    *made = (basin){ob_shore_defaults, .count = nx * ny};
    double highest = -INFINITY, lowest = INFINITY;
    for (int k = 0; k < made->count; k++) {
        const int i = k % nx, j = k / nx;
        const double bed = (float)(slope * cell * (0.7 * nx - i) + stairs * ((i + j) % 2) +
                                   roughness * (2 * test_uniform(&seed) - 1));
        made->bed[k] = bed;
        made->depth[k] =
            (float)(fmax(0, lake - bed) + (i >= first && i < first + 3 && j < 5) * block);
        highest = made->depth[k] > 0 ? fmax(highest, bed + made->depth[k]) : highest;
        lowest = fmin(lowest, bed);
        made->deepest = fmax(made->deepest, made->depth[k]);
    }
    made->fall = highest - lowest;
    made->params.keeps_maps = true;
    made->params.grids[0] =
        (ob_shore_grid){nx, ny, cell, cell, .bed = made->bed, .depth = made->depth};
}

/* Over the density and the area of a cell, from the fields and not from the ledger. */
static double energy_of(ob_shore *shore, const basin *of, double *fastest)
{
    double h[MOST_CELLS], u[MOST_CELLS], v[MOST_CELLS], speed[MOST_CELLS], energy = 0;
    ASSERT_OK(ob_shore_read(shore, 0, OB_SHORE_DEPTH, h, &error));
    ASSERT_OK(ob_shore_read(shore, 0, OB_SHORE_VELOCITY_X, u, &error));
    ASSERT_OK(ob_shore_read(shore, 0, OB_SHORE_VELOCITY_Y, v, &error));
    ASSERT_OK(ob_shore_read(shore, 0, OB_SHORE_MAX_SPEED, speed, &error));
    for (int k = 0; k < of->count; k++) {
        energy += h[k] * ((u[k] * u[k] + v[k] * v[k]) / 2 + G * (of->bed[k] + h[k] / 2));
        *fastest = fmax(*fastest, fmax(speed[k], hypot(u[k], v[k])));
    }
    return energy;
}

static double rest_energy(const basin *of)
{
    double low = -1e3, high = 1e3, energy = 0;
    for (int round = 0; round < 60; round++) {
        const double level = (low + high) / 2;
        double excess = energy = 0;
        for (int k = 0; k < of->count; k++) {
            const double h = fmax(0, level - of->bed[k]);
            excess += h - of->depth[k];
            energy += G * h * (of->bed[k] + h / 2);
        }
        *(excess > 0 ? &high : &low) = level;
    }
    return energy;
}

static double speed_bound(const basin *of)
{
    return sqrt(2 * G * of->fall) + 2 * sqrt(G * of->deepest);
}

/* Long enough for the fastest water to cross the basin many times. */
static double time_of_look(const basin *of, int look)
{
    return 100 * of->params.grids[0].dx / speed_bound(of) * pow((double)look / LOOKS, 2);
}

static ob_shore *start(const basin *of)
{
    ob_shore *shore = NULL;
    ASSERT_OK(ob_shore_create(fixture_device(), &of->params,
                              &(ob_shore_config){OB_FP32, OB_SHAPE_AUTO}, &shore, &error));
    return shore;
}

TEST_LOOP(closed_basins_gain_neither_energy_nor_speed, 0, 2)
{
    double worst_rise = 0, worst_speed = 0;
    for (int seed = 0; seed < BEDS; seed++) {
        basin rough;
        make_basin(seed, _i, &rough);
        ob_shore *shore = start(&rough);
        double fastest = 0, least = energy_of(shore, &rough, &fastest), rise = 0;
        const double spare = least - rest_energy(&rough);
        for (int look = 1; look <= LOOKS; look++) {
            ASSERT_OK(ob_shore_advance(shore, time_of_look(&rough, look), &error));
            const double energy = energy_of(shore, &rough, &fastest);
            least = fmin(least, energy);
            rise = fmax(rise, energy - least);
        }
        ob_shore_destroy(&shore);
        ck_assert_msg(rise < 0.01 * spare, "bed %d: the energy rose by %g of %g", seed, rise,
                      spare);
        ck_assert_msg(fastest > 0 && fastest < 1.1 * speed_bound(&rough),
                      "bed %d: %g m/s, where %g is due", seed, fastest, speed_bound(&rough));
        worst_rise = fmax(worst_rise, rise / spare);
        worst_speed = fmax(worst_speed, fastest / speed_bound(&rough));
    }
    printf("%d-D: worst rise %.2g of the energy above rest; worst speed %.3g of the bound\n",
           _i + 1, worst_rise, worst_speed);
}
END_TEST

/* Waves keep some energy in their vertical motion and give it back, so only the first is a bound.
 */
TEST_LOOP(dispersive_waves_over_rough_ground_gain_no_energy, 0, 2)
{
    for (int seed = 0; seed < BEDS / 10; seed++) {
        basin rough;
        make_basin(seed, _i, &rough);
        const double level = rough.params.grids[0].dx * (1 + seed % 5);
        for (int k = 0; k < rough.count; k++) {
            rough.bed[k] = (float)(rough.bed[k] - level);
            const double hump =
                rough.bed[k] < -level / 2 ? rough.depth[k] + level / 50 * (k % 7 == 0) : 0;
            rough.depth[k] = (float)fmax(0, hump - rough.bed[k]);
            rough.deepest = fmax(rough.deepest, rough.depth[k]);
        }
        rough.params.dispersion =
            (ob_shore_dispersion){true, .sweeps = shore_usual_sweeps(rough.params.grids)};
        ob_shore *shore = start(&rough);
        double fastest = 0;
        const double first = energy_of(shore, &rough, &fastest),
                     spare = first - rest_energy(&rough);
        for (int look = 1; look <= LOOKS; look++) {
            ASSERT_OK(ob_shore_advance(shore, 2 * time_of_look(&rough, look), &error));
            const double gain = energy_of(shore, &rough, &fastest) - first;
            ck_assert_msg(gain < 0.01 * spare, "bed %d gained %g of %g", seed, gain, spare);
        }
        ob_shore_destroy(&shore);
    }
}
END_TEST

TEST_LOOP(a_ripple_neither_drains_nor_floods_a_basin_with_free_sides, 0, 2)
{
    for (int seed = 0; seed < BEDS / 10; seed++) {
        basin rough;
        make_basin(seed, _i, &rough);
        double top = -INFINITY;
        for (int k = 0; k < rough.count; k++)
            top = fmax(top, rough.bed[k]);
        const double level = top + rough.params.grids[0].dx, ripple = 0.01 * (level - top);
        for (int k = 0; k < rough.count; k++)
            rough.depth[k] = (float)(level - rough.bed[k] + ripple * (k == rough.count / 2 + 4));
        rough.deepest = level - top;
        for (int side = 0; side < (_i ? OB_SHORE_SIDE_COUNT : OB_SHORE_SOUTH); side++)
            rough.params.boundaries[side].kind = OB_SHORE_FREE;
        ob_shore *shore = start(&rough);
        double levels[MOST_CELLS];
        ASSERT_OK(ob_shore_advance(shore, 4 * time_of_look(&rough, LOOKS), &error));
        ASSERT_OK(ob_shore_read(shore, 0, OB_SHORE_LEVEL, levels, &error));
        ob_shore_destroy(&shore);
        for (int k = 0; k < rough.count; k++)
            ASSERT_NEAR(levels[k], level, ripple / 10);
    }
}
END_TEST
