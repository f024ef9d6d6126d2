/* Interpolated point queries on the device: docs/models/surface.md. */
#pragma once

#include "cl/buffer.h"
#include "params/surface.h"
#include "sea/sea.h"

typedef struct ob_points ob_points;

typedef struct {
    int count; /* 1 to OB_MAX_POINTS */
    ob_interpolation interpolation;
    int iterations; /* usually OB_QUERY_ITERATIONS */
} ob_points_config;

/* Borrows the sea, which must outlive the queries and keep its tiles. OB_TOO_LARGE if they cannot
 * fit. */
ob_status ob_points_create(ob_sea *sea, const ob_points_config *config, ob_points **points,
                           ob_error *error);
void ob_points_destroy(ob_points **points);

/* Changes the count, without waiting or compiling. With the sea's `derivative`, which is borrowed
 * and must be kept at the sea's time, the queries give velocities too; else it is NULL. After a
 * failure, destroy the queries. */
ob_status ob_points_reshape(ob_points *points, size_t count, ob_sea *derivative, ob_error *error);

/* `positions` is [count][2], east and north in m. They stay doubles on the device, which needs no
 * fp64 to reduce them. Fills the results with NaN. */
ob_status ob_points_set_positions(ob_points *points, const double *positions, ob_error *error);

/* Queues the queries, and the pass that rearranges the sea's latest frame for them. */
ob_status ob_points_enqueue(ob_points *points, ob_error *error);

/* Waits, and copies one field of every query: doubles from fp64 kernels, else floats. */
ob_status ob_points_read(ob_points *points, ob_query_field field, void *values, ob_error *error);

/* All three steps for finite positions, without waiting. Both arrays are in use until `*done`,
 * which the caller releases. `results` is [field][count]. */
ob_status ob_points_submit(ob_points *points, const double *positions, void *results,
                           cl_event *done, ob_error *error);
