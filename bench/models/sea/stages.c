/* Every stage of the open sea against the reference, a cascade and a field at a time. */
#include "sea/stages.h"
#include "core/memory.h"
#include "models/sea/subject.h"
#include "norms/digest.h"
#include "norms/tolerance.h"
#include "reference/sea/reference.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const verification *job;
    subject *subjects;
    int count;
    ob_error *error;
    size_t samples;
    ref_frame *frame;
    double complex *own_h0, *device_h0;
    void *readback;    /* room for a half array */
    uint64_t *digests; /* [subject][time], of the first run's fields */
    bool *is_active;   /* the subjects that the current reference is for */
    int cascade;
    int time;
} checker;

typedef enum { SAMPLES, MODES, HALF_MODES, HALF_AFTER_Y } array_kind;

static size_t half_count(int n)
{
    return (size_t)n * (size_t)(n / 2 + 1);
}

size_t sea_checks_host_bytes(int n)
{
    return ref_frame_bytes(n) +
           (2 * (size_t)n * (size_t)n + half_count(n)) * sizeof(double complex);
}

static ob_format computed_format(const subject *checked)
{
    return checked->config.run.precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
}

static ob_format stored_format(const subject *checked)
{
    return checked->config.run.storage == OB_STORAGE_FP16 ? OB_FORMAT_FP16
                                                          : computed_format(checked);
}

static int64_t ticks(const checker *s)
{
    return s->time == EVERY_TIME ? 0 : ob_times_tick(s->job->times, s->time);
}

static void locate(check *located, array_kind kind, int n)
{
    const size_t columns = (size_t)(kind == SAMPLES || kind == MODES ? n : n / 2 + 1);
    const int column = (int)(located->norms.worst % columns),
              row = (int)(located->norms.worst / columns);
    located->axes[0] = kind == SAMPLES ? "x" : "n";
    located->axes[1] = kind == SAMPLES || kind == HALF_AFTER_Y ? "y" : "m";
    located->place[0] = kind == MODES ? column - n / 2 : column;
    located->place[1] = kind == MODES                        ? row - n / 2
                        : kind == HALF_MODES && row >= n / 2 ? row - n
                                                             : row;
}

static ob_status record(checker *s, subject *checked, check_stage stage, const char *name,
                        array_kind kind, const ob_comparison *comparison)
{
    const double seconds = (double)ticks(s) / OB_TICKS_PER_SECOND;
    const double phase = ref_omega_max(s->job->params, s->cascade) * seconds;
    const bool includes_spectrum = stage == STAGE_H0 || stage == STAGE_END_TO_END;
    check added = {
        .stage = stage,
        .name = name,
        .cascade = s->cascade,
        .time = s->time,
        .norms = ob_measure(comparison),
        .tolerance = (includes_spectrum ? ob_tolerance_end_to_end : ob_tolerance_from_h0)(
            comparison->storage, seconds, phase),
    };
    locate(&added, kind, s->job->params->n);
    return check_list_add(&checked->checks, &added, s->error);
}

/* For what the device computed and the host unpacked into doubles. */
static ob_status record_unpacked(checker *s, subject *checked, check_stage stage, const char *name,
                                 array_kind kind, const void *actual, const void *expected)
{
    const ob_comparison comparison = {
        .actual = actual,
        .actual_is_double = true,
        .expected = expected,
        .count = kind == SAMPLES || kind == MODES ? s->samples : half_count(s->job->params->n),
        .is_complex = kind != SAMPLES,
        .storage = computed_format(checked),
    };
    return record(s, checked, stage, name, kind, &comparison);
}

/* A check with no tolerance, whose error is the share that differs. */
static check exact_check(const checker *s, check_stage stage, const char *name, double share)
{
    return (check){
        .stage = stage,
        .name = name,
        .cascade = s->cascade,
        .time = s->time,
        .norms = {.rms = 1, .rms_error = share, .max_error = share > 0, .storage = OB_FORMAT_FP32}};
}

static ob_status check_noise(checker *s, subject *checked, const uint32_t *expected)
{
    uint32_t *actual = s->readback;
    OB_TRY(ob_sea_read_noise(checked->sea, s->cascade, actual, s->error));
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < 2 * s->samples; i++)
        if (actual[i] != expected[i] && wrong++ == 0)
            first = i;
    check added = exact_check(s, STAGE_NOISE, "noise", (double)wrong / (double)(2 * s->samples));
    added.norms.worst = first / 2;
    added.norms.worst_actual[0] = actual[first];
    added.norms.worst_expected[0] = expected[first];
    locate(&added, MODES, s->job->params->n);
    return check_list_add(&checked->checks, &added, s->error);
}

