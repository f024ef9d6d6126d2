#include "sea/surface/points.h"

#include "core/memory.h"
#include "sea/surface/layout.h"
#include "sea/surface/sampling.h"

#include <math.h>
#include <stdlib.h>

/* A double with exponent bits e is its 53-bit mantissa times 2^(e - EXPONENT_BIAS). */
enum { EXPONENT_BIAS = 1075, POWER_BITS = 128 };

/* The same for every count, since some drivers compile again for each size of group. */
enum { GROUP = 128 };

enum { POWERS, TEXELS, RUNS, POSITIONS, RESULTS, BUFFER_COUNT };

struct ob_points {
    ob_sea *sea, *derivative;
    size_t count;
    cl_program program;
    ob_buffer buffers[BUFFER_COUNT], cells_per_metre;
    ob_launch_list launches;
};

#define POINTS_ARG(which) OB_BUFFER_ARG(points->buffers[which])

/* Each power's fraction is the one before, moved up by a further bit of the long division. */
static ob_status write_powers(ob_points *points, int cascade, ob_error *error)
{
    const double tile = points->sea->params.tiles[cascade];
    double rest = ldexp(1, POWER_BITS - EXPONENT_BIAS);
    uint64_t powers[EXPONENTS][2] = {0}; /* the low word first */
    for (int e = 1; e < EXPONENTS; e++) {
        rest *= 2;
        powers[e][1] = powers[e - 1][1] << 1 | powers[e - 1][0] >> 63;
        powers[e][0] = powers[e - 1][0] << 1 | (rest >= tile);
        rest -= rest >= tile ? tile : 0;
    }
    return ob_buffer_write(points->sea->device, &points->buffers[POWERS], cascade * sizeof powers,
                           sizeof powers, powers, error);
}

static size_t result_bytes(const ob_points *points)
{
    const size_t fields = points->derivative ? OB_QUERY_COUNT_WITH_VELOCITY : OB_QUERY_FIELD_COUNT;
    return fields * points->count * ob_sea_real_bytes(points->sea);
}

/* Replaces the buffers that are smaller than this. Queued work keeps the old ones alive. */
static ob_status reserve(ob_points *points, size_t sizes[BUFFER_COUNT], ob_error *error)
{
    ob_device *device = points->sea->device;
    sizes[POSITIONS] = points->count * 2 * sizeof(double);
    sizes[RESULTS] = result_bytes(points);
    bool grows = false;
    for (int i = 0; i < BUFFER_COUNT; i++) {
        sizes[i] = sizes[i] > points->buffers[i].bytes ? sizes[i] : 0;
        grows |= sizes[i] > 0;
        if (sizes[i])
            ob_buffer_destroy(device, &points->buffers[i]);
    }
    if (grows &&
        ob_buffers_require(device, sizes, BUFFER_COUNT, sizes[POSITIONS], error) != OB_OK) {
        ob_error_prefix(error, "%zu point queries: ", points->count);
        return OB_TOO_LARGE;
    }
    for (int i = 0; i < BUFFER_COUNT; i++)
        if (sizes[i])
            OB_TRY(ob_buffer_create(device, sizes[i], &points->buffers[i], error));
    return OB_OK;
}

static ob_status list_launches(ob_points *points, ob_error *error)
{
    ob_sea *sea = points->sea, *derivative = points->derivative ? points->derivative : sea;
    const ob_launch_spec interleave = {
        .program = points->program,
        .name = "interleave_frame",
        .items = ob_sea_samples(sea),
        .layers = (size_t)sea->params.cascades,
        .args = {OB_SEA_ARG(sea, OB_FIELDS), POINTS_ARG(TEXELS), POINTS_ARG(RUNS)},
    };
    const double short_step = OB_QUERY_SHORT_STEP;
    const ob_launch_spec query = {
        .program = points->program,
        .name = "query_points",
        .items = points->count,
        .group = GROUP,
        .args = {POINTS_ARG(POSITIONS), POINTS_ARG(POWERS), OB_BUFFER_ARG(points->cells_per_metre),
                 POINTS_ARG(TEXELS), POINTS_ARG(RUNS), POINTS_ARG(RESULTS),
                 OB_SEA_ARG(derivative, OB_FIELDS), OB_ARG(cl_int, derivative != sea),
                 OB_ARG(cl_int, (cl_int)points->count),
                 OB_REALS_ARG(short_step, ob_sea_is_double(sea))},
    };
    ob_launch_clear(&points->launches);
    OB_TRY(ob_launch_add(sea->device, &points->launches, &interleave, error));
    return ob_launch_add(sea->device, &points->launches, &query, error);
}

