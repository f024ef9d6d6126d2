/* The figures by which a shore solver is judged, each with what is required of it. */
#pragma once

#include "models/shore/benchmarks/benchmarks.h"

#include <jansson.h>

typedef enum { FIGURE_AT_MOST, FIGURE_AT_LEAST, FIGURE_SHOWN, FIGURE_SKIPPED } shore_bound;

typedef struct {
    const char *name, *meaning;
    double value;
    shore_bound bound;
    double limit;
} shore_figure;

typedef struct {
    shore_lab_run measured;
    double with_friction, without_friction; /* the solver's R/d */
} shore_lab_result;

enum { SHORE_MAX_FIGURES = 8 };

typedef struct {
    int count, lab_count;
    shore_figure figures[SHORE_MAX_FIGURES];
    shore_lab_result lab[SHORE_MAX_DATA_ROWS];
    json_t *curves; /* an array that the caller gives and keeps, or NULL */
} shore_figures;

typedef struct {
    const shore_backend *backend;
    bool is_double;
    double lake_coarsen;
    const char *data; /* the folder of the measurements, or NULL */
    shore_fault fault;
} shore_examination;

/* Ends in NULL. */
extern const char *const shore_benchmark_names[];

/* Any solver gets the same figures in the same order. */
ob_status shore_figures_measure(const shore_examination *exam, int benchmark, shore_figures *found,
                                ob_error *error);

void shore_figures_add(shore_figures *found, shore_figure figure);

/* A curve compares the solver's values with those that were measured or derived. */
json_t *shore_figures_add_curve(shore_figures *found, const char *name);
void shore_curve_add(json_t *curve, double at, double computed, double expected);

/* NaN never does. */
bool shore_figure_passes(const shore_figure *figure);
