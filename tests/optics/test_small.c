/* Every kernel on a case that is small enough for Oclgrind. */
#include "optics/beach.h"
#include "optics/open_sea.h"
#include "optics/points.h"
#include "sea/fixture.h"

enum { WIDTH = 5, HEIGHT = 4, CELLS = 8, LANES = 4 };

static ob_picture_params picture_from(double height, double pitch)
{
    return (ob_picture_params){
        WIDTH, HEIGHT, 1, {{0, 3, height}, 90, pitch, 70}, 80, 40, 2, 0.05, 1, .lobe = OB_LOBE_GGX};
}

static ob_sea *small_sea(void)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = 16;
    params.cascades = 1;
    params.tiles[0] = 100;
    params.depth = 6;
    params.waves = OB_WAVES_GERSTNER;
    ob_sea *sea = NULL;
    ob_error error;
    ASSERT_OK(ob_sea_create(fixture_device(), &params, &(ob_sea_config){.run.plan = OB_PLAN_FUSED},
                            &sea, &error));
    return sea;
}

/* The top row sees the sky, by itself or through the surface. */
static void assert_bluer_at_the_top(uint8_t pixels[HEIGHT][WIDTH][3])
{
    ck_assert_int_gt(pixels[0][0][2], pixels[HEIGHT - 1][0][2]);
    ck_assert_int_lt(pixels[0][0][0], 255);
}

START_TEST(the_open_sea_is_drawn_from_both_sides)
{
    ob_sea *sea = small_sea();
    ob_sea_picture_config config = {
        _i ? picture_from(-3, 20) : picture_from(5, -10),
        {.threshold = 1.1, .width = 0.3, .rate = 4, .lifetime = 0.25, .step_hz = 1},
        .foam_n = 4};
    ob_sea_picture *picture = NULL;
    uint8_t pixels[HEIGHT][WIDTH][3];
    ob_error error;
    ASSERT_OK(ob_sea_picture_create(sea, &config, &picture, &error));
    ASSERT_OK(ob_sea_picture_enqueue(picture, 0, &error));
    ASSERT_OK(ob_drawing_read(ob_sea_picture_drawing(picture), OB_DRAWN_PIXELS, pixels, &error));
    assert_bluer_at_the_top(pixels);
    ob_sea_picture_destroy(&picture);

    uint8_t banded[HEIGHT][WIDTH][3];
    config.band_rows = HEIGHT - 1;
    ASSERT_OK(ob_sea_picture_create(sea, &config, &picture, &error));
    ASSERT_OK(ob_sea_picture_enqueue(picture, 0, &error));
    ASSERT_OK(ob_drawing_read(ob_sea_picture_drawing(picture), OB_DRAWN_PIXELS, banded, &error));
    ck_assert_mem_eq(banded, pixels, sizeof pixels);
    ob_sea_picture_destroy(&picture);
    ob_sea_destroy(&sea);
}
END_TEST

static void create_breaking_shore(ob_beach *beach)
{
    static double bed[CELLS * CELLS], foam[CELLS * CELLS];
    static double position[LANES][OB_SURF_SLOTS], phase[LANES][OB_SURF_SLOTS];
    for (int i = 0; i < CELLS * CELLS; i++) {
        bed[i] = 0.2 - 0.2 * (i % CELLS);
        foam[i] = 0.1;
    }
    for (int lane = 0; lane < LANES; lane++) {
        position[lane][1] = 4;
        phase[lane][1] = 0.6;
    }
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[0] = (ob_shore_grid){CELLS, CELLS, 1, 1, .bed = bed};
    ob_surf_params surf = ob_surf_defaults(&shore);
    surf.lanes = LANES;
    const double *const fields[OB_SURF_FIELD_COUNT] = {[OB_SURF_FOAM_FILM] = foam,
                                                       [OB_SURF_FRONT_POSITION] = position[0],
                                                       [OB_SURF_FRONT_HEIGHT] = phase[0],
                                                       [OB_SURF_FRONT_PHASE] = phase[0]};
    ob_error error;
    ASSERT_OK(
        ob_shore_create(fixture_device(), &shore, &(ob_shore_config){0}, &beach->shore, &error));
    ASSERT_OK(ob_surf_create(fixture_device(), beach->shore, &surf, &beach->surf, &error));
    ASSERT_OK(ob_surf_restore(beach->surf, 0, fields, &error));
}

START_TEST(the_beach_is_drawn)
{
    /* The section's full tables would take minutes. */
    ob_source_edit few_nodes = {"PHASE_STEPS = 64, NODES_PER_UNIT = 24, OUTLINE_STEPS = 200",
                                "PHASE_STEPS = 4, NODES_PER_UNIT = 2, OUTLINE_STEPS = 10", 0};
    ob_beach beach = {.ripples = small_sea()};
    create_breaking_shore(&beach);
    const ob_picture_params params = picture_from(1.5, -15);
    ob_beach_picture *picture = NULL;
    uint8_t pixels[HEIGHT][WIDTH][3];
    ob_error error;
    fixture_device()->edit = &few_nodes;
    ASSERT_OK(ob_beach_picture_create(&beach, &params, &picture, &error));
    fixture_device()->edit = NULL;
    ASSERT_OK(ob_beach_picture_enqueue(picture, 0, &error));
    ASSERT_OK(ob_drawing_read(ob_beach_picture_drawing(picture), OB_DRAWN_PIXELS, pixels, &error));
    assert_bluer_at_the_top(pixels);
    ob_beach_picture_destroy(&picture);
    ob_surf_destroy(&beach.surf);
    ob_shore_destroy(&beach.shore);
    ob_sea_destroy(&beach.ripples);
}
END_TEST

START_TEST(functions_are_evaluated_and_a_ray_may_leave_the_buffer)
{
    const ob_optics_point point = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, .roughness = 0.1F};
    ob_optics_result results[OB_OPTICS_FUNCTION_COUNT];
    ob_error error;
    ASSERT_OK(ob_optics_evaluate(fixture_device(), &point, 1, results, &error));
    ASSERT_NEAR(results[OB_OPTICS_GGX_DENSITY].values[0], 1, 1e-5);

    const ob_depth_buffer buffer = {{.pitch = -90, .fov = 20}, 1, 1, (float[]){3}};
    const ob_search_query queries[] = {{{0, 0, -2}, 1, {0, 0, -1}},
                                       {{0, 0, -2}, 1, {0.8F, 0, -0.6F}}};
    ob_search_hit hits[2];
    ASSERT_OK(ob_optics_search(fixture_device(), &buffer, queries, 2, hits, &error));
    ck_assert(hits[0].pixel == 0 && hits[1].pixel == -1);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, the_open_sea_is_drawn_from_both_sides, 0, 2);
    tcase_add_test(tests, the_beach_is_drawn);
    tcase_add_test(tests, functions_are_evaluated_and_a_ray_may_leave_the_buffer);
}
