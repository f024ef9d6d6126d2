#include "models/sea/surface/checks.h"
#include "norms/tolerance.h"
#include "reference/sea/reference.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

ob_status surface_checker_visit(const verification *job, subject *checked, surface_visit *check_all,
                                void *context, ob_error *error)
{
    for (ob_interpolation kind = 0; ob_interpolation_names[kind]; kind++) {
        surface_checker checker = {.job = job, .checked = checked};
        ob_status status =
            surface_reference_create(job->params, checked->sea, kind, &checker.reference, error);
        if (status == OB_OK)
            status = check_all(&checker, context, error);
        surface_reference_destroy(&checker.reference);
        OB_TRY(status);
    }
    return OB_OK;
}

static ob_format computed_format(const surface_checker *checker)
{
    return checker->checked->config.run.precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
}

void surface_checker_widen(const surface_checker *checker, double *values, size_t count)
{
    for (size_t i = count; computed_format(checker) == OB_FORMAT_FP32 && i-- > 0;) {
        float narrow = 0;
        memcpy(&narrow, (const char *)values + i * sizeof narrow, sizeof narrow);
        values[i] = narrow;
    }
}

/* A check borrows its name, so these last for ever. */
static const char *name_of(ob_surface_field field, ob_interpolation interpolation)
{
    static char bilinear[OB_SURFACE_FIELD_COUNT][32];
    if (interpolation != OB_BILINEAR)
        return ob_surface_fields[field].name;
    snprintf(bilinear[field], sizeof bilinear[field], "%s_%s", ob_surface_fields[field].name,
             ob_interpolation_names[interpolation]);
    return bilinear[field];
}

static ob_tolerance tolerance_of(const surface_checker *checker, const surface_samples *samples)
{
    const ob_sea_params *params = checker->job->params;
    const double seconds = ob_times_seconds(checker->job->times, checker->time);
    const double phase =
        ref_omega_max(params, params->cascades - 1) * fabs(seconds) + samples->phase;
    /* The reference's maps are not rounded to fp16. */
    const ob_tolerance of_maps =
        checker->checked->config.run.storage == OB_STORAGE_FP16
            ? ob_tolerance_end_to_end(OB_FORMAT_FP16, seconds, phase)
            : ob_tolerance_from_h0(computed_format(checker), seconds, phase);
    ob_tolerance tolerance =
        ob_surface_tolerance(of_maps, &checker->reference.sizes, samples->field, samples->foam);
    tolerance.rms_floor = hypot(tolerance.rms_floor, samples->floor);
    return tolerance;
}

ob_status surface_checker_record(surface_checker *checker, const surface_samples *samples,
                                 ob_error *error)
{
    for (int i = 0; samples->weights && i < samples->count; i++)
        if (samples->weights[i] < 1)
            samples->actual[i] -=
                (1 - samples->weights[i]) * (samples->actual[i] - samples->expected[i]);
    const double rest_value = ob_surface_fields[samples->field].rest_value;
    check added = {
        .stage = samples->stage,
        .name = name_of(samples->field, checker->reference.interpolation),
        .cascade = ALL_CASCADES,
        .time = checker->time,
        .norms = ob_measure(&(ob_comparison){
            .actual = samples->actual,
            .actual_is_double = true,
            .expected = samples->expected,
            .count = (size_t)samples->count,
            .rest_value = rest_value,
            .storage = computed_format(checker),
            .forgive_rounding = rest_value != 0,
        }),
        .tolerance = tolerance_of(checker, samples),
        .axes = {"column", "row"},
    };
    added.place[0] = (int)added.norms.worst % samples->columns;
    added.place[1] = (int)added.norms.worst / samples->columns;
    return check_list_add(&checker->checked->checks, &added, error);
}
