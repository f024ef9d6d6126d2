/* The refraction search under a slanting camera, over a rolling bed with a post in front of it. */
#include "core/memory.h"
#include "models/optics/draws.h"
#include "models/optics/stages.h"
#include "optics/points.h"
#include "reference/optics/interface.h"
#include "reference/optics/refraction.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 64, QUERIES = 1024 };

static const ob_camera camera = {{0, 0, 0}, .heading = 30, .pitch = -50, .fov = 50};
#define WATER_BELOW_EYE 4.0

typedef struct {
    float stored[HEIGHT * WIDTH];
    double depths[HEIGHT * WIDTH];
    ob_search_query queries[QUERIES];
    ob_search_hit hits[QUERIES];
    double actual[2][QUERIES], expected[2][QUERIES]; /* distances, then pixels */
} workspace;

static void fill_depths(workspace *work, const ref_camera *lens)
{
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const ref_vec3 ray = ref_camera_ray(lens, column + 0.5, row + 0.5);
            const bool is_post = abs(column - WIDTH / 3) < 6 && row > HEIGHT / 3;
            const double drop = is_post ? 2 : WATER_BELOW_EYE + 1.2 + 0.5 * sin(column / 9.0);
            const int at = row * WIDTH + column;
            work->stored[at] = (float)(drop / -ray.z * ref_dot(ray, lens->forward));
            work->depths[at] = work->stored[at];
        }
}

static ob_search_query draw_query(uint32_t *drawn, const ref_camera *lens)
{
    const double column = draw_between(drawn, 1, WIDTH - 1),
                 row = draw_between(drawn, 1, HEIGHT - 1);
    const double towards = draw_between(drawn, 0, 360), tilt = draw_between(drawn, 0, 20);
    const ref_vec3 ray = ref_camera_ray(lens, column, row);
    ob_search_query query = {.column = (float)(0.4 * pow(40, draw_between(drawn, 0, 1)))};
    store_vector(ref_scale(ray, WATER_BELOW_EYE / -ray.z), query.entry);
    store_vector(ref_refract(ray, ref_direction(towards, 90 - tilt), 1 / REF_WATER_INDEX),
                 query.ray);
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
        const double size = way & 1 ? 1e-4 : -1e-4;
        const ref_vec3 axis = {way / 2 == 0, way / 2 == 1, way / 2 == 2};
        const ref_bed_hit other = search(buffer, query, ref_scale(axis, size));
        if (other.pixel != hit.pixel || other.distance != hit.distance)
            return false;
    }
    return true;
}

static ob_status check_search(ob_device *device, workspace *work, check_rows *rows, ob_error *error)
{
    const ref_depth_buffer buffer = {ref_camera_of(&camera, WIDTH, HEIGHT), work->depths};
    fill_depths(work, &buffer.camera);
    uint32_t drawn = 0;
    for (int i = 0; i < QUERIES;) {
        work->queries[i] = draw_query(&drawn, &buffer.camera);
        const ref_bed_hit hit = search(&buffer, &work->queries[i], (ref_vec3){0});
        work->expected[0][i] = hit.found ? hit.distance : -1;
        work->expected[1][i] = hit.found ? hit.pixel : -1;
        i += is_settled(&buffer, &work->queries[i], hit);
    }
    OB_TRY(ob_optics_search(device, &(ob_depth_buffer){camera, WIDTH, HEIGHT, work->stored},
                            work->queries, QUERIES, work->hits, error));
    for (int i = 0; i < QUERIES; i++) {
        work->actual[0][i] = work->hits[i].distance;
        work->actual[1][i] = work->hits[i].pixel;
    }
    check_request row = {
        "search",
        "distance",
        {work->actual[0], true, work->expected[0], QUERIES, .storage = OB_FORMAT_FP32},
        .tolerance = {.rel_l2 = 1e-6, .max_over_rms = 1e-5}};
    check_rows_add(rows, &row);
    row.name = "pixel";
    row.comparison.actual = work->actual[1];
    row.comparison.expected = work->expected[1];
    row.tolerance = (ob_tolerance){0};
    check_rows_add(rows, &row);
    return OB_OK;
}

ob_status optics_check_search(ob_device *device, check_rows *rows, ob_error *error)
{
    workspace *work = NULL;
    OB_TRY(OB_ALLOCATE(work, 1, error));
    const ob_status status = check_search(device, work, rows, error);
    free(work);
    return status;
}
