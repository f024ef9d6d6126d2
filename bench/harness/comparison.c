#include "harness/comparison.h"

#include "core/memory.h"
#include "norms/digest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Nearly a day, with bits set in every byte, so that a clock that loses any of them is seen. */
#define LATE_TICKS INT64_C(0x14d5a39cb7)

/* The variants that share the device, and their reference. */
typedef struct {
    model_case *current;
    const model *model;
    model_variant *variants;
    int count;
    void *reference;
    int cascade;
    uint64_t *digests; /* [variant][time][field], of this cascade's first run */
    double *copy;      /* of a field that may be excused, or of a first run's */
    ob_error *error;
} batch;

#define FOR_SIDES(b, variant)                                                                      \
    for (model_variant * (variant) = (b)->variants; (variant) < (b)->variants + (b)->count;        \
         (variant)++)                                                                              \
        if ((variant)->side)

/* Where in a run the sides are compared. */
typedef struct {
    const char *stage;
    model_span span;
    int time; /* an index, or EVERY_TIME */
    double seconds;
} moment;

static const model_side *device_of(const model *own, const model_variant *variant)
{
    return &model_computing(own, variant)->device;
}

static size_t numbers_in(const model_field *field)
{
    return model_field_samples(field) * (field->uses & FIELD_COMPLEX ? 2 : 1);
}

static int row_width(const model_field *field)
{
    return field->columns * (field->layers > 0 ? field->layers : 1);
}

static uint64_t digest_of(const model_field *field, const model_values *read)
{
    return ob_digest(read->values,
                     numbers_in(field) * (read->is_double ? sizeof(double) : sizeof(float)));
}

static uint64_t *digest_at(const batch *b, const model_variant *variant, int time,
                           const model_field *field)
{
    const size_t run = (size_t)(variant - b->variants) * model_time_count(b->current) + time;
    return &b->digests[run * b->current->field_count + (field - b->current->fields)];
}

static void point_rows_at(batch *b, int cascade, int time)
{
    FOR_SIDES (b, variant) {
        variant->rows.cascade = b->current->cascades > 0 ? cascade : NO_CASCADE;
        variant->rows.time = time;
    }
}

static ob_status copy_field(batch *b, const model_field *field, const void *values, bool is_double)
{
    free(b->copy);
    OB_TRY(OB_ALLOCATE(b->copy, numbers_in(field), b->error));
    for (size_t i = 0; i < numbers_in(field); i++)
        b->copy[i] = ob_real_at(values, i, is_double);
    return OB_OK;
}

static ob_status excuse(batch *b, const model_variant *variant, const model_field *field,
                        check_request *request)
{
    ob_comparison *comparison = &request->comparison;
    OB_TRY(copy_field(b, field, comparison->actual, comparison->actual_is_double));
    comparison->actual = b->copy;
    comparison->actual_is_double = true;
    return b->model->excuse(variant->side, b->reference, field, b->copy, comparison->expected,
                            &request->excused, b->error);
}

static ob_status add_row(batch *b, model_variant *variant, const model_field *field,
                         const moment *at, const model_values *actual, const double *expected)
{
    const tolerance_query query = {field,      at->span,    actual->storage,
                                   b->cascade, at->seconds, variant};
    const bool has_own_stage = field->stage && strcmp(at->stage, STAGE_LATE) != 0 &&
                               (at->span != SPAN_INITIAL || !(field->uses & FIELD_AT_TIMES));
    check_request request = {has_own_stage ? field->stage : at->stage,
                             field->name,
                             {actual->values, actual->is_double, expected,
                              model_field_samples(field), field->uses & FIELD_COMPLEX,
                              field->rest_value, actual->storage, field->rest_value != 0},
                             model_computing(b->model, variant)->tolerance(b->current, &query),
                             row_width(field),
                             .axes = {field->place[0], field->place[1]},
                             .origin = {field->origin, field->origin}};
    if (b->model->excuse && at->span != SPAN_INITIAL)
        OB_TRY(excuse(b, variant, field, &request));
    check_rows_add(&variant->rows, &request);
    return OB_OK;
}

static ob_status compare_fields(batch *b, const moment *at)
{
    const unsigned compared = at->span == SPAN_INITIAL ? FIELD_AT_START : FIELD_AT_TIMES;
    const unsigned repeated = at->time == EVERY_TIME ? 0 : FIELD_AT_TIMES | FIELD_IN_RERUN;
    point_rows_at(b, b->cascade, at->time);
    for (int i = 0; i < b->current->field_count; i++) {
        const model_field *field = &b->current->fields[i];
        model_values expected = {0};
        if (field->uses & compared)
            OB_TRY(b->model->reference.read(b->reference, b->cascade, field, &expected, b->error));
        FOR_SIDES (b, variant) {
            model_values actual = {0};
            if (field->uses & (compared | repeated))
                OB_TRY(device_of(b->model, variant)
                           ->read(variant->side, b->cascade, field, &actual, b->error));
            if (actual.values && (field->uses & repeated))
                *digest_at(b, variant, at->time, field) = digest_of(field, &actual);
            if (actual.values && expected.values)
                OB_TRY(add_row(b, variant, field, at, &actual, expected.values));
        }
    }
    return OB_OK;
}

