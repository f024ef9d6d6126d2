/* The ways in which a stage of `verify` steps both solvers and compares them. */
#pragma once

#include "models/shore/sides.h"

/* About 20,000 s, with bits set in every byte, so that a clock that loses any of them is seen. */
#define LATE_TICKS INT64_C(0x4e2b5a39cbb7)
#define TICK (1 / OB_SHORE_TICKS_PER_SECOND)
#define LATE_TIME ((double)LATE_TICKS * TICK)

typedef struct {
    shore_case *staged;    /* the case, with the scales of the stage under way */
    ob_shore_params plain; /* the parent's rough water: first order, walls and no sources */
    double depth, step;    /* typical ones */
    double *planes[OB_SHORE_MAX_GRIDS], *levels, *flat_bed, *roughness;
    const char *stage;
    shore_solver device, reference;
    check_rows *rows;
} stage_job;

typedef ob_status stage_work(stage_job *job, ob_error *error);

/* Opens both solvers with these parameters for the work. A device that goes unstable fails a row,
 * and is no error. */
ob_status shore_run_stage(stage_job *job, const char *stage, const ob_shore_params *params,
                          stage_work *work, ob_error *error);

stage_work shore_step_once, shore_step_twice, shore_step_late, shore_step_too_far,
    shore_step_unstable, shore_look_at_step, shore_read_start;

/* readings.c. Gauges and run-up, against the reference's reading of the device's own fields. */
ob_status shore_check_readings(shore_solver *device, check_rows *rows, ob_error *error);
