/* The parts of `check`. */
#pragma once

#include "cli/command.h"
#include "diagnose/files.h"
#include "diagnose/physics/physics.h"

enum { CHECK_SEA_KEYS = 11 };

/* Every option starts unset, so that a manifest can fill in what the command line leaves. */
typedef struct {
    const char *golden, *tiles, *scenario, *manifest, *n, *png;
    ob_times time;
    int stage;
    ob_text_list allowed;
    double ignored_share;
    dg_file_settings files;
    const char *sea_keys[CHECK_SEA_KEYS];
    ob_scenario_system wave_keys;
} check_settings;

extern const ob_option check_sea_keys[];

typedef struct {
    const cli_call *call;
    check_settings chosen;
    ob_text_list sources;
    json_t *manifest; /* owns the texts that came from it */

    ob_scenario *scenario; /* the golden's, or the claimed one */
    dg_claim claim;

    dg_cascades cascades;
    dg_result *results; /* one a cascade, then one for all together */
} check_job;

static inline dg_result *check_joint(const check_job *job)
{
    return &job->results[job->cascades.count];
}

/* Sets the sources and the times, and each option that is still unset. */
ob_status check_read_manifest(check_job *job, ob_error *error);

/* Each sets the scenario, reads the files and judges every cascade. */
ob_status check_against_golden(check_job *job, dg_file_request request, ob_error *error);
ob_status check_by_physics(check_job *job, dg_file_request request, ob_error *error);

/* Reads the files and starts the results. */
ob_status check_read_files(check_job *job, const dg_file_request *request, ob_error *error);

/* One or two numbers, as in 256 or 256x128. */
ob_status check_parse_sides(const ob_option *range, const char *text, double sides[2],
                            ob_error *error);

/* " of cascade 1", or nothing for the only cascade and for all together. */
dg_text check_place(const check_job *job, int cascade);
void check_report_findings(const check_job *job);

/* Returns the verdict. */
bool check_report(const check_job *job);
ob_status check_draw(const check_job *job, ob_error *error);
