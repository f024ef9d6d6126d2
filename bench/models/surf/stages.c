/* One step of the surf, a stage at a time. */
#include "core/memory.h"
#include "models/surf/model.h"

#include <stdlib.h>
#include <string.h>

#define MOST_JUMPS 0.01

enum { BED, DEPTH, DISCHARGE_X, DISCHARGE_Y, WATER_PLANES };

static size_t size_of(const surf_checker *checker, ob_surf_field field)
{
    return ob_surf_extent_size(&checker->reference.params, ob_surf_fields[field].extent);
}

static void copy_field(const surf_checker *checker, ob_surf_field field, double *to,
                       const double *from)
{
    memcpy(to, from, size_of(checker, field) * sizeof *to);
}

static double *water_plane(const surf_checker *checker, int plane)
{
    return checker->water + plane * size_of(checker, OB_SURF_DROP);
}

ob_status surf_checker_adopt(surf_checker *checker, ob_error *error)
{
    ref_surf *reference = &checker->reference;
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        double *stale = reference->old[field];
        reference->old[field] = reference->now[field];
        reference->now[field] = stale;
        OB_TRY(ob_surf_read(checker->surf, field, stale, error));
    }
    return OB_OK;
}

ob_status surf_checker_open(surf_checker *checker, const double *bed, ob_error *error)
{
    const ob_surf_params *params = ob_surf_get_view(checker->surf).params;
    const size_t cells = ob_surf_extent_size(params, OB_SURF_PER_CELL);
    checker->format =
        ob_shore_get_config(checker->shore)->precision == OB_FP64 ? OB_FORMAT_FP64 : OB_FORMAT_FP32;
    const size_t reals = WATER_PLANES * cells + 4 * ob_surf_value_count(params);
    OB_TRY(ob_host_require(reals * sizeof(double), error));

    OB_TRY(ref_surf_init(&checker->reference, params, error));
    OB_TRY(OB_ALLOCATE(checker->water, WATER_PLANES * cells, error));
    for (size_t cell = 0; cell < cells; cell++)
        checker->water[cell] = checker->format == OB_FORMAT_FP64 ? bed[cell] : (float)bed[cell];
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        OB_TRY(OB_ALLOCATE(checker->actual[field], size_of(checker, field), error));
        OB_TRY(OB_ALLOCATE(checker->expected[field], size_of(checker, field), error));
    }
    return OB_OK;
}

void surf_checker_close(surf_checker *checker)
{
    ref_surf_release(&checker->reference);
    free(checker->water);
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        free(checker->actual[field]);
        free(checker->expected[field]);
    }
    *checker = (surf_checker){0};
}

/* Leaves the stage's fields in the reference's `now`. */
static void run_stage(surf_checker *checker, ob_surf_stage stage, const double *depth)
{
    const ref_surf_water water = {water_plane(checker, BED), depth,
                                  water_plane(checker, DISCHARGE_X),
                                  water_plane(checker, DISCHARGE_Y)};
    ref_surf_stage(&checker->reference, stage, &water, ob_surf_last_step(checker->surf));
}

static bool has_thresholds(ob_surf_stage stage)
{
    return stage == OB_SURF_STAGE_TRACK || stage == OB_SURF_STAGE_PHASE ||
           stage == OB_SURF_STAGE_BUBBLES;
}

/* Replaces an input of the reference by a copy that is larger by that share; returns the input. */
static double *nudge_input(surf_checker *checker, ob_surf_field field, double share)
{
    double *input = checker->reference.now[field], *copy = checker->expected[field];
    for (size_t i = 0; i < size_of(checker, field); i++)
        copy[i] = input[i] == 1 || input[i] == OB_SURF_NEVER ? input[i] : input[i] * (1 + share);
    checker->reference.now[field] = copy;
    return input;
}

/* Runs a stage with what it tests against thresholds moved by `error`, which is about one rounding
 * of an input. What the stage has worked out for itself may be a hundred of those off. */
