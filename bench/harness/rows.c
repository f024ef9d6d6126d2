#include "harness/rows.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int stage_index(check_rows *rows, const char *name)
{
    int stage = 0;
    while (stage < rows->stage_count && strcmp(rows->stages[stage], name) != 0)
        stage++;
    if (stage == rows->stage_count && stage < MAX_STAGES)
        rows->stages[rows->stage_count++] = name;
    return stage;
}

check_rows check_rows_create(const char *const *stages)
{
    check_rows rows = {.cascade = NO_CASCADE, .time = EVERY_TIME};
    for (; stages && *stages; stages++)
        stage_index(&rows, *stages);
    return rows;
}

void check_rows_clear(check_rows *rows)
{
    free(rows->rows);
    *rows = check_rows_create(NULL);
}

static bool excuses_too_many(const check_row *row)
{
    return (double)row->excused.count > row->excused.most * (double)row->samples;
}

static void judge(check_row *row, double overall_rms)
{
    row->verdict = ob_judge(&row->norms, &row->tolerance, overall_rms);
    row->verdict.pass &= !excuses_too_many(row);
}

static check_row row_of(check_rows *rows, const check_request *request, const ob_norms *norms)
{
    check_row row = {.stage = stage_index(rows, request->stage),
                     .cascade = rows->cascade,
                     .time = rows->time,
                     .order = rows->count,
                     .samples = request->comparison.count,
                     .norms = *norms,
                     .tolerance = request->tolerance,
                     .excused = request->excused};
    snprintf(row.name, sizeof row.name, "%s", request->name);
    if (request->width > 0) {
        row.axes[0] = request->axes[0] ? request->axes[0] : "x";
        row.axes[1] = request->axes[1] ? request->axes[1] : "y";
        row.place[0] = (int)(norms->worst % (size_t)request->width) + request->origin[0];
        row.place[1] = (int)(norms->worst / (size_t)request->width) + request->origin[1];
    }
    judge(&row, 0);
    return row;
}

static void append(check_rows *rows, const check_row *row)
{
    if (rows->count == rows->capacity) {
        const size_t capacity = 2 * rows->capacity + 64;
        check_row *grown = realloc(rows->rows, capacity * sizeof *grown);
        if (grown) {
            rows->rows = grown;
            rows->capacity = capacity;
        }
    }
    if (rows->count < rows->capacity && row->stage < MAX_STAGES)
        rows->rows[rows->count++] = *row;
    else
        rows->is_incomplete = true;
}

void check_rows_add_measured(check_rows *rows, const check_request *request, const ob_norms *norms)
{
    const check_row row = row_of(rows, request, norms);
    append(rows, &row);
}

void check_rows_add(check_rows *rows, const check_request *request)
{
    const ob_norms norms = ob_measure(&request->comparison);
    check_rows_add_measured(rows, request, &norms);
}

double check_request_allowance(const check_request *request)
{
    return request->tolerance.max_over_rms *
           fmax(ob_measure(&request->comparison).rms, request->tolerance.rms_floor);
}

/* The error as a multiple of what is allowed. */
static double severity(const check_row *row)
{
    const ob_verdict *verdict = &row->verdict;
    if (isnan(verdict->rel_l2))
        return INFINITY;
    if (verdict->rel_l2 == 0)
        return 0;
    return fmax(verdict->rel_l2 / row->tolerance.rel_l2,
                verdict->max_over_rms / row->tolerance.max_over_rms);
}

static bool is_same_quantity(const check_row *a, const check_row *b)
{
    return a->time == b->time && a->stage == b->stage && strcmp(a->name, b->name) == 0;
}

void check_rows_keep_worst(check_rows *rows, const check_request *request)
{
    const ob_norms norms = ob_measure(&request->comparison);
    const check_row next = row_of(rows, request, &norms);
    for (size_t i = 0; i < rows->count; i++) {
        check_row *kept = &rows->rows[i];
        if (!is_same_quantity(kept, &next) || kept->cascade != next.cascade)
            continue;
        const check_row before = *kept;
        /* Of two steps without error, the one with something to compare says more. */
        if (severity(&next) > severity(kept) ||
            (severity(&next) == severity(kept) && next.norms.rms > kept->norms.rms))
            *kept = next;
        kept->order = before.order;
        kept->samples = before.samples + next.samples;
        kept->excused = next.excused.reason ? next.excused : before.excused;
        kept->excused.count = before.excused.count + next.excused.count;
        judge(kept, 0);
        return;
    }
    append(rows, &next);
}

void check_rows_add_number(check_rows *rows, const char *stage, const char *name, double actual,
                           double expected, double scale, double limit)
{
    const check_request request = {stage,
                                   name,
                                   {&actual, true, &expected, 1, .storage = OB_FORMAT_FP32},
                                   .tolerance = {.rel_l2 = limit, .max_over_rms = limit}};
    ob_norms norms = ob_measure(&request.comparison);
    norms.rms = scale;
    check_rows_add_measured(rows, &request, &norms);
}

ob_status check_rows_catch_instability(check_rows *rows, const char *stage, ob_status status)
{
    if (status != OB_BAD_INPUT)
        return status;
    check_rows_add_number(rows, stage, "stability", NAN, 0, 1, 0);
    return OB_OK;
}

void check_rows_take(check_rows *rows, check_rows *others)
{
    for (check_row *row = others->rows; row < others->rows + others->count; row++) {
        row->stage = stage_index(rows, others->stages[row->stage]);
        row->order = rows->count;
        append(rows, row);
    }
    rows->is_incomplete |= others->is_incomplete;
    check_rows_clear(others);
}