static ob_status check_amplitudes(checker *s)
{
    const ob_sea_params *params = s->job->params;
    s->time = EVERY_TIME;
    /* The device's h0 has no use yet, so its array holds the noise and then V. */
    ref_noise(params, s->cascade, (uint32_t *)s->device_h0);
    for (int i = 0; i < s->count; i++)
        if (s->subjects[i].sea && params->waves == OB_WAVES_FFT)
            OB_TRY(check_noise(s, &s->subjects[i], (uint32_t *)s->device_h0));
    OB_TRY(ref_modes(params, s->cascade, (double *)s->device_h0, s->own_h0, s->error));
    for (subject *checked = s->subjects; checked < s->subjects + s->count; checked++) {
        if (!checked->sea)
            continue;
        OB_TRY(ob_sea_read_h0(checked->sea, s->cascade, s->device_h0, s->error));
        OB_TRY(record_unpacked(s, checked, STAGE_H0, "h0", MODES, s->device_h0, s->own_h0));
        checked->h0_digest = ob_digest(s->device_h0, s->samples * sizeof *s->device_h0);
    }
    return OB_OK;
}

/* A stage that is read as a half array. */
typedef struct {
    check_stage stage;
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
        for (int i = 0; i < s->count; i++) {
            subject *checked = &s->subjects[i];
            if (!s->is_active[i] || !stage->exists(checked->sea, field))
                continue;
            expected = expected ? expected : stage->expect(s->frame, field);
            OB_TRY(stage->read(checked->sea, s->cascade, field, s->readback, s->error));
            OB_TRY(record_unpacked(s, checked, stage->stage, ob_fields[field].name, stage->kind,
                                   s->readback, expected));
        }
    }
    return OB_OK;
}

static ob_status check_field(checker *s, int index, check_stage stage, ob_field field,
                             const double *expected)
{
    subject *checked = &s->subjects[index];
    if (stage == STAGE_FIELDS && ob_sea_has_spectrum(checked->sea, field)) {
        OB_TRY(ob_sea_read_transformed(checked->sea, s->cascade, field, s->readback, s->error));
        OB_TRY(record_unpacked(s, checked, STAGE_TRANSFORM, ob_fields[field].name, SAMPLES,
                               s->readback, expected));
    }
    const ob_format storage = stored_format(checked);
    const void *actual = s->readback;
    OB_TRY(storage == OB_FORMAT_FP16
               ? ob_sea_read_field(checked->sea, s->cascade, field, s->readback, s->error)
               : ob_sea_view_field(checked->sea, s->cascade, field, &actual, s->error));
    const ob_comparison comparison = {
        .actual = actual,
        .actual_is_double = storage == OB_FORMAT_FP64,
        .expected = expected,
        .count = s->samples,
        .rest_value = ob_fields[field].rest_value,
        .storage = storage,
        .forgive_rounding =
            field == OB_JACOBIAN || (storage == OB_FORMAT_FP16 && stage == STAGE_FIELDS),
    };
    /* The second run's digests cancel the first's if the bits are the same. */
    const size_t bytes =
        s->samples * (comparison.actual_is_double ? sizeof(double) : sizeof(float));
    s->digests[index * s->job->times->count + s->time] ^=
        ob_digest(actual, bytes) * (2 * field + 1);
    /* The tolerance from h0 is our kernels' promise; a peer is held to the end-to-end one. */
    if (stage == STAGE_FIELDS && checked->config.peer)
        return OB_OK;
    return record(s, checked, stage, ob_fields[field].name, SAMPLES, &comparison);
}

static ob_status check_fields(checker *s, check_stage stage)
{
    for (int field = 0; field < OB_FIELD_COUNT; field++) {
        const double *expected = ref_frame_field(s->frame, field);
        for (int i = 0; i < s->count; i++)
            if (s->is_active[i] && ob_sea_has_field(s->subjects[i].sea, field))
                OB_TRY(check_field(s, i, stage, field, expected));
    }
    return OB_OK;
}

static ob_status run_frames(checker *s)
{
    for (int i = 0; i < s->count; i++)
        if (s->is_active[i])
            OB_TRY(ob_sea_run_poisoned(s->subjects[i].sea, s->cascade, ticks(s), s->error));
    return OB_OK;
}

