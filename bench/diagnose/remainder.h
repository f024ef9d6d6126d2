/* What kind of difference is left between a channel and its best explanation. */
#pragma once

#include "diagnose/result.h"

typedef struct {
    double size;       /* rms, over that of the expected plane */
    bool is_at_border; /* nearly all of it is in the outermost samples */
    bool is_in_phase;  /* the waves have the expected phases, and other sizes */
    bool is_noise;     /* small, spread out, and unrelated from one mode to the next */
    bool is_rounding;  /* noise that grows with the values, as that of floating point does */
} dg_remainder;

/* `axes` are those of space. Both `work` planes are overwritten. */
ob_status dg_study_remainder(const double *residual, const double *expected, dg_shape shape,
                             unsigned axes, double complex *const work[2], dg_remainder *remainder,
                             ob_error *error);

/* Reports storage-precision if the remainder shows it, or is noise beside a channel that does. */
bool dg_name_rounding(const dg_remainder *remainder, int channel, dg_result *result);
