#include "models/sea/surface/checks.h"
#include "norms/tolerance.h"
#include "reference/sea/reference.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The share of samples that may pass only because they lie at a fold. */
#define MOST_EXCUSED 0.02

ob_status surface_checker_visit(const part_check *job, surface_visit *check_all, void *context,
                                ob_error *error)
{
    for (ob_interpolation kind = 0; ob_interpolation_names[kind]; kind++) {
        if (job->used && job->used->interpolation != kind)
            continue;
        surface_checker checker = {.job = job};
        ob_status status =
            surface_reference_create(job->params, job->sea, kind, &checker.reference, error);
        if (status == OB_OK)
            status = check_all(&checker, context, error);
        surface_reference_destroy(&checker.reference);
        OB_TRY(status);
    }
    return OB_OK;
}

static ob_format computed_format(const surface_checker *checker)
{
    return sea_computed_format(&checker->job->run);
}

void surface_checker_widen(const surface_checker *checker, double *values, size_t count)
{
    for (size_t i = count; computed_format(checker) == OB_FORMAT_FP32 && i-- > 0;) {
        float narrow = 0;
        memcpy(&narrow, (const char *)values + i * sizeof narrow, sizeof narrow);
        values[i] = narrow;
    }
}

static ob_tolerance tolerance_of(const surface_checker *checker, const surface_samples *samples)
{
    const ob_sea_params *params = checker->job->params;
    const double seconds = ob_times_seconds(checker->job->times, checker->time);
    const double phase =
        ref_omega_max(params, params->cascades - 1) * fabs(seconds) + samples->phase;
    /* The reference's maps are not rounded to fp16. */
    const ob_tolerance of_maps =
        checker->job->run.storage == OB_STORAGE_FP16
            ? ob_tolerance_end_to_end(OB_FORMAT_FP16, seconds, phase)
            : ob_tolerance_from_h0(computed_format(checker), seconds, phase);
    ob_tolerance tolerance =
        ob_surface_tolerance(of_maps, &checker->reference.sizes, samples->field, samples->foam);
    tolerance.rms_floor = hypot(tolerance.rms_floor, samples->floor);
    return tolerance;
}

void surface_checker_record(surface_checker *checker, const surface_samples *samples)
{
    const ob_field_info *info = &ob_surface_fields[samples->field];
    const ob_interpolation interpolation = checker->reference.interpolation;
    char name[ROW_NAME_SIZE];
    snprintf(name, sizeof name, interpolation == OB_BILINEAR ? "%s_%s" : "%s",
             samples->name ? samples->name : info->name, ob_interpolation_names[interpolation]);
    check_request request = {sea_part_names[samples->part],
                             name,
                             {samples->actual, true, samples->expected, (size_t)samples->count,
                              .rest_value = info->rest_value, .storage = computed_format(checker),
                              .forgive_rounding = info->rest_value != 0},
                             tolerance_of(checker, samples),
                             samples->columns,
                             .axes = {"column", "row"}};
    if (samples->weights) {
        request.excused = (check_excuses){"folds", .most = MOST_EXCUSED};
        const double allowed = check_request_allowance(&request);
        for (int i = 0; i < samples->count; i++) {
            const double miss = samples->actual[i] - samples->expected[i];
            request.excused.count +=
                fabs(miss) > allowed && samples->weights[i] * fabs(miss) <= allowed;
            if (samples->weights[i] < 1)
                samples->actual[i] -= (1 - samples->weights[i]) * miss;
        }
    }
    checker->job->rows->time = checker->time;
    check_rows_add(checker->job->rows, &request);
}
