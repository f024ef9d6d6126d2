/* The stages `surface` and `points`, against the reference started from the device's h0. */
#pragma once

#include "models/sea/hooks.h"
#include "models/sea/surface/reference.h"
#include "sea/surface/points.h"

/* What the checks of one sea at one time share. */
typedef struct {
    const part_check *job;
    surface_reference reference;
    int time;           /* an index into the job's times */
    ob_sea *derivative; /* of the job's sea, if the queries give velocities */
} surface_checker;

/* Calls `check_all` once for each interpolation, with the reference made for it. */
typedef ob_status surface_visit(surface_checker *checker, void *context, ob_error *error);
ob_status surface_checker_visit(const part_check *job, surface_visit *check_all, void *context,
                                ob_error *error);

/* One field's samples, which lie in rows of `columns`. */
typedef struct {
    sea_part part;
    ob_surface_field field;
    const char *name; /* if it is not the field's */
    double *actual;   /* spoiled by recording */
    const double *expected;
    const double *weights; /* of each error, below 1 where a sample is ill-conditioned; or NULL */
    int count, columns;
    double phase, floor; /* added to the tolerance's own */
    const ob_foam_params *foam;
} surface_samples;

void surface_checker_record(surface_checker *checker, const surface_samples *samples);

/* Turns `count` values as the checked sea's kernels wrote them into doubles, where they lie. */
void surface_checker_widen(const surface_checker *checker, double *values, size_t count);

/* Runs the queries at the checker's time. Compares an even selection of a few thousand, and fails
 * any that is not finite. The results are poisoned first. */
ob_status point_checks_compare(surface_checker *checker, ob_points *points, const double *positions,
                               int count, ob_error *error);
