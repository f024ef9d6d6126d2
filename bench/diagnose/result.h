/* What a diagnosis found, in words and numbers. NAN stands for "not known". */
#pragma once

#include "diagnose/input.h"
#include "diagnose/plane.h"
#include "params/faults.h"

enum { DG_MAX_FINDINGS = 96, DG_MAX_REMARKS = 40, DG_TEXT_SIZE = 512, DG_SECTORS = 4 };

typedef struct {
    char text[DG_TEXT_SIZE];
} dg_text;

dg_text dg_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* With the separator in front, unless the list is empty. */
void dg_append(dg_text *list, const char *separator, const char *item);

typedef struct {
    ob_fault fault;
    unsigned channels; /* a bit each */
    double value;
    dg_text detail;
    dg_text option; /* that declares it as a convention, or empty */
    double share;   /* the variance of its error over that of the field, up to 1 */
    bool is_accepted;
} dg_finding;

typedef struct {
    int count;
    dg_text lines[DG_MAX_REMARKS];
} dg_remarks;

typedef enum { DG_AGREES, DG_UNDECIDED, DG_EXPLAINED, DG_UNEXPLAINED, DG_ACCEPTED } dg_verdict;

/* Relative rms figures, the worst over the frames. */
typedef struct {
    dg_verdict verdict;
    double error, residual; /* before and after the faults are undone */
    double tolerance;       /* with the storage's rounding */
} dg_channel_result;

/* Planes of the last frame for a picture. The caller lends them, filled with NAN. */
typedef struct {
    double *expected;  /* of a right port */
    double *remainder; /* of the difference, once the faults are undone */
} dg_channel_planes;

typedef struct {
    double expected, error; /* rms of an octave's modes, in the channel's units */
    double frequency_ratio; /* the measured omega over that of the dispersion relation */
    double wanted;          /* the rms that the scenario gives */
    /* Shares of the variance, measured and wanted, along lines at 0, 45, 90 and 135 degrees
     * anticlockwise from the waves' own. */
    double sectors[2][DG_SECTORS];
} dg_octave_result;

typedef struct {
    bool compared;    /* something was decided */
    bool is_doubtful; /* a measurement speaks against a pass, and proves no fault */
    int finding_count;
    dg_finding findings[DG_MAX_FINDINGS];
    dg_remarks notes, undecidable;
    dg_channel_result channels[OB_MAX_CHANNELS];
    double residual;       /* the worst of the channels that were decided */
    double hs, hs_scatter; /* m, and its relative standard deviation between seeds */
    double peak_wavelength, nyquist_share, choppiness, from, frequency_ratio;
    double downwind_share; /* of the variance, in the half plane of the mean direction */
    double hs_expected, gain, spectrum_slope, foam_coverage;
    double k_low, k_high;    /* rad/m: the band that holds waves */
    double samples_per_wave; /* to the shortest in that band */
    int octave_channel;      /* whose octaves these are, or -1 */
    dg_octave_result octaves[DG_OCTAVES];
    dg_channel_planes planes[OB_MAX_CHANNELS]; /* NULL unless lent */
} dg_result;

void dg_result_start(dg_result *result);

/* The findings that do not fail a run. */
typedef struct {
    unsigned faults; /* a bit each */
    double below_share;
} dg_acceptance;

/* Sorts the findings by share, marks the channels that have them, and finds the worst residual.
 * `accepted` may be NULL. */
void dg_result_finish(dg_result *result, const dg_acceptance *accepted);

/* How many findings are not accepted. */
int dg_result_faults(const dg_result *result);

static inline bool dg_result_passes(const dg_result *result)
{
    return result->compared && !result->is_doubtful && dg_result_faults(result) == 0;
}

/* Joins a finding of the same fault that has the same words, or on these channels the same but for
 * their figures, and keeps the larger value. Findings without a value always join. */
dg_finding *dg_report(dg_result *result, ob_fault fault, unsigned channels, double value,
                      dg_text detail);
/* Raises a finding's share, and returns it. One that is never weighed has a share of 1. */
dg_finding *dg_weigh(dg_finding *finding, double share);
bool dg_has_fault(const dg_result *result, ob_fault fault);

/* A line is kept once. */
void dg_remark(dg_remarks *remarks, dg_text line);

/* What both modes say in the same words. */
void dg_note_missing_coth(dg_result *result);
void dg_note_crossed_axes(dg_result *result);
void dg_report_offset(dg_result *result, int channel, double offset, double field_rms);

/* The options that reverse a declared convention. */
dg_text dg_time_sign_option(const ob_conventions *port);
dg_text dg_flip_y_option(const ob_conventions *port);
dg_text dg_transpose_option(const ob_conventions *port);

/* Reports how the channel is stored: a repeated edge, coarse steps and non-finite samples. False
 * if those are too many to go on. */
bool dg_screen_channel(const dg_input *input, int channel, dg_result *result);

/* Reports clipping, and returns the share of the variance that it cost. */
double dg_name_clipping(const dg_input *input, int channel, dg_result *result);

/* Reports a tile whose far edges join the near ones with the opposite sign. */
bool dg_name_antiperiodic(const dg_input *input, int channel, dg_result *result);

/* The well-known gain nearest in size to `gain`, with its sign. */
typedef struct {
    double value;
    const char *name, *cause;
} dg_known_gain;

dg_known_gain dg_nearest_gain(double gain, int n);
