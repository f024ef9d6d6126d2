/* From hypotheses that hold to faults with names. */
#pragma once

#include "diagnose/result.h"
#include "diagnose/samples/confirm.h"

/* A bit for each fault that a hypothesis has, as far as one channel can tell. */
unsigned dg_faults_of(const dg_port *port, int channel, const dg_hypothesis *guess);

/* What holds for the channel that really has the height, or NULL. */
const dg_outcome *dg_height_outcome(const dg_port *port, const dg_outcome *outcomes);

/* The part of dg_name_faults() that reports gain and chop-sign. */
void dg_name_gains(const dg_port *port, const dg_outcome *outcomes, dg_result *result);

/* Reports the faults of all the outcomes that hold, one a channel. */
void dg_name_faults(const dg_port *port, const dg_outcome *outcomes, dg_result *result);
