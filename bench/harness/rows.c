#include "harness/rows.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int stage_index(check_rows *rows, const char *name)
{
    int stage = 0;
    while (stage < rows->stage_count && strcmp(rows->stages[stage], name) != 0)
        stage++;
    if (stage == rows->stage_count && stage < MAX_ROW_STAGES)
        rows->stages[rows->stage_count++] = name;
    return stage;
}

void check_rows_add_measured(check_rows *rows, const check_row *row, const ob_norms *norms)
{
    const int stage = stage_index(rows, row->stage);
    char *name = strdup(row->name);
    check added = {(check_stage)stage,
                   name,
                   ALL_CASCADES,
                   EVERY_TIME,
                   *norms,
                   row->tolerance,
                   .verdict = ob_judge(norms, &row->tolerance, 0)};
    if (row->width > 0) {
        added.axes[0] = "x";
        added.axes[1] = "y";
        added.place[0] = (int)(norms->worst % (size_t)row->width);
        added.place[1] = (int)(norms->worst / (size_t)row->width);
    }
    ob_error error;
    if (!name || stage == MAX_ROW_STAGES || check_list_add(&rows->list, &added, &error) != OB_OK) {
        rows->is_incomplete = true;
        free(name);
    }
}

void check_rows_add(check_rows *rows, const check_row *row)
{
    const ob_norms norms = ob_measure(&row->comparison);
    check_rows_add_measured(rows, row, &norms);
}

void check_rows_add_number(check_rows *rows, const char *stage, const char *name, double actual,
                           double expected, double scale, double limit)
{
    const check_row row = {stage,
                           name,
                           {&actual, true, &expected, 1, .storage = OB_FORMAT_FP32},
                           .tolerance = {.rel_l2 = limit, .max_over_rms = limit}};
    ob_norms norms = ob_measure(&row.comparison);
    norms.rms = scale;
    check_rows_add_measured(rows, &row, &norms);
}

bool check_rows_pass(const check_rows *rows)
{
    return !rows->is_incomplete && check_list_passes(&rows->list, (check_filter){ANY, ANY});
}

void check_rows_describe(const check_rows *rows, char *text, size_t size)
{
    const check *worst = check_list_worst(&rows->list, (check_filter){ANY, ANY});
    if (worst)
        check_describe_in(rows->stages[worst->stage], worst, text, size);
    else
        snprintf(text, size, "stage unknown: nothing was compared");
}

void check_rows_clear(check_rows *rows)
{
    for (size_t i = 0; i < rows->list.count; i++)
        free((char *)rows->list.checks[i].name);
    check_list_clear(&rows->list);
    *rows = (check_rows){0};
}
