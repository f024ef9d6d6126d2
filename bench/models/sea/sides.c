/* The sea on the device and in the reference, as the harness drives them. */
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/dump_fault.h"
#include "models/sea/hooks.h"
#include "sea/stages.h"

#include <math.h>
#include <stdlib.h>

enum { TICKS_A_FRAME = 17476 /* 60 Hz */ };

typedef struct {
    sea_case *owner;
    bool is_first_source; /* of a dump */
    double seconds;       /* of its frame; NAN before the first */

    ob_sea *sea;
    void *unpacked; /* the last field that could not be looked at where it lies */

    ref_frame *frame;
    int cascade; /* of the next two; -1 before the first */
    double complex *h0;
    double *variance;
} sea_side;

static size_t samples_of(const ob_sea_params *params)
{
    return (size_t)params->n * (size_t)params->n;
}

static size_t reference_bytes(const ob_sea_params *params)
{
    return ref_frame_bytes(params->n) + samples_of(params) * 3 * sizeof(double);
}

ob_format sea_computed_format(const ob_run *run)
{
    return run->precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
}

ob_format sea_stored_format(const ob_run *run)
{
    return run->storage == OB_STORAGE_FP16 ? OB_FORMAT_FP16 : sea_computed_format(run);
}

ob_status sea_require_verifiable(ob_device *device, const ob_sea_params *params,
                                 const ob_sea_config *config, ob_error *error)
{
    return ob_sea_require(device, params, config,
                          reference_bytes(params) + sea_stages_host_bytes(params->n), error);
}

static ob_status create_side(const model_case *current, bool is_first_source, void **side,
                             ob_error *error)
{
    sea_side *created = NULL;
    OB_TRY(OB_ALLOCATE(created, 1, error));
    *created = (sea_side){sea_case_of(current), is_first_source, NAN, .cascade = -1};
    *side = created;
    return OB_OK;
}

void sea_side_destroy(void *side)
{
    sea_side *s = side;
    ob_sea_destroy(&s->sea);
    ref_frame_destroy(&s->frame);
    free(s->unpacked);
    free(s->h0);
    free(s->variance);
    free(s);
}

static void note_variance(const sea_side *s, int cascade, const double *variance)
{
    if (!s->is_first_source)
        return;
    s->owner->variance[cascade] = 0;
    for (size_t i = 0; i < samples_of(&s->owner->params); i++)
        s->owner->variance[cascade] += variance[i];
}

static bool is_faulty(const sea_side *s, const model_field *field)
{
    return s->is_first_source && s->owner->fault && field->id < OB_FIELD_COUNT;
}

static ob_status read_faulty(const sea_side *s, int cascade, const double complex *h0,
                             const model_field *field, model_values *read, ob_error *error)
{
    *read = (model_values){.is_double = true, .storage = OB_FORMAT_FP64};
    const faulty_frame frame = {s->owner->fault->id, cascade, h0, sea_ticks(s->seconds)};
    return dump_fault_compute(s->owner->fault, &s->owner->params, frame, field->id, &read->values,
                              error);
}

ob_status sea_device_create(const model_case *current, const model_variant *variant, void **side,
                            ob_error *error)
{
    const model_run *run = current->run;
    const ob_sea_params *params = &sea_case_of(current)->params;
    ob_sea_config *config = variant->config;
    if (run->purpose != RUN_DUMP)
        OB_TRY(sea_require_verifiable(run->device, params, config, error));
    OB_TRY(create_side(current, run->purpose == RUN_DUMP, side, error));
    sea_side *s = *side;
    OB_TRY(ob_sea_create(run->device, params, config, &s->sea, error));
    *config = *ob_sea_get_config(s->sea);
    json_object_update_new(variant->keys, sea_case_keys(params, config));
    return OB_OK;
}

ob_sea *sea_of(const model_variant *variant)
{
    return ((sea_side *)variant->side)->sea;
}

ob_status sea_device_advance(void *side, int cascade, double seconds, ob_error *error)
{
    sea_side *s = side;
    const bool has_frame = s->seconds == seconds;
    s->seconds = seconds;
    if (s->owner->current.run->purpose != RUN_DUMP)
        return ob_sea_run_poisoned(s->sea, cascade, sea_ticks(seconds), error);
    return has_frame ? OB_OK : ob_sea_enqueue_frame(s->sea, sea_ticks(seconds), error);
}