static void run_nudged(surf_checker *checker, ob_surf_stage stage, double error)
{
    ref_surf *reference = &checker->reference;
    const ob_surf_params params = reference->params;
    const double *depth = water_plane(checker, DEPTH);
    if (stage == OB_SURF_STAGE_TRACK) {
        reference->params.least_drop *= 1 + 100 * error;
        reference->params.breaking_ratio *= 1 + 100 * error;
        run_stage(checker, stage, depth);
        reference->params = params;
    } else if (stage == OB_SURF_STAGE_PHASE) {
        double *elapsed = nudge_input(checker, OB_SURF_FRONT_ELAPSED, 10 * error);
        run_stage(checker, stage, depth);
        reference->now[OB_SURF_FRONT_ELAPSED] = elapsed;
    } else {
        double *phase = nudge_input(checker, OB_SURF_FRONT_PHASE, error);
        double *last_phase = nudge_input(checker, OB_SURF_FRONT_LAST_PHASE, error);
        double *deeper = checker->expected[OB_SURF_DROP];
        for (size_t cell = 0; cell < size_of(checker, OB_SURF_DROP); cell++)
            deeper[cell] = depth[cell] + 100 * error;
        run_stage(checker, stage, deeper);
        reference->now[OB_SURF_FRONT_PHASE] = phase;
        reference->now[OB_SURF_FRONT_LAST_PHASE] = last_phase;
    }
}

/* Where a nudge makes the reference jump, rounding decides, and either answer is right. */
static void accept_jumps(surf_checker *checker, ob_surf_field field)
{
    const ob_tolerance tolerance =
        surf_stage_tolerance(&checker->reference.params, field, checker->format);
    const double *nudged = checker->reference.now[field], *actual = checker->actual[field];
    double *expected = checker->expected[field];
    for (size_t i = 0; i < size_of(checker, field); i++)
        if (fabs(nudged[i] - expected[i]) > tolerance.max_over_rms * tolerance.rms_floor &&
            fabs(nudged[i] - actual[i]) < fabs(expected[i] - actual[i])) {
            expected[i] = nudged[i];
            checker->jumps[field]++;
        }
}

static void measure(surf_checker *checker, ob_surf_field field)
{
    const ob_surf_params *params = &checker->reference.params;
    const size_t count = size_of(checker, field);
    double *actual = checker->actual[field], *expected = checker->expected[field];
    for (size_t i = 0; i < count; i++) {
        if (field == OB_SURF_ROTATION) {
            actual[i] *= fabs(actual[i]);
            expected[i] *= fabs(expected[i]);
        }
        /* Infinite times that agree must not set the scale for the finite ones. */
        if (actual[i] == OB_SURF_NEVER && expected[i] == OB_SURF_NEVER)
            actual[i] = expected[i] = 0;
    }
    const ob_surf_field_info *info = &ob_surf_fields[field];
    const check_request request = {
        checker->stage ? checker->stage : ob_surf_stage_names[info->stage],
        info->info.name,
        {actual, true, expected, count, .storage = checker->format},
        surf_stage_tolerance(params, field, checker->format),
        info->extent == OB_SURF_PER_CELL ? params->nx : (int)count / params->lanes,
        .excused = {has_thresholds(info->stage) ? "jumps" : NULL, checker->jumps[field],
                    MOST_JUMPS}};
    check_rows_keep_worst(checker->rows, &request);
    checker->jumps[field] = 0;
}

#define FOR_FIELDS_OF(stage, field)                                                                \
    for (ob_surf_field field = 0; (field) < OB_SURF_FIELD_COUNT; (field)++)                        \
        if (ob_surf_fields[field].stage == (stage))

static void compare_stage(surf_checker *checker, ob_surf_stage stage)
{
    double *const *now = checker->reference.now;
    FOR_FIELDS_OF(stage, field)
    copy_field(checker, field, checker->actual[field], now[field]);
    run_stage(checker, stage, water_plane(checker, DEPTH));
    FOR_FIELDS_OF(stage, field)
    copy_field(checker, field, checker->expected[field], now[field]);

    for (int sign = -1; has_thresholds(stage) && sign <= 1; sign += 2) {
        run_nudged(checker, stage, sign * (checker->format == OB_FORMAT_FP64 ? 1e-15 : 1e-7));
        FOR_FIELDS_OF(stage, field)
        accept_jumps(checker, field);
    }
    FOR_FIELDS_OF(stage, field)
    {
        copy_field(checker, field, now[field], checker->actual[field]);
        measure(checker, field);
    }
}

ob_status surf_checker_compare(surf_checker *checker, ob_error *error)
{
    for (int plane = DEPTH; plane < WATER_PLANES; plane++)
        OB_TRY(ob_shore_read(checker->shore, OB_SHORE_PARENT, OB_SHORE_DEPTH + plane - DEPTH,
                             water_plane(checker, plane), error));
    OB_TRY(surf_checker_adopt(checker, error));
    for (int stage = 0; stage < OB_SURF_STAGE_COUNT; stage++)
        compare_stage(checker, stage);
    return OB_OK;
}
