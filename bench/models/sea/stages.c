/* The stages on the way to a frame, against the reference started from the device's own h0. */
#include "sea/stages.h"
#include "core/memory.h"
#include "models/sea/hooks.h"
#include "norms/digest.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    model_case *current;
    const ob_sea_params *params;
    void *reference;
    ref_frame *frame;
    int cascade;
    ob_error *error;
    size_t samples;
    double complex *h0;
    void *readback;    /* room for a half array */
    uint64_t *digests; /* of each variant's h0 */
    int leader;        /* the variant whose h0 the frame has */
    int time;
} checker;

typedef enum { SAMPLES, MODES, HALF_MODES, HALF_AFTER_Y } array_kind;

#define FOR_SEAS(s, variant)                                                                       \
    for (model_variant * (variant) = (s)->current->variants;                                       \
         (variant) < (s)->current->variants + (s)->current->variant_count; (variant)++)            \
        if ((variant)->side && !(variant)->computed_by)

static size_t half_count(int n)
{
    return (size_t)n * (size_t)(n / 2 + 1);
}

size_t sea_stages_host_bytes(int n)
{
    return ((size_t)n * (size_t)n + half_count(n)) * sizeof(double complex);
}

static const ob_run *run_of(const model_variant *variant)
{
    return &((const ob_sea_config *)variant->config)->run;
}

static double seconds(const checker *s)
{
    return s->time == EVERY_TIME ? 0 : model_seconds(s->current, s->time);
}

static check_request request_of(const checker *s, const char *stage, const char *name,
                                array_kind kind)
{
    const int n = s->params->n, origin = kind == MODES ? -n / 2 : 0;
    const bool is_half = kind == HALF_MODES || kind == HALF_AFTER_Y;
    return (check_request){
        stage,
        name,
        {.actual_is_double = true,
         .count = is_half ? half_count(n) : s->samples,
         .is_complex = kind != SAMPLES},
        .width = is_half ? n / 2 + 1 : n,
        .axes = {kind == SAMPLES ? "x" : "n", kind == SAMPLES || kind == HALF_AFTER_Y ? "y" : "m"},
        .origin = {origin, origin}};
}

static void record(const checker *s, model_variant *variant, check_request *request,
                   const void *actual, const void *expected)
{
    const tolerance_query query = {NULL,
                                   s->time == EVERY_TIME ? SPAN_INITIAL : SPAN_ONE_STAGE,
                                   sea_computed_format(run_of(variant)),
                                   s->cascade,
                                   seconds(s),
                                   variant};
    request->comparison.actual = actual;
    request->comparison.expected = expected;
    request->tolerance = sea_tolerance(s->current, &query);
    variant->rows.time = s->time;
    check_rows_add(&variant->rows, request);
}

/* For what the device computed and the host unpacked into doubles. */
static void record_unpacked(const checker *s, model_variant *variant, const char *stage,
                            const char *name, array_kind kind, const void *expected)
{
    check_request request = request_of(s, stage, name, kind);
    request.comparison.storage = sea_computed_format(run_of(variant));
    record(s, variant, &request, s->readback, expected);
    if (kind != HALF_MODES || variant->rows.is_incomplete)
        return;
    int *m = &variant->rows.rows[variant->rows.count - 1].place[1];
    *m -= *m >= s->params->n / 2 ? s->params->n : 0;
}

/* It has no tolerance, and its error is the share of words that differ. */
static ob_status check_noise(checker *s, model_variant *variant, const uint32_t *expected)
{
    uint32_t *actual = s->readback;
    OB_TRY(ob_sea_read_noise(sea_of(variant), s->cascade, actual, s->error));
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < 2 * s->samples; i++)
        if (actual[i] != expected[i] && wrong++ == 0)
            first = i;
    const ob_norms norms = {.rms = 1,
                            .rms_error = (double)wrong / (double)(2 * s->samples),
                            .max_error = wrong > 0,
                            .worst = first / 2,
                            .worst_actual = {actual[first]},
                            .worst_expected = {expected[first]},
                            .storage = OB_FORMAT_FP32};
    const check_request request = request_of(s, STAGE_NOISE, "noise", MODES);
    check_rows_add_measured(&variant->rows, &request, &norms);
    return OB_OK;
}

/* Its root is of h0's size, and so has h0's tolerance. Pairs of roots pass as complex numbers,
 * whose worst error is relative to the largest. */
static ob_status check_variance(checker *s)
{
    model_values own;
    OB_TRY(sea_reference_read(s->reference, s->cascade,
                              &sea_case_of(s->current)->fields[SEA_VARIANCE], &own, s->error));
    double *actual = s->readback, *expected = (double *)s->h0;
    for (size_t i = 0; i < s->samples; i++)
        expected[i] = sqrt(((const double *)own.values)[i]);
    FOR_SEAS (s, variant) {
        OB_TRY(ob_sea_read_variance(sea_of(variant), s->cascade, actual, s->error));
        for (size_t i = 0; i < s->samples; i++)
            actual[i] = sqrt(actual[i]);
        check_request request = {STAGE_H0, "root_variance",
                                 .comparison = {.actual_is_double = true,
                                                .count = s->samples / 2,
                                                .is_complex = true,
                                                .storage = sea_computed_format(run_of(variant))}};
        record(s, variant, &request, actual, expected);
    }
    return OB_OK;
}

static bool is_led(const checker *s, const model_variant *variant)
{
    return s->digests[variant - s->current->variants] == s->digests[s->leader];
}