static ob_status check_stages(checker *s)
{
    ref_frame_evolve(s->frame, s->job->params, s->cascade, s->device_h0, ticks(s));
    for (int i = 0; i < s->count; i++)
        if (s->is_active[i] && ob_sea_has_spectrum(s->subjects[i].sea, OB_HEIGHT))
            OB_TRY(ob_sea_evolve_poisoned(s->subjects[i].sea, s->cascade, ticks(s), s->error));
    OB_TRY(check_half_stage(s, &evolved));
    OB_TRY(run_frames(s));
    OB_TRY(check_half_stage(s, &after_y));
    return check_fields(s, STAGE_FIELDS);
}

static ob_status check_end_to_end(checker *s)
{
    ref_frame_evolve(s->frame, s->job->params, s->cascade, s->own_h0, ticks(s));
    OB_TRY(run_frames(s));
    OB_TRY(check_fields(s, STAGE_END_TO_END));
    for (int i = 0; i < s->count; i++) {
        uint64_t *difference = &s->digests[i * s->job->times->count + s->time];
        const check added = exact_check(s, STAGE_RERUN, "frame", *difference != 0);
        if (s->is_active[i])
            OB_TRY(check_list_add(&s->subjects[i].checks, &added, s->error));
        *difference = 0;
    }
    return OB_OK;
}

/* Makes active the subjects with the same h0 as this one, unless an earlier one led them. */
static bool lead(checker *s, int leader)
{
    for (int i = 0; i < s->count; i++) {
        s->is_active[i] =
            s->subjects[i].sea && s->subjects[i].h0_digest == s->subjects[leader].h0_digest;
        if (s->is_active[i] && i < leader)
            return false;
    }
    return s->is_active[leader];
}

static ob_status for_each_time(checker *s, ob_status (*check_time)(checker *), int pass)
{
    const verification *job = s->job;
    const long times = job->times->count;
    for (s->time = 0; s->time < times; s->time++) {
        if (job->progress)
            job->progress(job->context, (2L * s->cascade + pass) * times + s->time,
                          2 * times * job->params->cascades);
        OB_TRY(check_time(s));
    }
    return OB_OK;
}

static ob_status check_cascade(checker *s)
{
    OB_TRY(check_amplitudes(s));
    for (int leader = 0; leader < s->count; leader++) {
        if (!lead(s, leader))
            continue;
        OB_TRY(ob_sea_read_h0(s->subjects[leader].sea, s->cascade, s->device_h0, s->error));
        OB_TRY(for_each_time(s, check_stages, 0));
    }
    for (int i = 0; i < s->count; i++)
        s->is_active[i] = s->subjects[i].sea != NULL;
    return for_each_time(s, check_end_to_end, 1);
}

static ob_status count_dispatches(checker *s, subject *counted)
{
    const long before = s->job->device->dispatches;
    OB_TRY(ob_sea_enqueue_frame(counted->sea, 0, s->error));
    counted->dispatches = s->job->device->dispatches - before;
    return ob_sea_finish(counted->sea, s->error);
}

static ob_status run(checker *s)
{
    const int n = s->job->params->n;
    OB_TRY(ref_frame_create(n, &s->frame, s->error));
    OB_TRY(OB_ALLOCATE(s->own_h0, s->samples, s->error));
    OB_TRY(OB_ALLOCATE(s->device_h0, s->samples, s->error));
    OB_TRY(OB_ALLOCATE(s->digests, s->count * s->job->times->count, s->error));
    OB_TRY(OB_ALLOCATE(s->is_active, s->count, s->error));
    s->readback = ob_calloc(half_count(n), sizeof(double complex), s->error);
    OB_TRY(OB_NO_MEMORY_UNLESS(s->readback));
    for (s->cascade = 0; s->cascade < s->job->params->cascades; s->cascade++)
        OB_TRY(check_cascade(s));
    for (int i = 0; i < s->count; i++) {
        check_list_judge(&s->subjects[i].checks);
        if (s->subjects[i].sea)
            OB_TRY(count_dispatches(s, &s->subjects[i]));
    }
    return OB_OK;
}

ob_status sea_checks_run(const verification *job, subject *subjects, int count, ob_error *error)
{
    const size_t n = (size_t)job->params->n;
    checker s = {
        .job = job, .subjects = subjects, .count = count, .error = error, .samples = n * n};
    const ob_status status = run(&s);
    ref_frame_destroy(&s.frame);
    free(s.own_h0);
    free(s.device_h0);
    free(s.readback);
    free(s.digests);
    free(s.is_active);
    return status;
}
