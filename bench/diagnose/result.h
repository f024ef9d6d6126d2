/* What a diagnosis found, in words and numbers. NAN stands for "not known". */
#pragma once

#include "diagnose/input.h"
#include "diagnose/plane.h"
#include "params/faults.h"

enum { DG_MAX_FINDINGS = 96, DG_MAX_REMARKS = 40, DG_TEXT_SIZE = 320 };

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
} dg_finding;

typedef struct {
    int count;
    dg_text lines[DG_MAX_REMARKS];
} dg_remarks;

typedef enum { DG_AGREES, DG_UNDECIDED, DG_EXPLAINED, DG_UNEXPLAINED } dg_verdict;

/* Relative rms figures, the worst over the frames. */
typedef struct {
    dg_verdict verdict;
    double error, residual; /* before and after the faults are undone */
    double tolerance;       /* with the storage's rounding */
} dg_channel_result;

typedef struct {
    double expected, error; /* rms of an octave's modes, in the channel's units */
    double frequency_ratio; /* the measured omega over that of the dispersion relation */
} dg_octave_result;

typedef struct {
    bool compared; /* something was decided */
    int finding_count;
    dg_finding findings[DG_MAX_FINDINGS];
    dg_remarks notes, undecidable;
    dg_channel_result channels[OB_MAX_CHANNELS];
    double residual;       /* the worst of the channels that were decided */
    double hs, hs_scatter; /* m, and its relative standard deviation between seeds */
    double peak_wavelength, nyquist_share, choppiness, from, frequency_ratio;
    int octave_channel; /* whose octaves these are, or -1 */
    dg_octave_result octaves[DG_OCTAVES];
} dg_result;

void dg_result_start(dg_result *result);

/* Marks the channels that have faults, and finds the worst residual. */
void dg_result_finish(dg_result *result);

static inline bool dg_result_passes(const dg_result *result)
{
    return result->compared && result->finding_count == 0;
}

/* Joins a finding of the same fault that has the same words or already has these channels, and
 * keeps the larger value. Findings without a value always join. */
dg_finding *dg_report(dg_result *result, ob_fault fault, unsigned channels, double value,
                      dg_text detail);
bool dg_has_fault(const dg_result *result, ob_fault fault);

/* A line is kept once. */
void dg_remark(dg_remarks *remarks, dg_text line);

/* The options that reverse a declared convention. */
dg_text dg_time_sign_option(const ob_conventions *port);
dg_text dg_flip_y_option(const ob_conventions *port);

/* Reports the channel's non-finite samples. False if they are too many to go on. */
bool dg_screen_channel(const dg_input *input, int channel, dg_result *result);

/* The well-known gain nearest in size to `gain`, with its sign. */
typedef struct {
    double value;
    const char *name, *cause;
} dg_known_gain;

dg_known_gain dg_nearest_gain(double gain, int n);
