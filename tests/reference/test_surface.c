#include "seas.h"

/* Tiles whose grids all hold the points at multiples of 4 m, where nothing is interpolated. */
static test_sea nested_sea(void)
{
    ob_sea_params params = small_params(32);
    params.tiles[0] = 128, params.tiles[1] = 32, params.tiles[2] = 8;
    params.band_edge = 3;
    params.depth = 12;
    return sea_drawn(&params);
}

TEST_LOOP(one_wave_has_its_closed_form, OB_CATMULL_ROM, OB_BILINEAR + 1)
{
    ob_sea_params params = sea_on_tile(16, 32);
    params.depth = 3;
    params.choppiness = 0.8;
    const double a = 0.2, kx = 3 * M_PI / 16, ky = -2 * M_PI / 16, k = hypot(kx, ky), t = 1.25;
    const double q = 0.8 / tanh(3 * k), omega = sqrt(9.81 * k * tanh(3 * k)), dx = 2;
    test_sea sea = sea_of_one_wave(&params, 3, -2, a);
    ref_surface *surface = surface_at(&sea, _i, t);
    const ob_window window = {-6, 10, 10, 12, 5, 3};
    for (int field = 0; field < OB_SURFACE_FOAM; field++) {
        double samples[3][5];
        ref_surface_field(surface, &window, field, samples[0]);
        for (int i = 0; i < 15; i++) {
            const int column = i % 5, row = i / 5;
            const double f = kx * (-6 + 2 * column) + ky * (10 + 4 * row) - omega * t;
            const double j = 1 - q * k * a * cos(f), length = hypot(j, k * a * sin(f));
            const double felt_k = (kx * sin(kx * dx) + ky * sin(ky * dx)) / (k * dx);
            const double expected[] = {
                [OB_SURFACE_HEIGHT] = a * cos(f),
                [OB_SURFACE_DISP_X] = -q * a * sin(f) * kx / k,
                [OB_SURFACE_DISP_Y] = -q * a * sin(f) * ky / k,
                [OB_SURFACE_NORMAL_X] = kx * a * sin(f) / length,
                [OB_SURFACE_NORMAL_Y] = ky * a * sin(f) / length,
                [OB_SURFACE_NORMAL_Z] = j / length,
                [OB_SURFACE_JACOBIAN] = j,
                [OB_SURFACE_MIN_STRETCH] = fmin(j, 1),
                [OB_SURFACE_VELOCITY_Z] = a * omega * sin(f),
                [OB_SURFACE_JACOBIAN_FD] = 1 - q * felt_k * a * cos(f),
            };
            ASSERT_NEAR(samples[row][column], expected[field], 1e-14);
        }
    }
    ref_surface_destroy(&surface);
    ck_assert_ptr_null(surface);
    sea_free(&sea);
}

TEST(cascades_add_before_the_jacobian_is_formed)
{
    test_sea sea = nested_sea();
    ref_surface *surface = surface_at(&sea, OB_CATMULL_ROM, 2);
    for (int i = 0; i < 20; i++) {
        const double x = 4 * i - 40, y = 200 - 12 * i;
        const exact_sum sum = sum_at(&sea, x, y, 2);
        const double *f = sum.field, j = f[OB_JACOBIAN];
        const double smaller = surface_value(surface, OB_SURFACE_MIN_STRETCH, x, y);
        const double larger = 2 + f[OB_DISP_XX] + f[OB_DISP_YY] - smaller;
        ASSERT_NEAR(surface_value(surface, OB_SURFACE_HEIGHT, x, y), f[OB_HEIGHT], 1e-13);
        ASSERT_NEAR(surface_value(surface, OB_SURFACE_JACOBIAN, x, y), j, 1e-13);
        ASSERT_NEAR(smaller * larger, j, 1e-13);
        ck_assert(smaller < larger);
        ASSERT_NEAR(surface_value(surface, OB_SURFACE_VELOCITY_Z, x, y),
                    probe_at(&sea, (ob_probe){.x = x, .y = y}, 2).field[OB_PROBE_VELOCITY_Z],
                    1e-13);
    }
    ref_surface_destroy(&surface);
    sea_free(&sea);
}

TEST(normals_are_square_to_the_displaced_surface)
{
    test_sea sea = nested_sea();
    ref_surface *surface = surface_at(&sea, OB_CATMULL_ROM, 2);
    const double x = 8, y = -20;
    for (int axis = 0; axis < 2; axis++) {
        double lean[2];
        for (int halvings = 0; halvings < 2; halvings++) {
            const double step = ldexp(2e-3, -halvings), dx = axis ? 0 : step, dy = step - dx;
            const exact_sum a = sum_at(&sea, x - dx, y - dy, 2),
                            b = sum_at(&sea, x + dx, y + dy, 2);
            const double chord[] = {2 * dx + b.field[OB_DISP_X] - a.field[OB_DISP_X],
                                    2 * dy + b.field[OB_DISP_Y] - a.field[OB_DISP_Y],
                                    b.field[OB_HEIGHT] - a.field[OB_HEIGHT]};
            lean[halvings] = 0;
            for (int i = 0; i < 3; i++)
                lean[halvings] +=
                    surface_value(surface, OB_SURFACE_NORMAL_X + i, x, y) * chord[i] / (2 * step);
        }
        ASSERT_NEAR(lean[0], 0, 1e-5);
        ASSERT_NEAR(lean[0] / lean[1], 4, 0.01);
    }
    ref_surface_destroy(&surface);
    sea_free(&sea);
}

