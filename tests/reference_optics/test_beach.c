#include "reference/optics/beach/surfaces.h"
#include "reference/surf/inverse.h"
#include "reference_optics/directions.h"

enum { NX = 80, NY = 4, CELLS = NX * NY, SIDE = 8, PIXELS = SIDE * SIDE };

#define CELL 0.5
#define FRONT_X 14.0

static double bed[CELLS], depth[CELLS], surf[OB_SURF_FIELD_COUNT][CELLS];

/* Still water on a plane beach from x = -20 to 20 m, with a lane for each row. */
static ref_beach plane_beach(void)
{
    static const double no_ripple = 0;
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[0] = (ob_shore_grid){.nx = NX, .ny = NY, .dx = CELL, .dy = 1, .x0 = -20};
    ref_beach beach = {ob_surf_defaults(&shore), bed, depth,
                       .ripples = {.n = 1, .cascade_count = 1, .tiles = {1}}};
    beach.params.lanes = NY;
    for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
        beach.ripples.fields[0][field] = &no_ripple;
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        beach.surf[field] = memset(surf[field], 0, sizeof surf[field]);
    for (int cell = 0; cell < CELLS; cell++) {
        bed[cell] = -0.065 * (cell % NX * CELL - 20);
        depth[cell] = fmax(0, -bed[cell]);
    }
    return beach;
}

/* A straight breaker whose section is drawn 1.5 m tall. */
static ref_beach breaking(double phase)
{
    const ref_beach beach = plane_beach();
    for (int front = 1; front < NY * OB_SURF_SLOTS; front += OB_SURF_SLOTS) {
        surf[OB_SURF_FRONT_POSITION][front] = FRONT_X;
        surf[OB_SURF_FRONT_HEIGHT][front] = 1;
        surf[OB_SURF_FRONT_PHASE][front] = phase;
    }
    return beach;
}

static ref_coast coast_of(const ref_beach *beach)
{
    ob_error error;
    ref_coast coast;
    ASSERT_OK(ref_coast_init(&coast, beach, &error));
    return coast;
}

START_TEST(the_beach_goes_on_beyond_its_grid)
{
    const ref_beach beach = plane_beach();
    ref_coast coast = coast_of(&beach);
    ASSERT_NEAR(ref_coast_fold(&coast, 4), 3, 1e-15);
    ASSERT_NEAR(ref_coast_fold(&coast, -17.5), 0.5, 1e-15);
    const ref_vec3 eye = {0, 0, 3}, ray = ref_unit((ref_vec3){1, -2, -0.1});
    const double range = ref_relief_meet(ref_bed_gap, &coast, eye, ray);
    const ref_vec3 point = ref_along(eye, ray, range);
    ASSERT_NEAR(point.x, 3 / (0.1 - 0.065), 1e-10);
    ASSERT_NEAR(ref_coast_depth(&coast, point), -point.z, 1e-12);
    ASSERT_SAME_TRIPLE(ref_relief_normal(ref_bed_gap, &coast, point, CELL),
                       ref_unit((ref_vec3){0.065, 0, 1}), 1e-12);
    ASSERT_NEAR(ref_relief_meet(ref_water_gap, &coast, eye, ray), 3 / -ray.z, 1e-10);
    ck_assert_double_infinite(ref_relief_meet(ref_water_gap, &coast, eye, REF_UP));
    ref_coast_release(&coast);
}
END_TEST

START_TEST(the_tables_follow_the_section)
{
    static ref_tables tables;
    ref_tables_fill(&tables);
    uint64_t state = 1;
    for (int k = 0; k < 100; k++) {
        const double phase = test_uniform(&state), u = test_uniform(&state);
        const ref_section section = ref_section_of(phase);
        /* A distance changes by no more than the step between nodes. */
        ASSERT_NEAR(ref_tables_distance(&tables, ref_section_at(&section, u).at, phase), 0,
                    0.5 / 24);
        ASSERT_NEAR(ref_tables_tip(&tables, phase).y, ref_section_at(&section, REF_U_TIP).at.y,
                    0.01);
    }
    ASSERT_NEAR(ref_tables_distance(&tables, (ref_point){3, -2}, 0.5), -2, 1e-12);
    const ref_overhang layers = ref_tables_overhang(0.75, 0.625);
    ck_assert(layers.back > layers.under && layers.under > layers.floor && layers.lip == 1);
    ASSERT_NEAR(ref_tables_distance(&tables, (ref_point){0.75, layers.under}, 0.625), 0, 1e-3);
    ck_assert_double_eq(ref_tables_overhang(0.75, 0.2).lip, 0);
}
END_TEST

