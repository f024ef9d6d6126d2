/* The surf as a rider on a shore's job: for `shore --surf` and `dump --model surf`. */
#ifndef OB_BENCH_MODELS_SURF_RIDER_H
#define OB_BENCH_MODELS_SURF_RIDER_H

#include "models/shore/job.h"
#include "models/surf/options.h"
#include "reference/surf/surf.h"
#include "surf/surf.h"

/* Fill in `chosen` of a zeroed one. */
typedef struct {
    const surf_settings *chosen;
    ob_surf_params params;
    ob_surf *surf;      /* NULL for the reference alone */
    ref_surf reference; /* without arrays for the device alone */
    double *water;      /* the reference's: the bed, the depth and both discharges */
    int64_t step;       /* the reference's last */
    double *values;     /* room for any field */
} surf_ride;

shore_rider surf_rider(surf_ride *ride);

/* snapshots.c and summary.c; `context` is the ride. */
void surf_lay_out(shore_job *job, void *context);
ob_status surf_begin_file(shore_job *job, void *context, ob_error *error);
ob_status surf_write(shore_job *job, void *context, size_t snapshot, ob_error *error);
ob_status surf_restore(shore_job *job, void *context, const ob_h5_reader *file, size_t snapshot,
                       ob_error *error);
ob_status surf_summarise(shore_job *job, void *context, ob_error *error);

extern const cli_command surf_run_command, surf_dump_command;

#endif