static ob_status advance_and_compare(batch *b, const moment *at)
{
    const model *m = b->model;
    FOR_SIDES (b, variant)
        OB_TRY(
            m->advance_both
                ? m->advance_both(variant->side, b->reference, at->seconds, b->error)
                : device_of(m, variant)->advance(variant->side, b->cascade, at->seconds, b->error));
    if (!m->advance_both)
        OB_TRY(m->reference.advance(b->reference, b->cascade, at->seconds, b->error));
    return compare_fields(b, at);
}

/* A frame is computed as one, so it has one row. */
static ob_status rerun(batch *b, model_variant *variant)
{
    for (int time = 0; time < model_time_count(b->current); time++) {
        point_rows_at(b, b->cascade, time);
        OB_TRY(device_of(b->model, variant)
                   ->advance(variant->side, b->cascade, model_seconds(b->current, time), b->error));
        bool differs = false;
        for (int i = 0; i < b->current->field_count; i++) {
            const model_field *field = &b->current->fields[i];
            model_values read = {0};
            if (field->uses & (FIELD_AT_TIMES | FIELD_IN_RERUN))
                OB_TRY(device_of(b->model, variant)
                           ->read(variant->side, b->cascade, field, &read, b->error));
            differs |=
                read.values && digest_of(field, &read) != *digest_at(b, variant, time, field);
        }
        const ob_norms norms = {
            .rms = 1, .rms_error = differs, .max_error = differs, .storage = OB_FORMAT_FP32};
        check_rows_add_measured(&variant->rows, &(check_request){STAGE_RERUN, .name = "frame"},
                                &norms);
    }
    return OB_OK;
}

static double late_seconds(const model_case *current)
{
    int64_t ticks = LATE_TICKS;
    while (current->latest > 0 && ticks > 0xfff &&
           (double)ticks > current->latest * OB_TICKS_PER_SECOND)
        ticks = ticks / 2 | (LATE_TICKS & 0xff);
    return (double)ticks / OB_TICKS_PER_SECOND;
}

static bool is_thorough(const batch *b)
{
    return b->current->run->purpose != RUN_SELF_TEST;
}

static ob_status compare_cascade(batch *b)
{
    const long times = model_time_count(b->current), cascades = b->current->cascades;
    OB_TRY(compare_fields(b, &(moment){STAGE_INITIAL, SPAN_INITIAL, EVERY_TIME, 0}));
    for (int time = 0; time < times; time++) {
        if (!b->model->steps)
            OB_TRY(model_progress(b->current, "verifying", b->cascade * times + time,
                                  (cascades > 0 ? cascades : 1) * times, b->error));
        OB_TRY(advance_and_compare(b, &(moment){STAGE_END_TO_END, SPAN_END_TO_END, time,
                                                model_seconds(b->current, time)}));
    }
    if (!is_thorough(b))
        return OB_OK;
    point_rows_at(b, b->cascade, EVERY_TIME);
    if (b->model->check_stages)
        OB_TRY(b->model->check_stages(b->current, b->reference, b->cascade, b->error));
    if (b->model->steps)
        return OB_OK;
    FOR_SIDES (b, variant)
        OB_TRY(rerun(b, variant));
    return advance_and_compare(
        b, &(moment){STAGE_LATE, SPAN_END_TO_END, EVERY_TIME, late_seconds(b->current)});
}

static void destroy_side(const model *m, model_variant *variant)
{
    if (variant->side)
        device_of(m, variant)->destroy(variant->side);
    variant->side = NULL;
}

/* A state holds its whole history, so the last one is enough. It has a row for each field. */
static ob_status compare_with_rerun(batch *b, model_variant *variant, void *again)
{
    const model_side *device = &b->model->device;
    for (int time = 0; time < model_time_count(b->current); time++)
        OB_TRY(device->advance(again, b->cascade, model_seconds(b->current, time), b->error));
    point_rows_at(b, b->cascade, model_time_count(b->current) - 1);
    for (int i = 0; i < b->current->field_count; i++) {
        const model_field *field = &b->current->fields[i];
        model_values read = {0};
        if (field->uses & (FIELD_AT_TIMES | FIELD_IN_RERUN))
            OB_TRY(device->read(variant->side, b->cascade, field, &read, b->error));
        if (!read.values)
            continue;
        OB_TRY(copy_field(b, field, read.values, read.is_double));
        OB_TRY(device->read(again, b->cascade, field, &read, b->error));
        check_rows_add(&variant->rows,
                       &(check_request){STAGE_RERUN,
                                        field->name,
                                        {read.values, read.is_double, b->copy, numbers_in(field),
                                         .storage = read.storage},
                                        .width = row_width(field),
                                        .axes = {field->place[0], field->place[1]}});
    }
    return OB_OK;
}

