/* One frame of one channel beside what a hypothesis expects of it, in the port's buffers. */
#pragma once

#include "diagnose/samples/outcome.h"

typedef struct {
    dg_port *port;
    const dg_channel *channel;
    bool is_weighted; /* by the port's `quadratic` */
    ob_field field;
    int frame;
    double rounding;   /* rms */
    double holes;      /* the share of the samples that are not finite */
    double peakedness; /* how far one sample's error may exceed the rms */
} dg_comparison;

/* Renders the hypothesis, and undoes its layout in the data. */
ob_status dg_comparison_start(dg_port *port, int channel, const dg_hypothesis *guess, int frame,
                              dg_comparison *pair, ob_error *error);

/* The rms error that a right port may have beyond the storage's rounding. With `slips` that
 * includes an fp32 omega t at any age. */
double dg_comparison_allowance(const dg_comparison *pair, double gain, bool slips);

/* Both leave the difference in the port's `residual` if they are true, and the first always. The
 * second may take off an offset and the Nyquist lines, and says so in the outcome. */
bool dg_comparison_holds(const dg_comparison *pair, dg_form form, double allowed);
bool dg_comparison_holds_with_help(const dg_comparison *pair, dg_form form, double allowed,
                                   dg_outcome *outcome);

/* Adds the figures of that difference to the outcome. */
void dg_comparison_record(const dg_comparison *pair, double gain, double allowed,
                          dg_outcome *outcome);