START_TEST(a_ray_passes_through_the_tunnel)
{
    const ref_beach beach = breaking(0.625);
    ref_coast coast = coast_of(&beach);
    const double x = FRONT_X - 1.5 * 0.75;
    const ref_overhang layers = ref_tables_overhang(0.75, 0.625);
    const ref_vec3 above = {x, 0, 5}, within = {x, 0, 0.75 * (layers.under + layers.floor)};
    /* The lip is churned by less than 0.06 of its height. */
    ASSERT_NEAR(5 - ref_relief_meet(ref_water_gap, &coast, above, ref_scale(REF_UP, -1)),
                1.5 * layers.back, 0.09);
    ASSERT_NEAR(within.z + ref_relief_meet(ref_water_gap, &coast, within, REF_UP),
                1.5 * layers.under, 0.09);
    ck_assert_double_infinite(ref_relief_meet(ref_water_gap, &coast, within, (ref_vec3){0, 1, 0}));
    ref_coast_release(&coast);
}
END_TEST

/* The mean green of a narrow view. */
static double green_of(const ref_beach *beach, ob_camera camera)
{
    const ob_picture_params params = {SIDE, SIDE, 1,    camera, 90,
                                      30,   2,    0.08, 1,      .lobe = OB_LOBE_GGX};
    ref_pixel pixels[PIXELS];
    ob_error error;
    ASSERT_OK(ref_beach_draw(beach, &params, pixels, &error));
    double sum = 0;
    for (int k = 0; k < PIXELS; k++)
        sum += pixels[k].levels[1];
    return sum / PIXELS;
}

static void fill(ob_surf_field field, double value)
{
    for (int cell = 0; cell < CELLS; cell++)
        surf[field][cell] = value;
}

START_TEST(wet_sand_is_darker_and_foam_lighter)
{
    const ref_beach beach = plane_beach();
    const ob_camera over_sand = {{-8, 1, 4}, 0, -80, 30}, over_water = {{12, 1, 4}, 0, -80, 30};
    const double dry = green_of(&beach, over_sand), clear = green_of(&beach, over_water);
    fill(OB_SURF_SAND_MOISTURE, 1);
    ck_assert_double_lt(green_of(&beach, over_sand), 0.85 * dry);
    fill(OB_SURF_FOAM_FILM, 2);
    ck_assert_double_gt(green_of(&beach, over_water), 1.3 * clear);
}
END_TEST

START_TEST(the_lip_glows_against_the_sun)
{
    const ref_beach beach = breaking(0.5);
    const double lip = green_of(&beach, (ob_camera){{9, 1, 1.35}, 90, 0, 1});
    const double wall = green_of(&beach, (ob_camera){{9, 1, 0.5}, 90, 0, 1});
    ck_assert_double_gt(lip, wall);
}
END_TEST

START_TEST(the_sea_must_be_in_the_east)
{
    ref_beach beach = plane_beach();
    beach.params.sea = OB_SHORE_WEST;
    ob_error error;
    ref_coast coast;
    ck_assert_int_eq(ref_coast_init(&coast, &beach, &error), OB_BAD_INPUT);
    ref_coast_release(&coast);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_beach_goes_on_beyond_its_grid);
    tcase_add_test(tests, the_tables_follow_the_section);
    tcase_add_test(tests, a_ray_passes_through_the_tunnel);
    tcase_add_test(tests, wet_sand_is_darker_and_foam_lighter);
    tcase_add_test(tests, the_lip_glows_against_the_sun);
    tcase_add_test(tests, the_sea_must_be_in_the_east);
}
