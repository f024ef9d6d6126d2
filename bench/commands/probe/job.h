/* What the files of the `probe` command share. */
#pragma once

#include "cli/command.h"
#include "io/atomic_file.h"
#include "io/hdf5/writer.h"
#include "sea/probe/plan.h"

enum { CHEAP_KINDS = OB_KEEP_CASCADES + 1, MOST_CHEAP_MODELS = CHEAP_KINDS * OB_MAX_LIST };
enum { PROBE_COLUMNS = 5 + OB_PROBE_FIELD_COUNT + 1, MOST_SCREEN_ROWS = 40 };

typedef struct {
    ob_text_list at;
    const char *points, *output, *write_components, *cheap_waves;
    ob_probe_settings probes;
    bool cheap_models;
    ob_int_list strongest, coarse_cascades;
    ob_real_list variance_target, shortest_wavelength;
} probe_settings;

extern const ob_option probe_options[];
extern const cli_option_table probe_option_tables[];

/* Of one point's height or heave, over the times so far. */
typedef struct {
    double mean, squares; /* the squares are about the mean */
    double lowest, highest, last;
    int highest_index; /* of its time */
    long crossings;    /* upwards through still water */
    double first_crossing, last_crossing;
    long folded;
    double pitch_squares, roll_squares;
} probe_tally;

typedef struct {
    const char *option; /* that asks for it */
    ob_cheap_model model;
    size_t waves;
    double variance;
    double error_squares, worst_error;
    ob_instrument instrument;
} probe_cheap;

/* Consecutive times of every point. */
typedef struct {
    size_t first, times;
    int64_t *ticks;
    double *values; /* [field][time][point] */
} probe_block;

typedef struct {
    const cli_call *call;
    const probe_settings *chosen;
    ob_site *sites;
    ob_probe_plan plan;
    ob_instrument_setup setup;
    double scatter; /* NAN for a sea that no seed decides */
    ob_instrument exact;
    probe_cheap cheap[MOST_CHEAP_MODELS];
    int cheap_count;
    ob_atomic_file *waves_file, *components_file; /* or NULL */
    probe_tally *tallies;
    probe_block block;
    double *scratch; /* as large as the block's values */
    ob_h5_layout layout;
    ob_h5_writer *writer; /* or NULL */
    char time_units[48];
    cli_column columns[PROBE_COLUMNS];
} probe_job;

static inline const char *probe_kind(const probe_job *job)
{
    return job->setup.hull ? "hull" : job->chosen->probes.follow ? "buoy" : "gauge";
}

static inline size_t probe_sample_count(const probe_job *job)
{
    return job->setup.site_count * (size_t)job->call->scenario->time.count;
}

/* options.c: the plan, the sites and the cheap models. */
ob_status probe_read_options(probe_job *job, ob_error *error);

/* advice.c */
void probe_advise_on_options(const probe_job *job);
void probe_advise_on_series(const probe_job *job, double variance);

/* file.c */
ob_status probe_file_begin(probe_job *job, ob_error *error);
ob_status probe_file_write(probe_job *job, ob_error *error);

/* cheap_waves.c: both do nothing without --cheap-waves. */
ob_status probe_waves_begin(probe_job *job, ob_error *error);
void probe_waves_add(const probe_job *job, const probe_cheap *cheap, const ob_components *waves);

/* rows.c: the table of samples, which the screen shows only if it is short. */
void probe_rows_begin(probe_job *job);
void probe_rows_add(const probe_job *job);

/* summary.c */
void probe_tally_block(probe_job *job);
void probe_summarise(const probe_job *job);
