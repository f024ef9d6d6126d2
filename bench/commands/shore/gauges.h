/* The gauges of a run: their places, their rows in the CSV and the file, and their extremes. */
#pragma once

#include "harness/file.h"
#include "io/hdf5/reader.h"
#include "models/shore/sides.h"

/* The level, and the velocities along x and y. */
enum { SHORE_GAUGE_QUANTITIES = 3 };

typedef struct {
    double x, y;
    ob_shore_grid_id grid;                  /* the finest that covers it */
    char names[SHORE_GAUGE_QUANTITIES][32]; /* of its columns */
    double lowest, highest, highest_at, greatest_speed;
} shore_gauge;

/* Start from a zeroed one, and destroy it after a failure too. */
typedef struct {
    int count;
    shore_gauge *all;
    double *points;   /* x and y of each */
    double *readings; /* the latest, [quantity][gauge] */
    double *scratch;  /* room for as many */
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

/* Set the readings from the device, or from an earlier run. Its file may lack the velocities, which
 * are then NaN. */
ob_status shore_gauges_read(shore_gauges *gauges, model_file *file, ob_error *error);
ob_status shore_gauges_recall(shore_gauges *gauges, const ob_h5_reader *file, size_t sample,
                              ob_error *error);

/* Adds the readings to the extremes, the open table and the file, if that has a writer. */
ob_status shore_gauges_record(shore_gauges *gauges, model_file *file, size_t sample, double time,
                              ob_error *error);

void shore_gauges_summarise(const shore_gauges *gauges, cli_report *report);