static ob_status rerun_on_new_side(batch *b, model_variant *variant)
{
    void *again = NULL;
    variant->is_rerun = true;
    ob_status status = b->model->device.create(b->current, variant, &again, b->error);
    variant->is_rerun = false;
    if (status == OB_OK)
        status = check_rows_catch_instability(&variant->rows, STAGE_RERUN,
                                              compare_with_rerun(b, variant, again));
    if (again)
        b->model->device.destroy(again);
    return status;
}

static ob_status compare_sides(batch *b)
{
    const model_case *current = b->current;
    OB_TRY(OB_ALLOCATE(
        b->digests, (size_t)b->count * model_time_count(current) * current->field_count, b->error));
    ob_status status = b->model->reference.create(current, NULL, &b->reference, b->error);
    const bool has_started = status == OB_OK;
    const int end = current->cascades > 0 ? current->cascades : 1;
    for (int cascade = current->first_cascade; cascade < end && status == OB_OK; cascade++) {
        b->cascade = cascade;
        status = compare_cascade(b);
    }
    if (b->reference)
        b->model->reference.destroy(b->reference);
    if (!b->model->steps || !has_started)
        return status;
    FOR_SIDES (b, variant) {
        OB_TRY(check_rows_catch_instability(&variant->rows, STAGE_END_TO_END, status));
        if (status == OB_OK && is_thorough(b))
            OB_TRY(rerun_on_new_side(b, variant));
    }
    return OB_OK;
}

static ob_status create_side(const model_case *current, model_variant *variant)
{
    const ob_device *device = current->run->device;
    const double built = device->build_seconds;
    const size_t allocated = device->allocated_bytes;
    const ob_status status = device_of(current->model, variant)
                                 ->create(current, variant, &variant->side, &variant->reason);
    variant->timed.build_seconds += device->build_seconds - built;
    if (status == OB_OK)
        variant->timed.device_bytes = device->allocated_bytes - allocated;
    else
        destroy_side(current->model, variant);
    return status;
}

/* Takes variants until one does not fit beside the others. */
static ob_status fill_batch(batch *b, int most, bool *has_sides)
{
    for (; b->count < most; b->count++) {
        model_variant *next = &b->variants[b->count];
        const ob_status status = b->current->field_count ? create_side(b->current, next) : OB_OK;
        const bool lacks_room = status == OB_TOO_LARGE || status == OB_NO_MEMORY;
        if (lacks_room && *has_sides)
            break;
        next->refusal = status;
        *has_sides |= next->side != NULL;
        if (status != OB_OK && !lacks_room &&
            !(status == OB_DEVICE_FAILED && (next->is_peer || next->may_not_build))) {
            *b->error = next->reason;
            return status;
        }
    }
    return OB_OK;
}

static ob_status check_kernels(batch *b, model_case *current)
{
    point_rows_at(b, NO_CASCADE, EVERY_TIME);
    for (model_variant *variant = b->variants; variant < b->variants + b->count; variant++) {
        if (variant->side && !b->model->steps && is_thorough(b)) {
            timed_job frames = model_timed_job(current, variant);
            OB_TRY(timed_job_count(current->run->device, &frames, &variant->timed, b->error));
        }
        if (current->stand_in)
            destroy_side(b->model, variant);
        check_rows_settle(&variant->rows);
        const model *computing = model_computing(b->model, variant);
        if (variant->refusal == OB_OK && computing->check_kernels && is_thorough(b))
            OB_TRY(computing->check_kernels(current, variant, b->error));
        check_rows_settle(&variant->rows);
    }
    return OB_OK;
}

static ob_status verify_batch(batch *b, model_case *current, int most, batch_visitor *use_batch)
{
    bool has_sides = false;
    OB_TRY(fill_batch(b, most, &has_sides));
    if (has_sides)
        OB_TRY(compare_sides(b));
    OB_TRY(check_kernels(b, current));
    return use_batch ? use_batch(current, b->variants, b->count, b->error) : OB_OK;
}

ob_status model_verify(model_case *current, batch_visitor *use_batch, ob_error *error)
{
    model_case *compared = current->stand_in ? current->stand_in : current;
    compared->model = current->model;
    compared->run = current->run;
    compared->variants = current->variants;
    compared->variant_count = current->variant_count;
    if (model_time_count(compared) > MAX_VERIFIED_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--time gives %d times and at most %d can be verified at once",
                       model_time_count(compared), MAX_VERIFIED_TIMES);
    ob_status status = OB_OK;
    for (int first = 0; first < current->variant_count && status == OB_OK;) {
        batch b = {compared, current->model, current->variants + first, .error = error};
        status = verify_batch(&b, current, current->variant_count - first, use_batch);
        for (int i = 0; i < b.count; i++)
            destroy_side(b.model, &b.variants[i]);
        free(b.digests);
        free(b.copy);
        first += b.count;
    }
    return status;
}

bool model_variant_passes(const model_variant *variant)
{
    return variant->refusal == OB_OK && check_rows_pass(&variant->rows, ALL_ROWS);
}

timed_job model_timed_job(const model_case *current, const model_variant *variant)
{
    const model *computing = model_computing(current->model, variant);
    return (timed_job){computing->timing.enqueue, computing->timing.finish,
                       .context = variant->side};
}
