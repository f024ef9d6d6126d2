/* The refraction search under a slanting camera, over a rolling bed with a post in front of it. */
#include "models/optics/checks.h"
#include "models/optics/draws.h"
#include "optics/points.h"
#include "reference/optics/interface.h"
#include "reference/optics/refraction.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 64, QUERIES = 1024 };

static const ob_camera camera = {{0, 0, 0}, .heading = 30, .pitch = -50, .fov = 50};
#define WATER_BELOW_EYE 4.0

static void fill_depths(const ref_camera *lens, float *stored, double *depths)
{
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const ref_vec3 ray = ref_camera_ray(lens, column + 0.5, row + 0.5);
            const bool is_post = abs(column - WIDTH / 3) < 6 && row > HEIGHT / 3;
            const double drop = is_post ? 0.6 : WATER_BELOW_EYE + 1.2 + 0.5 * sin(column / 9.0);
            *depths++ = *stored++ = (float)(drop / -ray.z * ref_dot(ray, lens->forward));
        }
}

/* Besides refracted rays: any ray from anywhere, rays down the first pixel, and rays that start
 * about as far beyond the bed as rounding may put them. */
static ob_search_query draw_query(uint32_t *drawn, const ref_depth_buffer *buffer, int index)
{
    enum { ANYWHERE, ALSO_ANYWHERE, FIRST_PIXEL, AT_THE_BED, KINDS = 8 };
    const int kind = index % KINDS;
    const double column = draw_between(drawn, 0, kind == FIRST_PIXEL ? 1 : WIDTH);
    const double row = draw_between(drawn, 0, kind == FIRST_PIXEL ? 1 : HEIGHT);
    const double towards = draw_between(drawn, 0, 360), share = draw_between(drawn, 0, 1);
    const ref_vec3 sight = ref_camera_ray(&buffer->camera, column, row);
    ref_vec3 ray = ref_refract(sight, ref_direction(towards, 90 - 20 * share), 1 / REF_WATER_INDEX);
    double range = WATER_BELOW_EYE / -sight.z;
    if (kind <= ALSO_ANYWHERE) {
        ray = ref_direction(towards, 30 - 90 * share);
        range *= pow(20, draw_between(drawn, -1, 0));
    } else if (kind == FIRST_PIXEL) {
        ray = sight;
    } else if (kind == AT_THE_BED) {
        range = (buffer->depths[(int)row * WIDTH + (int)column] + 2e-4 * share) /
                ref_dot(sight, buffer->camera.forward);
    }
    ob_search_query query = {.column = (float)(16 * pow(400, draw_between(drawn, -1, 0)))};
    store_vector(ref_scale(sight, range), query.entry);
    store_vector(ray, query.ray);
    return query;
}

static ref_bed_hit search(const ref_depth_buffer *buffer, const ob_search_query *query,
                          ref_vec3 nudge)
{
    return ref_search_bed(buffer, ref_add(vector_of(query->entry), nudge), vector_of(query->ray),
                          query->column);
}

/* The search branches, so a query counts only if no rounding could change a branch. */
static bool is_settled(const ref_depth_buffer *buffer, const ob_search_query *query,
                       ref_bed_hit hit)
{
    for (int way = 0; way < 6; way++) {
        const double size = way & 1 ? 3e-5 : -3e-5;
        const ref_vec3 axis = {way / 2 == 0, way / 2 == 1, way / 2 == 2};
        const ref_bed_hit other = search(buffer, query, ref_scale(axis, size));
        if (other.pixel != hit.pixel || other.distance != hit.distance)
            return false;
    }
    return true;
}

ob_status optics_check_search(ob_device *device, check_rows *rows, ob_error *error)
{
    float stored[HEIGHT * WIDTH];
    double depths[HEIGHT * WIDTH], actual[2][QUERIES], expected[2][QUERIES];
    ob_search_query queries[QUERIES];
    ob_search_hit hits[QUERIES];
    const ref_depth_buffer buffer = {ref_camera_of(&camera, WIDTH, HEIGHT), depths};
    fill_depths(&buffer.camera, stored, depths);
    uint32_t drawn = 0;
    for (int i = 0; i < QUERIES;) {
        queries[i] = draw_query(&drawn, &buffer, i);
        const ref_bed_hit hit = search(&buffer, &queries[i], (ref_vec3){0});
        expected[0][i] = hit.found ? hit.distance : -1;
        expected[1][i] = hit.found ? hit.pixel : -1;
        i += is_settled(&buffer, &queries[i], hit);
    }
    OB_TRY(ob_optics_search(device, &(ob_depth_buffer){camera, WIDTH, HEIGHT, stored}, queries,
                            QUERIES, hits, error));
    for (int i = 0; i < QUERIES; i++) {
        actual[0][i] = hits[i].distance;
        actual[1][i] = hits[i].pixel;
    }
    for (int k = 0; k < 2; k++)
        check_rows_add(rows, &(check_request){
                                 "search",
                                 k ? "pixel" : "distance",
                                 {actual[k], true, expected[k], QUERIES, .storage = OB_FORMAT_FP32},
                                 .tolerance = {k ? 0 : 1e-6, .max_over_rms = k ? 0 : 1e-5}});
    return OB_OK;
}
