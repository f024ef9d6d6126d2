/* The simplest hypothesis that holds for a channel. */
#pragma once

#include "diagnose/samples/confirm.h"

/* What the channels before have shown. Start from {0}. */
typedef struct {
    dg_outcome first, last; /* of those that held */
    unsigned faults;        /* a bit each; they cost less to assume again */
    bool has_unexplained;   /* a channel was left unexplained */
} dg_evidence;

/* If nothing holds, the outcome has the hypothesis that came nearest on the strong modes. */
ob_status dg_search(dg_strong *strong, int channel, dg_evidence *evidence, dg_outcome *outcome,
                    ob_error *error);
