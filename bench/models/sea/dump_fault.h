/* `dump --fault`: the fields that a port with one mistake makes of the source's h0. */
#pragma once

#include "cli/command.h"
#include "models/sea/faulty_port.h"

/* Start from a zeroed one. */
typedef struct dump_fault {
    ob_fault id;
    double change; /* the largest rel_l2 of a written plane against the clean one */
    faulty_port *port;
    double *planes; /* the faulty one and the clean one */
} dump_fault;

/* Also refuses a sea of `n` that the host cannot hold with a fault. */
ob_status dump_fault_choose(const char *id, int n, dump_fault *fault, ob_error *error);
void dump_fault_release(dump_fault *fault);

/* N x N doubles, which last until the next call. */
ob_status dump_fault_compute(dump_fault *fault, const ob_sea_params *params, faulty_frame frame,
                             ob_field field, const void **samples, ob_error *error);

/* Warns of a fault that the written fields and times do not show. */
void dump_fault_summarise(const dump_fault *fault, const cli_call *call);
