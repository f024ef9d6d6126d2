/* What the parts of the physical diagnosis share. */
#pragma once

#include "diagnose/formula.h"
#include "diagnose/physics/physics.h"
#include "reference/sea/spectrum.h"

/* The waves of one cascade in its first frame. */
typedef struct {
    dg_grid grid;
    double complex *modes; /* NULL if it shows no sea */
    double seconds, variance;
    double floor, tail_floor; /* a mode holds a wave if its power, and that times k^4, are above */
    double k_low, k_high;     /* the least and the greatest k of those modes */
    double edge_levels[2];    /* Psi k^4 just within them; 0 where the waves fade into rounding */
    bool is_empty;            /* and rightly so */
} dg_waves;

static inline bool dg_holds_wave(const dg_waves *waves, dg_mode mode)
{
    const double power = dg_power(waves->modes[dg_index_of(waves->grid.shape, mode)]);
    return power > waves->floor &&
           power * pow(dg_power(dg_wave_vector(&waves->grid, mode)), 2) > waves->tail_floor;
}

typedef struct {
    const dg_input *input;
    const dg_claim *claim;
    const ref_spectrum *spectrum; /* that is claimed, or NULL */
    dg_result *result;
    dg_grid grid;
    bool is_flat;             /* the height */
    bool follows_smooth_tile; /* a shorter one has no checkerboard */
    bool is_one_of_many;      /* cascades */
    ob_port_stage stage; /* that was given; before the fields, `input` is a height made from it */
    unsigned usable;     /* the channels that are finite enough, a bit each */
    unsigned checker;    /* those that carry a checkerboard */
    int height_channel;  /* the channel that is taken for the height */
    double lost[OB_MAX_CHANNELS]; /* the share of each one's variance that is clipped or noise */

    double complex *height;         /* its modes in one frame, without the mean */
    double height_noise;            /* the rms that rounding may have added to its samples */
    double nyquist, beside_nyquist; /* its variance on those lines, and on the next */
    dg_ranking strong;              /* off the Nyquist lines */

    double complex *other, *work;
    double *samples, *expected, *residual;
    dg_gradients gradients;

    /* As the other fields show them; directions are given with these undone. */
    bool transposed, flipped[2];
    bool is_turned;      /* the waves were found to run in another direction than the claimed one */
    bool is_mixed;       /* the height holds a part of another field, or beats with itself */
    bool has_stray_sign; /* a field is negated, and no axis is to blame */
    bool knows_x, knows_y; /* a field showed which way that axis runs */
} dg_survey;

/* Rings of whole radius within the Nyquist lines. Ring 0 stands for a mode that is in none, or is
 * not free. */
static inline int dg_ring_count(const dg_grid *grid)
{
    return (int)ceil(dg_nyquist_wavenumber(grid) / dg_least_dk(grid) - 1e-9);
}

static inline int dg_ring_of(const dg_grid *grid, dg_mode mode)
{
    const int ring = (int)(dg_radius(grid, mode) + 0.5);
    return dg_is_free(mode, grid->shape) && ring < dg_ring_count(grid) ? ring : 0;
}

/* A vector x + i y in the file's axes, in the sea's. */
double complex dg_survey_true_axes(const dg_survey *survey, double complex vector);

/* Fills `samples`, undoing a checkerboard and the declared scale of a linear field, and `modes`.
 * Gives the rms that rounding and holes may have added. */
ob_status dg_survey_read(dg_survey *survey, int channel, int frame, double complex *modes,
                         double *noise, ob_error *error);

/* Fills `height` and what goes with it. */
ob_status dg_survey_read_height(dg_survey *survey, int frame, ob_error *error);

/* The offset of a plane from its rest value, or 0 if it is within rounding. */
double dg_survey_offset(const dg_summary *summary, double rest, double noise);

bool dg_height_is_smooth(const dg_input *input);

/* Each adds to the result, in this order. The second may change which channel is the height. */
ob_status dg_survey_checkerboards(dg_survey *survey, ob_error *error);
ob_status dg_survey_consistency(dg_survey *survey, ob_error *error);
ob_status dg_survey_height(dg_survey *survey, ob_error *error);
ob_status dg_survey_symmetries(dg_survey *survey, ob_error *error);
ob_status dg_survey_motion(dg_survey *survey, ob_error *error);

/* A flat cascade is right if the claimed sea, or a shorter tile, has its waves end before it. */
bool dg_judge_flat(const dg_survey *survey, bool is_beyond_the_peak);

/* Judges the height that is in hand. */
void dg_survey_lines(const dg_survey *survey);

/* Whether a fault is known by which H(-k) is not conj H(k). */
static inline bool dg_survey_is_asymmetric(const dg_survey *survey)
{
    const dg_result *result = survey->result;
    return dg_has_fault(result, OB_FAULT_NOT_HERMITIAN) ||
           dg_has_fault(result, OB_FAULT_POINT_SYMMETRIC) ||
           dg_has_fault(result, OB_FAULT_HALF_BIN) || dg_has_fault(result, OB_FAULT_MIRROR_INDEX);
}

/* Holds the result's Hs to the claim's, for a sea without a spectrum. */
void dg_judge_hs(const dg_claim *claim, const dg_input *input, unsigned channels,
                 dg_result *result);

/* Overlaps, gaps and shared noise. */
ob_status dg_judge_cascades(const dg_waves *waves, const int *indices, int count,
                            const dg_claim *claim, dg_result *joint, ob_error *error);

/* The height that a port's h0 or evolved spectrum stands for, for dg_input_release(). Reports a
 * wrong mirror. */
ob_status dg_synthesise_height(const dg_input *spectra, const dg_claim *claim, dg_input *height,
                               dg_result *result, ob_error *error);

/* Where the waves go, as x + i y in the file's axes. */
typedef struct {
    double complex vector;
    double scatter; /* degrees */
    bool is_clear;
    double downwind_share; /* of the variance, in the half plane about the vector; or NAN */
} dg_heading;

/* Without a clear heading, only the line along which the waves run is judged. */
void dg_survey_direction(dg_survey *survey, const dg_heading *heading);
