/* The shore in double precision, written from docs/models/shore.md and dispersion.md. A handle
 * serves one thread at a time. Times are in s and are rounded to the nearest tick; a time or step
 * that these functions return is a whole number of ticks. */
#pragma once

#include "params/shore.h"

typedef struct ref_shore ref_shore;

/* Checks the parameters, copies their arrays and starts at time 0. */
ob_status ref_shore_create(const ob_shore_params *params, ref_shore **created, ob_error *error);
void ref_shore_destroy(ref_shore **handle);

/* The negative control of the tests at rest: a centred bed slope, which does not balance. */
void ref_shore_use_naive_slope(ref_shore *shore);

double ref_shore_time(const ref_shore *shore);

/* Moves the clock and leaves the water as it is. */
void ref_shore_set_time(ref_shore *shore, double time);

/* The step that the Courant limit and max_step allow from the present state. */
double ref_shore_allowed_step(const ref_shore *shore);

/* One step of the parent, with the child's steps, whether or not the limit allows it. An unstable
 * result is OB_BAD_INPUT with the place and time. */
ob_status ref_shore_step(ref_shore *shore, double dt, ob_error *error);

/* Allowed steps up to `time`, the last one shortened to land on it. */
ob_status ref_shore_advance(ref_shore *shore, double time, ob_error *error);

/* Fills the grid's nx * ny values. */
void ref_shore_read(const ref_shore *shore, ob_shore_grid_id grid, ob_shore_field field,
                    double *values);

ob_shore_ledger ref_shore_ledger(const ref_shore *shore, ob_shore_grid_id grid);

/* The level in m at a point. */
double ref_shore_gauge(const ref_shore *shore, ob_shore_grid_id grid, double x, double y);

/* The maximum run-up so far, in m above still water. */
double ref_shore_runup(const ref_shore *shore, ob_shore_grid_id grid);

/* The same from any solver's fields of `count` cells, with `threshold` for the runup_depth. */
double ref_shore_runup_of(const double *bed, const double *max_depth, int count, double threshold);
