/* The parts of `check`. */
#pragma once

#include "cli/command.h"
#include "diagnose/physics/physics.h"
#include "diagnose/samples/port.h"

typedef struct {
    const char *channels;
    ob_times time;
    const char *golden;
    int cascade, stage;
    dg_claim claim;
    int raw, n, row_pitch;
    ob_conventions port;
    const char *png;
} check_settings;

typedef struct {
    const cli_call *call;
    const check_settings *chosen;

    /* With --golden. */
    ob_scenario *scenario;
    double complex *h0;
    dg_golden golden;
    dg_port port;

    dg_input input; /* owns its planes */
    dg_result *result;
} check_job;

/* Reads the scenario, the h0 of the cascade, and the conventions that `golden` was given. */
ob_status check_read_golden(check_job *job, ob_conventions *port, ob_error *error);

/* Reads the files into `input`, whose stage and conventions are set. */
ob_status check_read_input(check_job *job, ob_error *error);
void check_release_input(dg_input *input);

void check_report(const check_job *job);
ob_status check_draw(check_job *job, ob_error *error);
