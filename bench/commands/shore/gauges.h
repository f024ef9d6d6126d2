/* The gauges of a run: their places, their rows in the CSV and the file, and their extremes. */
#pragma once

#include "harness/file.h"
#include "models/shore/sides.h"

typedef struct {
    double x, y;
    ob_shore_grid_id grid; /* the finest that covers it */
    char name[24];
    double lowest, highest, highest_at;
} shore_gauge;

/* Start from a zeroed one, and destroy it after a failure too. */
typedef struct {
    int count;
    shore_gauge *all;
    double *points, *levels, *scratch; /* x and y of each; the latest levels; room for as many */
    cli_column *columns;
} shore_gauges;

/* From texts and from a file, which may be NULL. Refuses a gauge outside the grid. */
ob_status shore_gauges_create(const ob_text_list *given, const char *path,
                              const ob_shore_params *params, shore_gauges *gauges, ob_error *error);
void shore_gauges_destroy(shore_gauges *gauges);

/* A new list of [x, y]. */
json_t *shore_gauges_json(const shore_gauges *gauges);

void shore_gauges_lay_out(const shore_gauges *gauges, model_file *file, size_t samples);
ob_status shore_gauges_begin_file(shore_gauges *gauges, model_file *file, ob_error *error);

/* Sets the levels from the device. */
ob_status shore_gauges_read(shore_gauges *gauges, model_file *file, ob_error *error);

/* Adds the levels to the extremes, the open table and the file, if that has a writer. */
ob_status shore_gauges_record(shore_gauges *gauges, model_file *file, size_t sample, double time,
                              ob_error *error);

void shore_gauges_summarise(const shore_gauges *gauges, cli_report *report);
