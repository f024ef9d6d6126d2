/* A flume or a basin for the dispersive benchmarks. It is laid out by the code behind --dispersive,
 * so it has that option's zones, sweeps and thresholds and no settings of its own. */
#pragma once

#include "models/shore/benchmarks/figures.h"
#include "models/shore/scene.h"

typedef struct {
    double (*bed)(double x, double y);
    double west, east, half_width; /* m; no width is one row */
    double depth;                  /* of a level bed, where `bed` is NULL */
    double cell, manning;
    bool has_sponge;         /* in the east; else there is a wall, as along the sides */
    const shore_wave *waves; /* from the west, the strongest first */
    size_t wave_count;
    double (*level)(double x); /* at time 0, or NULL for still water */
    double hs_from;            /* s; 0 keeps no maps */
} flume_plan;

typedef struct {
    const shore_backend *backend;
    shore_scene scene;
    void *solver;
    double *values; /* of the field that was last read */
} flume;

/* Close also follows a failure. */
ob_status flume_open(flume *opened, const shore_examination *exam, const flume_plan *plan,
                     ob_error *error);
void flume_close(flume *ending);

/* Advances to `time` and reads a field. */
ob_status flume_look(flume *running, double time, ob_shore_field field, ob_error *error);

/* Of values on its cells, such as those just read; bilinear, and NaN outside. */
double flume_value_at(const flume *running, const double *values, double x, double y);

static inline size_t flume_cells(const flume *running)
{
    return shore_cell_count(&running->scene.params.grids[OB_SHORE_PARENT]);
}

/* Each cell's wave height from `start` on: the mean over so many periods of the level's range. */
ob_status flume_heights(flume *running, double start, double period, int periods, double *heights,
                        double *mean_levels, ob_error *error);

/* linear.c and laboratory.c. Those that need measurements are skipped without them. */
typedef ob_status flume_benchmark(const shore_examination *exam, shore_figures *found,
                                  ob_error *error);
flume_benchmark shore_measure_phase_speed, shore_measure_shoaling;
flume_benchmark shore_measure_bar, shore_measure_breaker, shore_measure_shoal;
