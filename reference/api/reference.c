#include "reference/sea/reference.h"
#include "api/boundary.h"
#include "core/memory.h"
#include "oceanbench-reference.h"
#include "reference/sea/surface.h"

#include <stdlib.h>
#include <string.h>

struct oceanbench_reference {
    ob_api_description description;
    ob_api_state state;
    bool has_given_h0;
    size_t modes;       /* of one cascade */
    double complex *h0; /* of every cascade */
    ref_frame *frame;
};

static ob_status draw_amplitudes(oceanbench_reference *reference, const ob_sea_params *sea,
                                 ob_error *error)
{
    double *variance = ob_calloc(reference->modes, sizeof *variance, error);
    double complex *h0 = ob_calloc(reference->description.info.samples, sizeof *h0, error);
    ob_status status = OB_NO_MEMORY_UNLESS(variance && h0);
    for (int i = 0; i < sea->cascades && status == OB_OK; i++)
        status = ref_modes(sea, i, variance, h0 + i * reference->modes, error);
    free(variance);
    free(status == OB_OK ? reference->h0 : h0);
    if (status == OB_OK)
        reference->h0 = h0;
    return status;
}

static ob_status build(const oceanbench_params *given, oceanbench_reference *reference,
                       ob_error *error)
{
    oceanbench_params params;
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_load_state(&params, &reference->state, error));
    const ob_sea_params *sea = &reference->state.scenario->sea;
    reference->description.info.precision = OCEANBENCH_FP64;
    reference->description.info.fields = OB_API_ALL_FIELDS;
    ob_api_describe(sea, ref_omega_max, &reference->description);
    const size_t samples = reference->description.info.samples;
    reference->modes = samples / (size_t)sea->cascades;
    OB_TRY(ob_host_require(samples * sizeof *reference->h0 + ref_frame_bytes(sea->n), error));
    OB_TRY(draw_amplitudes(reference, sea, error));
    return ref_frame_create(sea->n, &reference->frame, error);
}

static ob_status create(const oceanbench_params *params, oceanbench_reference **reference,
                        ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    OB_TRY(OB_ALLOCATE(*reference, 1, error));
    const ob_status status = build(params, *reference, error);
    if (status != OB_OK)
        oceanbench_reference_destroy(reference);
    return status;
}

oceanbench_status oceanbench_reference_create(const oceanbench_params *params,
                                              oceanbench_reference **reference,
                                              oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(create(params, reference, &cause), &cause, error);
}

void oceanbench_reference_destroy(oceanbench_reference **reference)
{
    if (!reference || !*reference)
        return;
    ref_frame_destroy(&(*reference)->frame);
    ob_api_state_clear(&(*reference)->state);
    free((*reference)->h0);
    free(*reference);
    *reference = NULL;
}

const oceanbench_info *oceanbench_reference_info(const oceanbench_reference *reference)
{
    return reference ? &reference->description.info : NULL;
}

static ob_status read_field(oceanbench_reference *reference, double seconds, oceanbench_field field,
                            double *samples, size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    OB_API_REQUIRE(samples, error);
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(seconds, &ticks, error));
    OB_TRY(ob_api_check_field(field, error));
    OB_TRY(ob_api_check_bytes(&reference->description.info, bytes, error));
    const ob_sea_params *sea = &reference->state.scenario->sea;
    for (int i = 0; i < sea->cascades; i++) {
        const size_t first = i * reference->modes;
        ref_frame_evolve(reference->frame, sea, i, reference->h0 + first, ticks);
        memcpy(samples + first, ref_frame_field(reference->frame, (ob_field)field),
               reference->modes * sizeof *samples);
    }
    return OB_OK;
}

oceanbench_status oceanbench_reference_read(oceanbench_reference *reference, double seconds,
                                            oceanbench_field field, double *samples, size_t bytes,
                                            oceanbench_error *error)
{
    ob_error cause;
    const ob_status status = read_field(reference, seconds, field, samples, bytes, &cause);
    return ob_api_result(status, &cause, error);
}

