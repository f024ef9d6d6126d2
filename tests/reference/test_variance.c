#include "fixtures.h"
#include "reference/sea/quadrature.h"

static double exponential_integrand(double log_t, const void *context)
{
    (void)context;
    return exp(-exp(log_t));
}

/* E1(a) - E1(b). */
static double e1_difference(double a, double b)
{
    return ref_integrate(exponential_integrand, NULL, log(a), log(fmin(b, 50)), 40);
}

TEST(the_default_edges_are_six_modes_into_the_next_tile)
{
    ob_sea_params params = ob_sea_params_default();
    const double edges[] = {0, 6 * 2 * M_PI / 96, 6 * 2 * M_PI / 18, 127.5 * 2 * M_PI / 18};
    double k_min = 0, k_max = 0;
    for (int cascade = 0; cascade < 3; cascade++) {
        ref_band(&params, cascade, &k_min, &k_max);
        ASSERT_RELATIVE(k_min, edges[cascade], 1e-15);
        ASSERT_RELATIVE(k_max, edges[cascade + 1], 1e-15);
    }
    params.bands = OB_BANDS_OVERLAP;
    ref_band(&params, 2, &k_min, &k_max);
    ck_assert(k_min == 0);
    ASSERT_RELATIVE(k_max, M_SQRT2 * edges[3], 1e-15);
}

TEST(every_k_is_in_one_band_that_its_grid_can_hold)
{
    uint64_t state = 5;
    for (int i = 0; i < 300; i++) {
        ob_sea_params params = sea_on_tile(16 << (i % 10), log_uniform(&state, 100, 1e5));
        params.cascades = 1 + i % OB_MAX_CASCADES;
        params.band_edge = log_uniform(&state, 0.5, 4096);
        for (int c = 1; c < params.cascades; c++)
            params.tiles[c] = params.tiles[c - 1] / log_uniform(&state, 1, 5);
        double previous = 0, k_min = 0, k_max = 0;
        for (int c = 0; c < params.cascades; c++) {
            ref_band(&params, c, &k_min, &k_max);
            ck_assert(k_min == previous && k_min <= k_max);
            ck_assert(k_max < M_PI * params.n / params.tiles[c]);
            previous = k_max;
        }
    }
}

/* The cell rule with no short cut, on a band from `inner` to `outer` cells. */
static double cell_by_definition(const ref_system *system, double dk, double inner, double outer,
                                 int n, int m)
{
    double sum = 0;
    int inside = 0;
    for (int j = 0; j < 8; j++) {
        for (int i = 0; i < 8; i++) {
            const double x = n + (i - 3.5) / 8, y = m + (j - 3.5) / 8;
            if (x * x + y * y >= inner * inner && x * x + y * y < outer * outer) {
                sum += ref_system_psi(system, x * dk, y * dk);
                inside++;
            }
        }
    }
    if ((abs(n) <= 32 && abs(m) <= 32) || inside % 64 != 0)
        return sum / 64 * dk * dk;
    const bool centre_inside = n * n + m * m >= inner * inner && n * n + m * m < outer * outer;
    return centre_inside ? ref_system_psi(system, n * dk, m * dk) * dk * dk : 0;
}

static const struct {
    ob_bands bands;
    double band_edge, next_tile, inner, outer;
} cell_cases[] = {
    {OB_BANDS_SPLIT, 6, 15, 6, 40},
    {OB_BANDS_SPLIT, 40, 25, 40, 63.5},
    {OB_BANDS_SPLIT, 40, 99.95, 40, 4000 / 99.95},
    {OB_BANDS_OVERLAP, 6, 15, 0, INFINITY},
};

TEST_LOOP(each_cell_follows_the_definition, 0, OB_COUNT(cell_cases))
{
    ob_sea_params params = sea_of(OB_PHILLIPS);
    params.n = 128;
    params.systems[0].from = 200;
    params.bands = cell_cases[_i].bands;
    params.band_edge = cell_cases[_i].band_edge;
    params.tiles[0] = 120;
    params.tiles[1] = 100;
    params.tiles[2] = cell_cases[_i].next_tile;
    const ref_system system = system_of(&params);
    double *variance = variance_of(&params, 1);
    for (int m = -64; m < 64; m++) {
        for (int n = -64; n < 64; n++) {
            const bool empty = n == -64 || m == -64 || (n == 0 && m == 0);
            const double expected = cell_by_definition(
                &system, 2 * M_PI / 100, cell_cases[_i].inner, cell_cases[_i].outer, n, m);
            ASSERT_RELATIVE(variance[mode_index(&params, n, m)], empty ? 0 : expected, 1e-10);
        }
    }
    free(variance);
}

TEST_LOOP(each_cascade_holds_its_bands_integrals, 0, 3)
{
    ob_sea_params pm = sea_of(OB_PIERSON_MOSKOWITZ);
    const ob_sea_params phillips = sea_of(OB_PHILLIPS);
    pm.systems[0].normalise = OB_NORMALISE_NONE;
    double k1 = 0, k2 = 0;
    ref_band(&pm, _i, &k1, &k2);
    k1 = fmax(k1, 1e-9);
    const double kp = 0.877 * 0.877 * 9.81 / 81, length = 81 / 9.81;
    const double a = 1.25 * pow(kp / k2, 2), b = 1.25 * pow(kp / k1, 2);
    ASSERT_RELATIVE(cascade_moment(&pm, _i, 0), 0.0081 / (5 * kp * kp) * (exp(-a) - exp(-b)), 2e-3);
    ASSERT_RELATIVE(cascade_moment(&pm, _i, 2), 0.0081 / 4 * e1_difference(a, b), 4e-3);
    const double share = exp(-pow(k2 * length, -2)) - exp(-pow(k1 * length, -2));
    ASSERT_RELATIVE(cascade_moment(&phillips, _i, 0), 1.755e-3 * M_PI_2 * length * length * share,
                    2e-3);
}

TEST(overlap_counts_waves_once_a_cascade)
{
    ob_sea_params params = sea_on_tile(128, 400);
    params.cascades = 3;
    params.tiles[1] = 350;
    params.tiles[2] = 300;
    const double split = represented_hs(&params);
    params.bands = OB_BANDS_OVERLAP;
    ASSERT_RELATIVE(represented_hs(&params), sqrt(3) * split, 2e-3);
}

TEST(systems_add_their_variance)
{
    ob_sea_params wind_sea = sea_on_tile(32, 500), swell = wind_sea, both = wind_sea;
    swell.systems[0].tp = 12;
    swell.systems[0].from = 200;
    both.systems[both.system_count++] = swell.systems[0];
    ASSERT_RELATIVE(represented_hs(&both), hypot(represented_hs(&wind_sea), represented_hs(&swell)),
                    1e-14);
}

TEST_LOOP(the_represented_height_is_the_winds_on_any_grid, 0, OB_ISOTROPIC + 1)
{
    const double winds[] = {4, 9, 16, 25};
    ob_sea_params params = ob_sea_params_default();
    params.systems[0].spreading = (ob_spreading)_i;
    for (int i = 0; i < OB_COUNT(winds); i++) {
        params.n = (i + _i) % 2 ? 128 : 256;
        params.cascades = 2 + (i + _i) % 3;
        params.systems[0].wind = winds[i];
        ASSERT_RELATIVE(represented_hs(&params), 0.21 * winds[i] * winds[i] / 9.81, 0.01);
    }
}