static double worst_error(ob_interpolation interpolation, int n)
{
    const ob_sea_params params = sea_on_tile(n, 10);
    test_sea sea = sea_of_one_wave(&params, 2, -1, 1);
    ref_surface *surface = surface_at(&sea, interpolation, 0);
    double samples[23][31], worst = 0;
    ref_surface_field(surface, &(ob_window){-3, -7, 13, 11, 31, 23}, OB_SURFACE_HEIGHT, samples[0]);
    for (int j = 0; j < 23; j++)
        for (int i = 0; i < 31; i++) {
            const double phase = M_PI / 5 * (2 * (-3 + i * 13.0 / 31) - (-7 + j * 11.0 / 23));
            worst = fmax(worst, fabs(samples[j][i] - cos(phase)));
        }
    ref_surface_destroy(&surface);
    sea_free(&sea);
    return worst;
}

TEST(interpolation_converges_at_its_order)
{
    ASSERT_NEAR(log2(worst_error(OB_BILINEAR, 64) / worst_error(OB_BILINEAR, 128)), 2, 0.1);
    ASSERT_NEAR(log2(worst_error(OB_CATMULL_ROM, 64) / worst_error(OB_CATMULL_ROM, 128)), 3, 0.1);
}

TEST(a_far_window_equals_the_one_at_the_origin)
{
    const ob_sea_params params = small_params(32);
    test_sea sea = sea_drawn(&params);
    ref_surface *surface = surface_at(&sea, OB_CATMULL_ROM, 5);
    const double far = 1e4 * 4608;
    for (int field = 0; field < OB_SURFACE_FOAM; field++) {
        double here[21], there[21];
        ref_surface_field(surface, &(ob_window){0.25, 0.5, 10, 10, 7, 3}, field, here);
        ref_surface_field(surface, &(ob_window){0.25 + far, 0.5 - far, 10, 10, 7, 3}, field, there);
        for (int i = 0; i < 21; i++)
            ASSERT_NEAR(there[i], here[i], 1e-13);
    }
    ref_surface_destroy(&surface);
    sea_free(&sea);
}

TEST_LOOP(a_query_finds_a_displaced_point, OB_CATMULL_ROM, OB_BILINEAR + 1)
{
    const ob_sea_params params = small_params(32);
    test_sea sea = sea_drawn(&params);
    ref_surface *surface = surface_at(&sea, _i, 3);
    enum { COUNT = 40 };
    double rest[COUNT][2], moved[COUNT][2], results[OB_QUERY_FIELD_COUNT][COUNT];
    uint64_t state = 7;
    for (int i = 0; i < COUNT; i++) {
        double *p = rest[i];
        p[0] = 600 * test_uniform(&state) - 300, p[1] = 600 * test_uniform(&state) - 300;
        for (int axis = 0; axis < 2; axis++)
            moved[i][axis] = p[axis] + surface_value(surface, OB_SURFACE_DISP_X + axis, p[0], p[1]);
    }
    const int iterations[] = {0, 1, 2, 3, 40};
    double before = INFINITY;
    for (int round = 0; round < OB_COUNT(iterations); round++) {
        ref_surface_query(surface, moved[0], COUNT, iterations[round], results[0]);
        double error = 0;
        for (int i = 0; i < COUNT; i++)
            error =
                hypot(error, results[OB_QUERY_HEIGHT][i] -
                                 surface_value(surface, OB_SURFACE_HEIGHT, rest[i][0], rest[i][1]));
        ck_assert_double_lt(error, before / 3);
        before = error;
    }
    ASSERT_NEAR(before, 0, 1e-12);
    for (int i = 0; i < COUNT; i++) {
        ck_assert(results[OB_QUERY_MIN_STRETCH][i] > 0);
        for (int axis = 0; axis < 3; axis++)
            ASSERT_NEAR(results[OB_QUERY_NORMAL_X + axis][i],
                        surface_value(surface, OB_SURFACE_NORMAL_X + axis, rest[i][0], rest[i][1]),
                        1e-12);
    }
    ref_surface_destroy(&surface);
    sea_free(&sea);
}

/* With k a = 1.2 the surface lies three deep wherever abs(k x) < 0.0776. */
TEST_LOOP(a_query_flags_the_whole_of_a_loop, 0, 2)
{
    const ob_sea_params params = sea_on_tile(64, 20 * M_PI);
    test_sea sea = sea_of_one_wave(&params, 1, 0, _i ? 12 : 9.5);
    ref_surface *surface = surface_at(&sea, OB_CATMULL_ROM, 0);
    const double places[] = {0, 1e-4, -0.01, 0.3, -0.77, 6, -15, 31};
    for (int i = 0; i < OB_COUNT(places); i++) {
        double result[OB_QUERY_FIELD_COUNT];
        ref_surface_query(surface, (double[]){places[i], 0}, 1, OB_QUERY_ITERATIONS, result);
        ck_assert_int_eq(result[OB_QUERY_MIN_STRETCH] < 0, _i && fabs(places[i]) < 1);
    }
    ref_surface_destroy(&surface);
    sea_free(&sea);
}