static ob_status build(ob_points *points, const ob_points_config *config, ob_error *error)
{
    ob_sea *sea = points->sea;
    const size_t cascades = (size_t)sea->params.cascades, real = ob_sea_real_bytes(sea);
    const size_t taps = config->interpolation == OB_BILINEAR ? 2 : 4;
    size_t sizes[BUFFER_COUNT] = {
        [POWERS] = cascades * EXPONENTS * sizeof(cl_ulong2),
        [TEXELS] = cascades * ob_sea_samples(sea) * OB_LINEAR_FIELD_COUNT * real,
        [RUNS] = cascades * ob_sea_samples(sea) * taps * 2 * real,
    };
    OB_TRY(reserve(points, sizes, error));
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        OB_TRY(write_powers(points, cascade, error));
    OB_TRY(ob_sampling_cells_per_metre(sea, &points->cells_per_metre, error));
    ob_program_spec spec = ob_sampling_program(sea, config->interpolation, "surface/points.cl");
    ob_program_define(&spec, "ITERATIONS", config->iterations);
    OB_TRY(ob_program_get(sea->device, &spec, &points->program, error));
    return list_launches(points, error);
}

ob_status ob_points_create(ob_sea *sea, const ob_points_config *config, ob_points **points,
                           ob_error *error)
{
    OB_TRY(ob_sea_require_fields(sea, OB_LINEAR_FIELDS, "point queries", error));
    if (!ob_sea_has_field(sea, OB_DISP_XX))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "point queries need the displacement's derivatives: use --layout full");
    OB_TRY(OB_ALLOCATE(*points, 1, error));
    **points = (ob_points){.sea = sea, .count = (size_t)config->count};
    const ob_status status = build(*points, config, error);
    if (status != OB_OK)
        ob_points_destroy(points);
    return status;
}

void ob_points_destroy(ob_points **points)
{
    ob_points *ending = *points;
    if (!ending)
        return;
    ob_device *device = ending->sea->device;
    clFinish(device->queue);
    ob_launch_clear(&ending->launches);
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy(device, &ending->buffers[i]);
    ob_buffer_destroy(device, &ending->cells_per_metre);
    free(ending);
    *points = NULL;
}

ob_status ob_points_reshape(ob_points *points, size_t count, ob_sea *derivative, ob_error *error)
{
    if (count == points->count && derivative == points->derivative)
        return OB_OK;
    points->count = count;
    points->derivative = derivative;
    OB_TRY(reserve(points, (size_t[BUFFER_COUNT]){0}, error));
    return list_launches(points, error);
}

ob_status ob_points_set_positions(ob_points *points, const double *positions, ob_error *error)
{
    for (size_t i = 0; i < 2 * points->count; i++)
        if (!isfinite(positions[i]))
            return OB_FAIL(error, OB_BAD_INPUT, "the position of query %zu is not finite", i / 2);
    ob_device *device = points->sea->device;
    const ob_buffer *buffers = points->buffers;
    OB_TRY(ob_buffer_poison(device, &buffers[RESULTS], 0, result_bytes(points), error));
    return ob_buffer_write(device, &buffers[POSITIONS], 0, points->count * 2 * sizeof *positions,
                           positions, error);
}

ob_status ob_points_enqueue(ob_points *points, ob_error *error)
{
    return ob_launch_enqueue(points->sea->device, &points->launches, 0, points->launches.count, 0,
                             error);
}

ob_status ob_points_read(ob_points *points, ob_query_field field, void *values, ob_error *error)
{
    const size_t bytes = points->count * ob_sea_real_bytes(points->sea);
    return ob_buffer_read(points->sea->device, &points->buffers[RESULTS], field * bytes, bytes,
                          values, error);
}

ob_status ob_points_submit(ob_points *points, const double *positions, void *results,
                           cl_event *done, ob_error *error)
{
    cl_command_queue queue = points->sea->device->queue;
    OB_TRY(ob_cl_check(clEnqueueWriteBuffer(queue, points->buffers[POSITIONS].memory, CL_FALSE, 0,
                                            points->count * 2 * sizeof *positions, positions, 0,
                                            NULL, NULL),
                       "writing the positions", error));
    OB_TRY(ob_points_enqueue(points, error));
    OB_TRY(ob_cl_check(clEnqueueReadBuffer(queue, points->buffers[RESULTS].memory, CL_FALSE, 0,
                                           result_bytes(points), results, 0, NULL, done),
                       "reading the queries", error));
    return ob_cl_check(clFlush(queue), "starting the queries", error);
}