ob_status sea_device_read(void *side, int cascade, const model_field *field, model_values *read,
                          ob_error *error)
{
    sea_side *s = side;
    const ob_run *run = &ob_sea_get_config(s->sea)->run;
    const bool is_frame = field->id < OB_FIELD_COUNT && !is_faulty(s, field);
    free(s->unpacked);
    s->unpacked = NULL;
    *read = (model_values){NULL, !is_frame || run->precision == OB_FP64,
                           is_frame ? sea_stored_format(run) : sea_computed_format(run)};
    if (is_frame && !ob_sea_has_field(s->sea, field->id))
        return OB_OK;
    if (is_frame && read->storage != OB_FORMAT_FP16)
        return ob_sea_view_field(s->sea, cascade, field->id, &read->values, error);

    const size_t size = is_frame                    ? sizeof(float)
                        : field->id == SEA_VARIANCE ? sizeof(double)
                                                    : sizeof(double complex);
    read->values = s->unpacked = ob_calloc(samples_of(&s->owner->params), size, error);
    OB_TRY(OB_NO_MEMORY_UNLESS(s->unpacked));
    if (is_frame)
        return ob_sea_read_field(s->sea, cascade, field->id, s->unpacked, error);
    if (field->id == SEA_VARIANCE) {
        OB_TRY(ob_sea_read_variance(s->sea, cascade, s->unpacked, error));
        note_variance(s, cascade, s->unpacked);
        return OB_OK;
    }
    OB_TRY(ob_sea_read_h0(s->sea, cascade, s->unpacked, error));
    return field->id == SEA_H0 ? OB_OK : read_faulty(s, cascade, s->unpacked, field, read, error);
}

ob_status sea_device_enqueue(void *side, long frame, ob_error *error)
{
    return ob_sea_enqueue_frame(((sea_side *)side)->sea, frame * TICKS_A_FRAME, error);
}

ob_status sea_device_finish(void *side, ob_error *error)
{
    return ob_sea_finish(((sea_side *)side)->sea, error);
}

ob_status sea_reference_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error)
{
    (void)variant;
    const ob_sea_params *params = &sea_case_of(current)->params;
    OB_TRY(ob_host_require(reference_bytes(params), error));
    OB_TRY(create_side(current, !current->run->device, side, error));
    sea_side *s = *side;
    OB_TRY(OB_ALLOCATE(s->h0, samples_of(params), error));
    OB_TRY(OB_ALLOCATE(s->variance, samples_of(params), error));
    return ref_frame_create(params->n, &s->frame, error);
}

static ob_status draw_modes(sea_side *s, int cascade, ob_error *error)
{
    const sea_case *sea = s->owner;
    const int n = sea->params.n;
    if (s->cascade == cascade)
        return OB_OK;
    s->cascade = cascade;
    if (sea->mode_count == 0)
        OB_TRY(ref_modes(&sea->params, cascade, s->variance, s->h0, error));
    for (const sea_mode *mode = sea->modes; mode && mode < sea->modes + sea->mode_count; mode++) {
        const int index = (mode->m + n / 2) * n + mode->n + n / 2;
        s->h0[index] = mode->h0;
        s->variance[index] = 2 * creal(mode->h0 * conj(mode->h0));
    }
    note_variance(s, cascade, s->variance);
    return OB_OK;
}

ob_status sea_reference_advance(void *side, int cascade, double seconds, ob_error *error)
{
    sea_side *s = side;
    s->seconds = seconds;
    OB_TRY(draw_modes(s, cascade, error));
    ref_frame_evolve(s->frame, &s->owner->params, cascade, s->h0, sea_ticks(seconds));
    return OB_OK;
}

ob_status sea_reference_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error)
{
    sea_side *s = side;
    OB_TRY(draw_modes(s, cascade, error));
    if (is_faulty(s, field))
        return read_faulty(s, cascade, s->h0, field, read, error);
    *read = (model_values){field->id == SEA_H0         ? (const double *)s->h0
                           : field->id == SEA_VARIANCE ? s->variance
                                                       : ref_frame_field(s->frame, field->id),
                           true, OB_FORMAT_FP64};
    return OB_OK;
}

ref_frame *sea_reference_frame(void *side)
{
    return ((sea_side *)side)->frame;
}
