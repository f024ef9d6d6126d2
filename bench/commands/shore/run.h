/* One run of `shore`. */
#pragma once

#include "commands/shore/gauges.h"
#include "io/hdf5/reader.h"
#include "models/surf/model.h"

typedef struct {
    const char *output, *gauges_file;
    ob_text_list gauges;
    double every, snapshot_every;
    bool resume, benchmarks, surf;
} shore_run_settings;

extern const cli_command shore_benchmarks_command;

ob_status shore_run(const cli_call *call, bool *pass, ob_error *error);

/* Multiples of an interval up to the end of the run. The solver stops at each, so they shape its
 * steps. */
typedef struct {
    double every; /* s */
    size_t count, done;
} shore_beat;

/* Of one grid. Energies are over the density, as in its ledger. */
typedef struct {
    bool has_begun, has_warned;
    double rest_level, rest_energy;
    double floor;       /* of the allowance */
    double least, gain; /* of the energy that no side supplied: its least, and its greatest rise */
} shore_energy_watch;

typedef struct {
    const cli_call *call;
    model_file file;
    const shore_scene *scene;
    shore_solver *solver; /* the file's device side */
    surf_solver *surf;    /* the same, or NULL without the surf */
    const shore_run_settings *chosen;
    shore_gauges gauges;
    shore_beat samples, snapshots; /* the last snapshot is at the end, on the beat or not */
    size_t saved;                  /* snapshots that are safely in the file */
    ob_shore_clock start;
    shore_energy_watch energy[OB_SHORE_MAX_GRIDS];
    double pressure_error;   /* the greatest share by which a solve was off, or NAN before any */
    double resumed_at;       /* s */
    double stepping_seconds; /* on the wall clock */
} shore_run_state;

double shore_beat_time(const shore_run_state *run, const shore_beat *beat, size_t index);

/* A new object with the intervals and the gauges, which a resumed run must share. */
json_t *shore_run_schedule(const shore_run_state *run);

/* resume.c. The first checks that the file is of this run, and takes the intervals that were not
 * given from it. The second copies it to the run's new file, and restores the last snapshot. */
ob_status shore_resume_check(shore_run_state *run, const ob_h5_reader *file, ob_error *error);
ob_status shore_resume(shore_run_state *run, const ob_h5_reader *file, ob_error *error);

/* energy.c. Warns of a gain that no side supplied; a large one is OB_BAD_INPUT. */
ob_status shore_run_check_energy(shore_run_state *run, ob_shore_grid_id id, ob_error *error);

/* The same for a snapshot of the file that the run goes on from, which has not failed. */
void shore_run_recall_energy(shore_run_state *run, ob_shore_grid_id id,
                             const ob_shore_ledger *ledger, double time);

/* pressure.c. Warns if the last solve had not converged, and fails if it was far from that. */
ob_status shore_run_check_pressure(shore_run_state *run, ob_error *error);

/* summary.c */
ob_status shore_run_summarise(shore_run_state *run, ob_error *error);
