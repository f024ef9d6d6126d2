/* What came of putting a hypothesis to every sample of one channel. */
#pragma once

#include "diagnose/samples/port.h"

/* The relative rms error of a right port in fp32 that takes its sines from the hardware. */
#define DG_ARITHMETIC 1e-5

/* The plane should be rest + linear x the first term + quadratic x the second. */
typedef struct {
    double rest, linear, quadratic;
    bool alternates; /* all but the first term have a checkerboard */
} dg_form;

typedef struct {
    bool holds;
    bool is_approximate; /* it holds but for a small remainder */
    dg_hypothesis guess; /* with the gain that holds */
    dg_form form;
    bool gain_is_outside;       /* a Jacobian was scaled after it was formed */
    bool checker_is_inside;     /* it was formed from derivatives that have a checkerboard */
    bool slips;                 /* it holds only if omega t is rounded to fp32 */
    bool leaks;                 /* it holds only off the Nyquist lines */
    double leak;                /* the relative rms on them */
    double offset;              /* that had to be taken off, or 0 */
    bool is_hidden;             /* the storage's rounding is larger than the field */
    double residual, tolerance; /* relative rms, in the frame that is furthest out */
    int worst_frame;
} dg_outcome;
