/* A scene on the device, the reference or both, stepped forward and written to HDF5. */
#ifndef OB_BENCH_MODELS_SHORE_JOB_H
#define OB_BENCH_MODELS_SHORE_JOB_H

#include "models/shore/pair.h"
#include "models/shore/scene.h"
#include "scenario/dump/model.h"

typedef struct shore_job shore_job;

/* A model that rides on the shore, such as the surf. Any function may be NULL. */
typedef struct {
    void *context;
    /* The solvers exist. Adds its settings to `scene.identity`. */
    ob_status (*open)(shore_job *job, void *context, ob_error *error);
    /* Adds its axes and variables to `layout`. Those along "time" are copied when a run resumes. */
    void (*lay_out)(shore_job *job, void *context);
    /* Writes those that do not lie along "time". */
    ob_status (*begin_file)(shore_job *job, void *context, ob_error *error);
    /* Replaces shore_job_step(), which it may call. */
    ob_status (*approach)(shore_job *job, void *context, double time, ob_error *error);
    ob_status (*write)(shore_job *job, void *context, size_t snapshot, ob_error *error);
    /* The shore has been restored from that snapshot. */
    ob_status (*restore)(shore_job *job, void *context, const ob_h5_reader *file, size_t snapshot,
                         ob_error *error);
    /* Adds to the report of `shore`, at the end. */
    ob_status (*summarise)(shore_job *job, void *context, ob_error *error);
    /* Before the solvers go; also after any failure. */
    void (*close)(void *context);
} shore_rider;

typedef enum { SHORE_DEVICE, SHORE_REFERENCE, SHORE_BOTH } shore_source;

extern const char *const shore_source_names[];

/* Fill in the first four members of a zeroed job. */
struct shore_job {
    const cli_call *call;
    const shore_settings *chosen;
    shore_rider rider;
    shore_source source;

    ob_device *device; /* NULL for the reference alone */
    shore_scene scene;
    shore_pair pair; /* with NULL for a side that takes no part; its clock is the job's */
    ob_h5_layout layout;
    ob_h5_writer *writer;    /* or NULL */
    double stepping_seconds; /* on the wall clock */
};

/* Opens the device, the scene and the solvers, calls `work`, and closes all again. `until` replaces
 * the scene's usual end unless it is NAN. */
ob_status shore_job_run(shore_job *job, double until,
                        ob_status (*work)(shore_job *job, void *context, ob_error *error),
                        void *context, ob_error *error);

/* Some steps towards `time`: a batch on the device alone, else one. */
ob_status shore_job_step(shore_job *job, double time, ob_error *error);

/* To `time`, with the rider and the progress bar. An interrupt is OB_WRITE_FAILED. */
ob_status shore_job_advance(shore_job *job, double time, ob_error *error);

/* snapshots.c. docs/guide/shore.md lays out the file. */

/* The type of the fields of the first source, and with `is_second` of the reference
 * beside the device. */
ob_h5_type shore_job_type(const shore_job *job, bool is_second);

void shore_job_lay_out(shore_job *job, size_t snapshots, bool grows);

/* Creates the writer, and writes what does not change. */
ob_status shore_job_begin_file(shore_job *job, const char *path, ob_error *error);

/* All of a snapshot but its time, which marks it as complete. */
ob_status shore_job_write_state(shore_job *job, size_t snapshot, ob_error *error);
ob_status shore_job_write_time(shore_job *job, size_t snapshot, double time, ob_error *error);

/* A snapshot's `count` values of one variable, which must be finite. */
ob_status shore_read_entry(const ob_h5_reader *file, const char *name, size_t index, size_t count,
                           double *values, ob_error *error);

/* Gives the device, and then the rider, the state of that snapshot. */
ob_status shore_job_restore(shore_job *job, const ob_h5_reader *file, size_t snapshot,
                            ob_error *error);

#endif
