#include "harness/checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const check_stage_names[STAGE_COUNT + 1] = {
    [STAGE_NOISE] = "noise",         [STAGE_H0] = "h0",           [STAGE_EVOLVED] = "evolved",
    [STAGE_TRANSFORM] = "transform", [STAGE_FIELDS] = "fields",   [STAGE_END_TO_END] = "end-to-end",
    [STAGE_RERUN] = "rerun",         [STAGE_SURFACE] = "surface", [STAGE_POINTS] = "points",
    [STAGE_ENSEMBLE] = "ensemble",   [STAGE_PROBE] = "probe",
};

ob_status check_list_add(check_list *list, const check *added, ob_error *error)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 64;
        check *grown = realloc(list->checks, capacity * sizeof *grown);
        if (!grown)
            return OB_FAIL(error, OB_NO_MEMORY,
                           "out of memory for the results: ask for fewer times");
        list->checks = grown;
        list->capacity = capacity;
    }
    list->checks[list->count++] = *added;
    return OB_OK;
}

void check_list_clear(check_list *list)
{
    free(list->checks);
    *list = (check_list){0};
}

static int compare_quantities(const check *a, const check *b)
{
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->stage != b->stage ? (int)a->stage - (int)b->stage : strcmp(a->name, b->name);
}

static int compare_checks(const void *left, const void *right)
{
    const check *a = left, *b = right;
    const int order = compare_quantities(a, b);
    return order ? order : a->cascade - b->cascade;
}

void check_list_judge(check_list *list)
{
    if (list->count == 0)
        return;
    check *checks = list->checks;
    qsort(checks, list->count, sizeof *checks, compare_checks);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        double squares = 0;
        for (; end < list->count && compare_quantities(&checks[first], &checks[end]) == 0; end++)
            squares += checks[end].norms.rms * checks[end].norms.rms;
        for (size_t i = first; i < end; i++)
            checks[i].verdict = ob_judge(&checks[i].norms, &checks[i].tolerance,
                                         sqrt(squares / (double)(end - first)));
    }
}

bool check_matches(const check *candidate, check_filter filter)
{
    return (filter.stage == ANY || filter.stage == (int)candidate->stage) &&
           (filter.time == ANY || candidate->time == EVERY_TIME || candidate->time == filter.time);
}

/* The error as a multiple of what is allowed. */
static double severity(const check *judged)
{
    const ob_verdict *verdict = &judged->verdict;
    if (isnan(verdict->rel_l2))
        return INFINITY;
    if (verdict->rel_l2 == 0)
        return 0;
    return fmax(verdict->rel_l2 / judged->tolerance.rel_l2,
                verdict->max_over_rms / judged->tolerance.max_over_rms);
}

static bool is_worse(const check *a, const check *b)
{
    if (a->verdict.pass != b->verdict.pass)
        return b->verdict.pass;
    if (!a->verdict.pass && a->stage != b->stage)
        return a->stage < b->stage;
    return severity(a) > severity(b);
}

const check *check_list_worst(const check_list *list, check_filter filter)
{
    const check *worst = NULL;
    for (size_t i = 0; i < list->count; i++)
        if (check_matches(&list->checks[i], filter) &&
            (!worst || is_worse(&list->checks[i], worst)))
            worst = &list->checks[i];
    return worst;
}

bool check_list_passes(const check_list *list, check_filter filter)
{
    const check *worst = check_list_worst(list, filter);
    return worst && worst->verdict.pass;
}

static double larger_or_nan(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

ob_verdict check_list_largest(const check_list *list, check_filter filter)
{
    ob_verdict largest = {.pass = check_list_passes(list, filter)};
    for (size_t i = 0; i < list->count; i++) {
        if (!check_matches(&list->checks[i], filter))
            continue;
        const ob_verdict *verdict = &list->checks[i].verdict;
        largest.rel_l2 = larger_or_nan(largest.rel_l2, verdict->rel_l2);
        largest.max_over_rms = larger_or_nan(largest.max_over_rms, verdict->max_over_rms);
        largest.max_ulp = larger_or_nan(largest.max_ulp, verdict->max_ulp);
    }
    return largest;
}

static void format_value(const double value[2], bool is_complex, char text[64])
{
    if (is_complex)
        snprintf(text, 64, "%.9g%+.9gi", value[0], value[1]);
    else
        snprintf(text, 64, "%.10g", value[0]);
}

void check_describe(const check *described, char *text, size_t size)
{
    check_describe_in(check_stage_names[described->stage], described, text, size);
}

void check_describe_in(const char *stage, const check *described, char *text, size_t size)
{
    char errors[128] = "not the same bit for bit", sample[256] = "", actual[64], expected[64];
    if (isnan(described->verdict.rel_l2))
        snprintf(errors, sizeof errors, "a value is not finite or was never written");
    else if (described->tolerance.rel_l2 > 0)
        snprintf(errors, sizeof errors, "rel_l2 %.2e (limit %.1e), max_over_rms %.2e (limit %.1e)",
                 described->verdict.rel_l2, described->tolerance.rel_l2,
                 described->verdict.max_over_rms, described->tolerance.max_over_rms);
    format_value(described->norms.worst_actual, described->norms.is_complex, actual);
    format_value(described->norms.worst_expected, described->norms.is_complex, expected);
    if (described->axes[0])
        snprintf(sample, sizeof sample,
                 "; the worst sample, at %s = %d, %s = %d, is %s and should be %s",
                 described->axes[0], described->place[0], described->axes[1], described->place[1],
                 actual, expected);
    char cascade[32] = "";
    if (described->cascade != ALL_CASCADES)
        snprintf(cascade, sizeof cascade, " of cascade %d", described->cascade);
    snprintf(text, size, "stage %s, %s%s: %s%s", stage, described->name, cascade, errors, sample);
}
