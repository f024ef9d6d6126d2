/* What the parts of the physical diagnosis share. */
#pragma once

#include "diagnose/derive.h"
#include "diagnose/physics/physics.h"

typedef struct {
    const dg_input *input;
    const dg_claim *claim;
    dg_result *result;
    unsigned usable;    /* the channels that are finite enough, a bit each */
    unsigned checker;   /* those that carry a checkerboard */
    int height_channel; /* the channel that is taken for the height */

    double complex *height; /* its modes in one frame, without the mean */
    double height_noise;    /* the rms that rounding may have added to its samples */
    dg_ranking strong;      /* off the Nyquist lines */

    double complex *other, *work;          /* N x N */
    double *samples, *trace, *determinant; /* N x N */

    /* As the other fields show them; directions are given with these undone. */
    bool transposed, flipped[2];
    bool has_stray_sign;   /* a field is negated, and no axis is to blame */
    bool knows_x, knows_y; /* a field showed which way that axis runs */
} dg_survey;

static inline double dg_survey_dk(const dg_survey *survey)
{
    return 2 * M_PI / survey->claim->tile_size;
}

/* Fills `samples`, undoing a checkerboard and the declared scale of a linear field, and `modes`.
 * Gives the rms that rounding and holes may have added. */
ob_status dg_survey_read(dg_survey *survey, int channel, int frame, double complex *modes,
                         double *noise, ob_error *error);

/* Fills `height` and what goes with it. */
ob_status dg_survey_read_height(dg_survey *survey, int frame, ob_error *error);

/* The offset of a plane from its rest value, or 0 if it is within rounding. */
double dg_survey_offset(const dg_summary *summary, double rest, double noise);

/* Each adds to the result, in this order. The second may change which channel is the height. */
ob_status dg_survey_checkerboards(dg_survey *survey, ob_error *error);
ob_status dg_survey_consistency(dg_survey *survey, ob_error *error);
ob_status dg_survey_height(dg_survey *survey, ob_error *error);
ob_status dg_survey_motion(dg_survey *survey, ob_error *error);

/* Judges the height that is in hand. */
void dg_survey_lines(const dg_survey *survey);

/* Where the waves go, as x + i y in the file's axes. */
typedef struct {
    double complex vector;
    double scatter; /* degrees */
    bool is_clear;
} dg_heading;

/* Without a clear heading, only the line along which the waves run is judged. */
void dg_survey_direction(dg_survey *survey, const dg_heading *heading);