static ob_status update(oceanbench_reference *reference, const oceanbench_params *given,
                        ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    oceanbench_params params;
    ob_api_state next = {0};
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_update_state(&params, &reference->state, reference->has_given_h0, &next, error));
    const ob_sea_params *sea = &next.scenario->sea;
    ob_status status = ob_api_check_same_grid(&reference->description.info, sea, error);
    if (status == OB_OK && !reference->has_given_h0)
        status = draw_amplitudes(reference, sea, error);
    ob_api_state_clear(status == OB_OK ? &reference->state : &next);
    OB_TRY(status);
    reference->state = next;
    ob_api_describe(sea, ref_omega_max, &reference->description);
    return OB_OK;
}

oceanbench_status oceanbench_reference_update(oceanbench_reference *reference,
                                              const oceanbench_params *params,
                                              oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(update(reference, params, &cause), &cause, error);
}

static ob_status read_h0(const oceanbench_reference *reference, double *h0, size_t bytes,
                         ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    OB_API_REQUIRE(h0, error);
    OB_TRY(ob_api_check_array(bytes, 2 * reference->description.info.samples, true, "h0", error));
    memcpy(h0, reference->h0, bytes);
    return OB_OK;
}

oceanbench_status oceanbench_reference_read_h0(oceanbench_reference *reference, double *h0,
                                               size_t bytes, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(read_h0(reference, h0, bytes, &cause), &cause, error);
}

static ob_status write_h0(oceanbench_reference *reference, const double *h0, size_t bytes,
                          ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    OB_TRY(ob_api_check_h0(&reference->state.scenario->sea, h0, bytes, error));
    memcpy(reference->h0, h0, bytes);
    reference->has_given_h0 = true;
    return OB_OK;
}

oceanbench_status oceanbench_reference_write_h0(oceanbench_reference *reference, const double *h0,
                                                size_t bytes, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(write_h0(reference, h0, bytes, &cause), &cause, error);
}

static ob_status ask(ref_surface *surface, size_t count, const double *positions,
                     oceanbench_point *points, double *velocities, ob_error *error)
{
    const int fields = velocities ? OB_QUERY_COUNT_WITH_VELOCITY : OB_QUERY_FIELD_COUNT;
    double *results = NULL;
    OB_TRY(OB_ALLOCATE(results, fields * count, error));
    ref_surface_query(surface, positions, count, OB_QUERY_ITERATIONS, results);
    if (velocities)
        ref_surface_velocity(surface, positions, count, OB_QUERY_ITERATIONS,
                             results + OB_QUERY_VELOCITY_X * count);
    for (int field = 0; field < fields; field++)
        ob_api_store_query_field(field, results + field * count, true, count, points, velocities);
    free(results);
    return OB_OK;
}

static ob_status query(oceanbench_reference *reference, double seconds, size_t count,
                       const double *positions, oceanbench_point *points, double *velocities,
                       ob_error *error)
{
    OB_API_REQUIRE(reference, error);
    OB_API_REQUIRE(points, error);
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(seconds, &ticks, error));
    OB_TRY(ob_api_check_positions(positions, count, OB_MAX_POINTS, error));
    const ob_sea_params *sea = &reference->state.scenario->sea;
    const double complex *h0[OB_MAX_CASCADES];
    for (int i = 0; i < sea->cascades; i++)
        h0[i] = reference->h0 + i * reference->modes;
    ref_surface *surface = NULL;
    OB_TRY(ob_host_require(ref_surface_bytes(sea), error));
    OB_TRY(ref_surface_create(sea, h0, OB_CATMULL_ROM, &surface, error));
    ref_surface_evolve(surface, ticks);
    const ob_status status = ask(surface, count, positions, points, velocities, error);
    ref_surface_destroy(&surface);
    return status;
}

oceanbench_status oceanbench_reference_query(oceanbench_reference *reference, double seconds,
                                             size_t count, const double *positions,
                                             oceanbench_point *points, double *velocities,
                                             oceanbench_error *error)
{
    ob_error cause;
    const ob_status status =
        query(reference, seconds, count, positions, points, velocities, &cause);
    return ob_api_result(status, &cause, error);
}
