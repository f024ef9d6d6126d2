#include "reference/sea/reference.h"
#include "api/boundary.h"
#include "core/memory.h"
#include "oceanbench-reference.h"

#include <stdlib.h>
#include <string.h>

struct oceanbench_reference {
    ob_api_description description;
    ob_scenario *scenario;
    size_t modes;       /* of one cascade */
    double complex *h0; /* of every cascade */
    ref_frame *frame;
};

static ob_status draw_amplitudes(oceanbench_reference *reference, ob_error *error)
{
    const ob_sea_params *sea = &reference->scenario->sea;
    double *variance = NULL;
    ob_status status = OB_ALLOCATE(variance, reference->modes, error);
    for (int i = 0; i < sea->cascades && status == OB_OK; i++)
        status = ref_modes(sea, i, variance, reference->h0 + i * reference->modes, error);
    free(variance);
    return status;
}

static ob_status build(const oceanbench_params *given, oceanbench_reference *reference,
                       ob_error *error)
{
    oceanbench_params params;
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_load_scenario(&params, &reference->scenario, error));
    const ob_sea_params *sea = &reference->scenario->sea;
    reference->description.info.precision = OCEANBENCH_FP64;
    ob_api_describe(sea, ref_omega_max, &reference->description);
    const size_t samples = reference->description.info.samples;
    reference->modes = samples / (size_t)sea->cascades;
    OB_TRY(ob_host_require(samples * sizeof *reference->h0 + ref_frame_bytes(sea->n), error));
    OB_TRY(OB_ALLOCATE(reference->h0, samples, error));
    OB_TRY(draw_amplitudes(reference, error));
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
    ob_scenario_destroy(&(*reference)->scenario);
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
    const ob_sea_params *sea = &reference->scenario->sea;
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
