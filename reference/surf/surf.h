/* The surf in double precision, written from docs/models/surf.md. */
#pragma once

#include "params/surf.h"

/* The shore at the end of a step, as [ny][nx]. */
typedef struct {
    const double *bed, *depth, *discharge_x, *discharge_y;
} ref_surf_water;

/* The arrays are the caller's to read and to fill, so that a stage can start from any input. */
typedef struct {
    ob_surf_params params;
    double *old[OB_SURF_FIELD_COUNT]; /* after the step before */
    double *now[OB_SURF_FIELD_COUNT];
} ref_surf;

/* Checks the parameters and gives every field its empty value. Release after a failure too. */
ob_status ref_surf_init(ref_surf *surf, const ob_surf_params *params, ob_error *error);
void ref_surf_release(ref_surf *surf);

/* When step `number` ends, in s. The first step is 1. */
double ref_surf_time(const ob_surf_params *params, int64_t number);

/* Fills the stage's fields in `now`, from `old` and from the earlier stages' fields in `now`. */
void ref_surf_stage(ref_surf *surf, ob_surf_stage stage, const ref_surf_water *water,
                    int64_t number);

/* Makes `now` the old fields and runs every stage. */
void ref_surf_step(ref_surf *surf, const ref_surf_water *water, int64_t number);
