/* The shore on an OpenCL device (docs/models/shore.md). A handle serves one thread at a time. Times
 * are in s and are rounded to the nearest tick. Reads wait for the queued work. */
#pragma once

#include "cl/buffer.h"
#include "params/run.h"
#include "params/shore.h"

typedef struct ob_shore ob_shore;

typedef struct {
    ob_precision precision;
    ob_shape
        shape; /* a work-group shares a tile, or one work-item takes it eight cells at a time */
} ob_shore_config;

/* Checks the parameters, copies their arrays and starts at time 0. A case that the device cannot
 * hold is OB_TOO_LARGE. The device must outlive the shore. */
ob_status ob_shore_create(ob_device *device, const ob_shore_params *params,
                          const ob_shore_config *config, ob_shore **created, ob_error *error);
void ob_shore_destroy(ob_shore **handle);

/* The configuration as it was fitted to the device. */
const ob_shore_config *ob_shore_get_config(const ob_shore *shore);
size_t ob_shore_device_bytes(const ob_shore *shore);

typedef struct {
    int64_t ticks;
    double time;
    double allowed_step; /* from the present state; a whole number of ticks */
    int64_t steps;       /* of the parent */
} ob_shore_clock;

int64_t ob_shore_ticks(double seconds);

/* OB_BAD_INPUT unless the clock can hold this time. */
ob_status ob_shore_time_check(double seconds, ob_error *error);

/* Cells updated in one step of the parent, dry ones and the child's steps included. */
double ob_shore_cell_updates(const ob_shore_params *params);

/* An unstable run is OB_BAD_INPUT with the place and time; the device stops stepping there. */
ob_status ob_shore_read_clock(ob_shore *shore, ob_shore_clock *clock, ob_error *error);

/* The same after steps towards `time`, where `clock` holds the reading before them. A clock that
 * stands still is OB_BAD_INPUT. */
ob_status ob_shore_read_progress(ob_shore *shore, double time, ob_shore_clock *clock,
                                 ob_error *error);

/* Queues allowed steps, which the device chooses, and returns at once. The step that reaches
 * `time` is shortened to land on it, and any after that do nothing. */
ob_status ob_shore_enqueue_steps(ob_shore *shore, double time, int steps, ob_error *error);

/* The same towards `to`, but the steps do nothing unless the clock has reached `from`. Legs can
 * thus be queued ahead without any of their ends being passed over. Both times are in ticks. */
ob_status ob_shore_enqueue_leg(ob_shore *shore, int64_t from, int64_t to, int steps,
                               ob_error *error);

/* How many steps are a fraction of a second's work. */
int ob_shore_batch_steps(const ob_shore *shore);

/* Queues one step of the parent, with the child's steps, whether or not the limit allows it. */
ob_status ob_shore_enqueue_step(ob_shore *shore, double dt, ob_error *error);

/* One batch of steps towards `time`, a fraction of a second's work. `clock` holds the last reading
 * and gets the next; with an infinite allowed step the batch is one step. Batches do not change the
 * result. */
ob_status ob_shore_approach(ob_shore *shore, double time, ob_shore_clock *clock, ob_error *error);

/* Batches until `time` is reached. */
ob_status ob_shore_advance(ob_shore *shore, double time, ob_error *error);

/* Fills the grid's nx * ny values. */
ob_status ob_shore_read(ob_shore *shore, ob_shore_grid_id grid, ob_shore_field field,
                        double *values, ob_error *error);

/* Also moves the device's sums into double, as restoring does: a resumed run's ledger repeats to
 * the last bit if both runs read it at the same times. */
ob_status ob_shore_read_ledger(ob_shore *shore, ob_shore_grid_id grid, ob_shore_ledger *ledger,
                               ob_error *error);

/* The levels in m at `count` points, given as x, y, x, y and so on. Unless it is NULL,
 * `velocities` gets u, v, u, v in m/s, which are 0 on dry ground. */
ob_status ob_shore_read_gauges(ob_shore *shore, ob_shore_grid_id grid, int count,
                               const double *points, double *levels, double *velocities,
                               ob_error *error);

/* Goes on with the last step's solve for the pressure, on a copy. `rms` gets the root mean squares
 * of the change that so many more sweeps make, and of their result. Needs dispersion. */
ob_status ob_shore_try_sweeps(ob_shore *shore, int sweeps, double rms[2], ob_error *error);

typedef struct {
    double height; /* m above still water; 0 if no land was reached */
    double x, y;
} ob_shore_runup;

ob_status ob_shore_read_runup(ob_shore *shore, ob_shore_grid_id grid, ob_shore_runup *runup,
                              ob_error *error);

/* All that a run remembers. The arrays are borrowed; a NULL one is all 0. */
typedef struct {
    int64_t ticks, steps;
    const double *fields[OB_SHORE_MAX_GRIDS][OB_SHORE_STATE_COUNT];
    ob_shore_ledger ledgers[OB_SHORE_MAX_GRIDS];
} ob_shore_state;

ob_status ob_shore_restore(ob_shore *shore, const ob_shore_state *state, ob_error *error);

enum { OB_SHORE_BED_PLANE = OB_SHORE_MAX_DEPTH + 1 };

/* A grid as other kernels may read it between steps. Cell (i, j) of plane p, which is a field up to
 * the greatest depth or OB_SHORE_BED_PLANE, is the real at p plane_size + origin + j pitch + i. */
typedef struct {
    const ob_buffer *cells; /* lives as long as the shore */
    int pitch, origin, plane_size;
    int nx, ny;
    const ob_buffer *clock; /* a device_clock of shore/layout.h */
} ob_shore_view;

ob_shore_view ob_shore_get_view(const ob_shore *shore, ob_shore_grid_id grid);