/* A quantity's cascades come together; other rows stay as they were added. */
static int compare_rows(const void *left, const void *right)
{
    const check_row *a = left, *b = right;
    if (a->time != b->time)
        return a->time - b->time;
    if (a->stage != b->stage)
        return a->stage - b->stage;
    const bool has_cascades = a->cascade != NO_CASCADE && b->cascade != NO_CASCADE;
    if (has_cascades && strcmp(a->name, b->name) != 0)
        return strcmp(a->name, b->name);
    if (a->cascade != b->cascade)
        return a->cascade - b->cascade;
    return (a->order > b->order) - (a->order < b->order);
}

void check_rows_settle(check_rows *rows)
{
    if (rows->count == 0)
        return;
    check_row *all = rows->rows;
    qsort(all, rows->count, sizeof *all, compare_rows);
    for (size_t first = 0, end = 0; first < rows->count; first = end) {
        double squares = 0;
        for (; end < rows->count && is_same_quantity(&all[first], &all[end]); end++)
            squares += all[end].norms.rms * all[end].norms.rms;
        for (size_t i = first; i < end; i++)
            if (all[i].cascade != NO_CASCADE)
                judge(&all[i], sqrt(squares / (double)(end - first)));
    }
}

bool check_row_matches(const check_rows *rows, const check_row *row, check_filter filter)
{
    return (!filter.stage || strcmp(filter.stage, rows->stages[row->stage]) == 0) &&
           (!filter.time || row->time == EVERY_TIME || row->time == *filter.time);
}

static const check_row *find_most(const check_rows *rows, check_filter filter,
                                  bool (*exceeds)(const check_row *, const check_row *))
{
    const check_row *most = NULL;
    for (size_t i = 0; i < rows->count; i++)
        if (check_row_matches(rows, &rows->rows[i], filter) &&
            (!most || exceeds(&rows->rows[i], most)))
            most = &rows->rows[i];
    return most;
}

static bool is_worse(const check_row *a, const check_row *b)
{
    if (a->verdict.pass != b->verdict.pass)
        return b->verdict.pass;
    if (!a->verdict.pass && a->stage != b->stage)
        return a->stage < b->stage;
    return severity(a) > severity(b);
}

const check_row *check_rows_worst(const check_rows *rows, check_filter filter)
{
    return find_most(rows, filter, is_worse);
}

static bool is_larger(const check_row *a, const check_row *b)
{
    return isnan(a->verdict.rel_l2) || a->verdict.rel_l2 > b->verdict.rel_l2;
}

const check_row *check_rows_largest(const check_rows *rows, check_filter filter)
{
    return find_most(rows, filter, is_larger);
}

bool check_rows_pass(const check_rows *rows, check_filter filter)
{
    const check_row *worst = check_rows_worst(rows, filter);
    return !rows->is_incomplete && worst && worst->verdict.pass;
}

bool check_rows_are_zeros(const check_rows *rows, check_filter filter)
{
    for (size_t i = 0; i < rows->count; i++) {
        const check_row *row = &rows->rows[i];
        ob_norms of_zeros = row->norms;
        of_zeros.rms_error = fmax(row->norms.rms - row->norms.forgiven, 0);
        of_zeros.max_error = fmax(row->norms.largest - row->norms.forgiven, 0);
        if (check_row_matches(rows, row, filter) && !ob_judge(&of_zeros, &row->tolerance, 0).pass)
            return false;
    }
    return true;
}

static void format_value(const double value[2], bool is_complex, char text[64])
{
    if (is_complex)
        snprintf(text, 64, "%.9g%+.9gi", value[0], value[1]);
    else
        snprintf(text, 64, "%.10g", value[0]);
}

void check_rows_describe(const check_rows *rows, check_filter filter, char *text, size_t size)
{
    const check_row *row = check_rows_worst(rows, filter);
    if (!row) {
        snprintf(text, size, "stage unknown: nothing was compared");
        return;
    }
    char errors[160] = "not the same bit for bit", sample[256] = "", cascade[32] = "";
    if (isnan(row->verdict.rel_l2))
        snprintf(errors, sizeof errors, "a value is not finite or was never written");
    else if (excuses_too_many(row))
        snprintf(errors, sizeof errors, "%zu of %zu samples were excused as %s (limit %.3g %%)",
                 row->excused.count, row->samples, row->excused.reason, 100 * row->excused.most);
    else if (row->tolerance.rel_l2 > 0)
        snprintf(errors, sizeof errors, "rel_l2 %.2e (limit %.1e), max_over_rms %.2e (limit %.1e)",
                 row->verdict.rel_l2, row->tolerance.rel_l2, row->verdict.max_over_rms,
                 row->tolerance.max_over_rms);
    char actual[64], expected[64];
    format_value(row->norms.worst_actual, row->norms.is_complex, actual);
    format_value(row->norms.worst_expected, row->norms.is_complex, expected);
    if (row->axes[0])
        snprintf(sample, sizeof sample,
                 "; the worst sample, at %s = %d, %s = %d, is %s and should be %s", row->axes[0],
                 row->place[0], row->axes[1], row->place[1], actual, expected);
    if (row->cascade != NO_CASCADE)
        snprintf(cascade, sizeof cascade, " of cascade %d", row->cascade);
    snprintf(text, size, "stage %s, %s%s: %s%s", rows->stages[row->stage], row->name, cascade,
             errors, sample);
}
