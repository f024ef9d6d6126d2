#include "sea/surface/points.h"

#include "core/memory.h"
#include "sea/surface/layout.h"
#include "sea/surface/sampling.h"

#include <math.h>
#include <stdlib.h>

/* A double with exponent bits e is its 53-bit mantissa times 2^(e - EXPONENT_BIAS). */
enum { EXPONENT_BIAS = 1075, POWER_BITS = 128 };

enum { POSITIONS, POWERS, TEXELS, RUNS, RESULTS, BUFFER_COUNT };

struct ob_points {
    ob_sea *sea;
    size_t count;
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

static ob_status create_buffers(ob_points *points, ob_interpolation interpolation, ob_error *error)
{
    ob_sea *sea = points->sea;
    const size_t cascades = (size_t)sea->params.cascades, real = ob_sea_real_bytes(sea);
    const size_t taps = interpolation == OB_BILINEAR ? 2 : 4;
    const size_t sizes[BUFFER_COUNT] = {
        [POSITIONS] = points->count * 2 * sizeof(double),
        [POWERS] = cascades * EXPONENTS * sizeof(cl_ulong2),
        [TEXELS] = cascades * ob_sea_samples(sea) * OB_LINEAR_FIELD_COUNT * real,
        [RUNS] = cascades * ob_sea_samples(sea) * taps * 2 * real,
        [RESULTS] = points->count * OB_QUERY_FIELD_COUNT * real,
    };
    if (ob_buffers_require(sea->device, sizes, BUFFER_COUNT, sizes[POSITIONS], error) != OB_OK) {
        ob_error_prefix(error, "%zu point queries: ", points->count);
        return OB_TOO_LARGE;
    }
    for (int i = 0; i < BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(sea->device, sizes[i], &points->buffers[i], error));
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        OB_TRY(write_powers(points, cascade, error));
    return ob_sampling_cells_per_metre(sea, &points->cells_per_metre, error);
}

static ob_status build(ob_points *points, const ob_points_config *config, ob_error *error)
{
    ob_sea *sea = points->sea;
    OB_TRY(create_buffers(points, config->interpolation, error));
    ob_program_spec spec = ob_sampling_program(sea, config->interpolation, "surface/points.cl");
    ob_program_define(&spec, "ITERATIONS", config->iterations);
    cl_program program = NULL;
    OB_TRY(ob_program_get(sea->device, &spec, &program, error));
    const ob_launch_spec interleave = {
        .program = program,
        .name = "interleave_frame",
        .items = ob_sea_samples(sea),
        .layers = (size_t)sea->params.cascades,
        .args = {OB_SEA_ARG(sea, OB_FIELDS), POINTS_ARG(TEXELS), POINTS_ARG(RUNS)},
    };
    const double short_step = OB_QUERY_SHORT_STEP;
    const ob_launch_spec query = {
        .program = program,
        .name = "query_points",
        .items = points->count,
        .args = {POINTS_ARG(POSITIONS), POINTS_ARG(POWERS), OB_BUFFER_ARG(points->cells_per_metre),
                 POINTS_ARG(TEXELS), POINTS_ARG(RUNS), POINTS_ARG(RESULTS),
                 OB_ARG(cl_int, config->count), OB_REALS_ARG(short_step, ob_sea_is_double(sea))},
    };
    OB_TRY(ob_launch_add(sea->device, &points->launches, &interleave, error));
    return ob_launch_add(sea->device, &points->launches, &query, error);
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

ob_status ob_points_set_positions(ob_points *points, const double *positions, ob_error *error)
{
    for (size_t i = 0; i < 2 * points->count; i++)
        if (!isfinite(positions[i]))
            return OB_FAIL(error, OB_BAD_INPUT, "the position of query %zu is not finite", i / 2);
    ob_device *device = points->sea->device;
    const ob_buffer *buffers = points->buffers;
    OB_TRY(ob_buffer_poison(device, &buffers[RESULTS], 0, buffers[RESULTS].bytes, error));
    return ob_buffer_write(device, &buffers[POSITIONS], 0, buffers[POSITIONS].bytes, positions,
                           error);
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
