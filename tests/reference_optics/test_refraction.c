#include "reference/optics/interface.h"
#include "reference/optics/refraction.h"
#include "reference_optics/directions.h"

enum { SIDE = 48, PIXELS = SIDE * SIDE };

#define EYE_HEIGHT 4.0
#define BED_DEPTH 1.5

static double depths[PIXELS];

/* Seen from straight above, a flat bed has one depth, which a buffer of pixels holds exactly. */
static ref_depth_buffer flat_bed(void)
{
    for (int pixel = 0; pixel < PIXELS; pixel++)
        depths[pixel] = EYE_HEIGHT + BED_DEPTH;
    const ob_camera overhead = {{0, 0, EYE_HEIGHT}, .pitch = -90, .fov = 100};
    return (ref_depth_buffer){ref_camera_of(&overhead, SIDE, SIDE), depths};
}

typedef struct {
    ref_vec3 ray, water, refracted;
} entry;

static entry enter(const ref_camera *camera, int pixel, ref_vec3 normal)
{
    const int row = pixel / SIDE, column = pixel % SIDE;
    entry at = {.ray = ref_camera_ray(camera, column + 0.5, row + 0.5)};
    at.water = ref_along(camera->eye, at.ray, -EYE_HEIGHT / at.ray.z);
    at.refracted = ref_refract(at.ray, normal, 1 / REF_WATER_INDEX);
    return at;
}

START_TEST(the_search_meets_its_bound_over_a_flat_bed)
{
    const ref_depth_buffer buffer = flat_bed();
    uint64_t state = 4;
    double worst = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        const entry at = enter(&buffer.camera, pixel, random_direction(&state, 0.1));
        /* With the true depth the bed would always lie exactly on the sixth step. */
        const double column = BED_DEPTH * (0.6 + test_uniform(&state));
        const ref_bed_hit hit = ref_search_bed(&buffer, at.water, at.refracted, column);
        ck_assert(hit.found);
        const double bound = ref_search_length(column, at.refracted) / 384;
        worst = fmax(worst, fabs(hit.distance + BED_DEPTH / at.refracted.z) / bound);
    }
    ck_assert_double_le(worst, 1);
    ck_assert_double_gt(worst, 0.99);
}
END_TEST

START_TEST(the_bed_shifts_by_depth_times_tangent)
{
    const ref_depth_buffer buffer = flat_bed();
    for (int pixel = 0; pixel < PIXELS; pixel += 7) {
        const entry at = enter(&buffer.camera, pixel, REF_UP);
        const ref_bed_hit hit = ref_search_bed(&buffer, at.water, at.refracted, BED_DEPTH);
        const double angle = asin(hypot(at.ray.x, at.ray.y) / 1.333);
        ASSERT_NEAR(hit.distance * hypot(at.refracted.x, at.refracted.y), BED_DEPTH * tan(angle),
                    ref_search_length(BED_DEPTH, at.refracted) / 384);
    }
}
END_TEST

START_TEST(foreground_is_never_shown_in_the_water)
{
    const ref_depth_buffer buffer = flat_bed();
    for (int pixel = 0; pixel < PIXELS; pixel++)
        if (pixel % 8 < 2)
            depths[pixel] = EYE_HEIGHT - 0.01;
    int found = 0, blocked = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        if (depths[pixel] < EYE_HEIGHT)
            continue;
        const entry at = enter(&buffer.camera, pixel, REF_UP);
        const ref_bed_hit hit = ref_search_bed(&buffer, at.water, at.refracted, BED_DEPTH);
        ck_assert_double_gt(depths[hit.pixel], EYE_HEIGHT);
        /* Without the rejection, these pixels would show the posts. */
        const ref_projection bed = ref_camera_project(
            &buffer.camera, ref_along(at.water, at.refracted, -BED_DEPTH / at.refracted.z));
        blocked += (int)bed.column % 8 < 2;
        found += hit.found;
    }
    ck_assert_int_gt(blocked, 100);
    ck_assert_int_gt(found, PIXELS / 2);
}
END_TEST

START_TEST(a_miss_keeps_the_unrefracted_pixel)
{
    const ref_depth_buffer buffer = flat_bed();
    const entry at = enter(&buffer.camera, 100, REF_UP);
    const ref_bed_hit hit = ref_search_bed(&buffer, at.water, at.refracted, BED_DEPTH / 3);
    ck_assert(!hit.found);
    ck_assert_int_eq(hit.pixel, 100);
    ck_assert_double_eq(ref_search_length(50, REF_UP), 20);
    ASSERT_NEAR(ref_search_length(1, direction(M_PI / 2, 0)), 10, 1e-14);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_search_meets_its_bound_over_a_flat_bed);
    tcase_add_test(tests, the_bed_shifts_by_depth_times_tangent);
    tcase_add_test(tests, foreground_is_never_shown_in_the_water);
    tcase_add_test(tests, a_miss_keeps_the_unrefracted_pixel);
}