/* A stage that is read as a half array. */
typedef struct {
    const char *stage;
    array_kind kind;
    bool (*exists)(const ob_sea *sea, ob_field field);
    ob_status (*read)(ob_sea *sea, int cascade, ob_field field, double complex *half,
                      ob_error *error);
    const double complex *(*expect)(ref_frame *frame, ob_field field);
} half_stage;

static const half_stage evolved = {STAGE_EVOLVED, HALF_MODES, ob_sea_has_spectrum,
                                   ob_sea_read_spectrum, ref_frame_spectrum};
static const half_stage after_y = {STAGE_TRANSFORM, HALF_AFTER_Y, ob_sea_has_after_y,
                                   ob_sea_read_after_y, ref_frame_after_y};

static ob_status check_half_stage(checker *s, const half_stage *stage)
{
    for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++) {
        const double complex *expected = NULL;
        FOR_SEAS (s, variant) {
            if (!is_led(s, variant) || !stage->exists(sea_of(variant), field))
                continue;
            expected = expected ? expected : stage->expect(s->frame, field);
            OB_TRY(stage->read(sea_of(variant), s->cascade, field, s->readback, s->error));
            record_unpacked(s, variant, stage->stage, ob_fields[field].name, stage->kind, expected);
        }
    }
    return OB_OK;
}

static ob_status check_field(checker *s, model_variant *variant, const model_field *field,
                             const double *expected)
{
    if (ob_sea_has_spectrum(sea_of(variant), field->id)) {
        OB_TRY(
            ob_sea_read_transformed(sea_of(variant), s->cascade, field->id, s->readback, s->error));
        record_unpacked(s, variant, STAGE_TRANSFORM, field->name, SAMPLES, expected);
    }
    model_values actual;
    OB_TRY(sea_device_read(variant->side, s->cascade, field, &actual, s->error));
    /* The tolerance from h0 is our kernels' promise; a peer is held to the end-to-end one. */
    if (!actual.values || variant->is_peer)
        return OB_OK;
    check_request request = request_of(s, STAGE_FIELDS, field->name, SAMPLES);
    request.comparison.actual_is_double = actual.is_double;
    request.comparison.rest_value = field->rest_value;
    request.comparison.storage = actual.storage;
    request.comparison.forgive_rounding =
        field->id == OB_JACOBIAN || actual.storage == OB_FORMAT_FP16;
    record(s, variant, &request, actual.values, expected);
    return OB_OK;
}

static ob_status check_time(checker *s)
{
    const int64_t ticks = sea_ticks(seconds(s));
    ref_frame_evolve(s->frame, s->params, s->cascade, s->h0, ticks);
    FOR_SEAS (s, variant)
        if (is_led(s, variant) && ob_sea_has_spectra(sea_of(variant)))
            OB_TRY(ob_sea_evolve_poisoned(sea_of(variant), s->cascade, ticks, s->error));
    OB_TRY(check_half_stage(s, &evolved));
    FOR_SEAS (s, variant)
        if (is_led(s, variant))
            OB_TRY(ob_sea_run_poisoned(sea_of(variant), s->cascade, ticks, s->error));
    OB_TRY(check_half_stage(s, &after_y));
    for (int field = 0; field < OB_FIELD_COUNT; field++) {
        const double *expected = ref_frame_field(s->frame, field);
        FOR_SEAS (s, variant)
            if (is_led(s, variant))
                OB_TRY(check_field(s, variant, &s->current->fields[field], expected));
    }
    return OB_OK;
}

static ob_status check_cascade(checker *s)
{
    model_variant *variants = s->current->variants;
    ref_noise(s->params, s->cascade, (uint32_t *)s->h0);
    FOR_SEAS (s, variant)
        if (s->params->waves == OB_WAVES_FFT)
            OB_TRY(check_noise(s, variant, (uint32_t *)s->h0));
    OB_TRY(check_variance(s));
    FOR_SEAS (s, variant) {
        OB_TRY(ob_sea_read_h0(sea_of(variant), s->cascade, s->h0, s->error));
        s->digests[variant - variants] = ob_digest(s->h0, s->samples * sizeof *s->h0);
    }
    /* Variants with the same h0 share the reference's transforms. */
    FOR_SEAS (s, leader) {
        s->leader = (int)(leader - variants);
        bool is_first = true;
        FOR_SEAS (s, other)
            is_first &= other >= leader || !is_led(s, other);
        if (!is_first)
            continue;
        OB_TRY(ob_sea_read_h0(sea_of(leader), s->cascade, s->h0, s->error));
        for (s->time = 0; s->time < model_time_count(s->current); s->time++)
            OB_TRY(check_time(s));
    }
    return OB_OK;
}

ob_status sea_check_stages(model_case *current, void *reference, int cascade, ob_error *error)
{
    const ob_sea_params *params = &sea_case_of(current)->params;
    checker s = {current,
                 params,
                 reference,
                 sea_reference_frame(reference),
                 cascade,
                 error,
                 (size_t)params->n * (size_t)params->n,
                 .time = EVERY_TIME};
    s.h0 = ob_calloc(s.samples, sizeof *s.h0, error);
    s.readback = ob_calloc(half_count(params->n), sizeof(double complex), error);
    s.digests = ob_calloc((size_t)current->variant_count, sizeof *s.digests, error);
    ob_status status = s.h0 && s.readback && s.digests ? check_cascade(&s) : OB_NO_MEMORY;
    model_variant *last = &current->variants[current->variant_count - 1];
    if (status == OB_OK && last->computed_by && last->side)
        status = pipeline_check_stages(current, last, reference, cascade, error);
    free(s.h0);
    free(s.readback);
    free(s.digests);
    return status;
}
