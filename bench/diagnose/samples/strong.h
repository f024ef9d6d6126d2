/* One channel, seen through a few strong modes. A hypothesis costs microseconds here, so thousands
 * can be tried before the best is put to all the samples. */
#pragma once

#include "diagnose/samples/port.h"

/* Each strong mode comes with its neighbours along x and y, whose phases give a shift. */
enum { DG_TRIPLES = 32, DG_STRONG_MODES = 3 * DG_TRIPLES, DG_STRONG_FRAMES = 3 };

typedef struct {
    double complex value[DG_STRONG_FRAMES][DG_STRONG_MODES];
    double size[DG_STRONG_FRAMES][DG_STRONG_MODES];
} dg_amplitudes;

/* The data, if it is stored in this layout. Shifts along space axes are left to the fit. */
typedef struct {
    dg_layout layout;
    dg_amplitudes seen;
} dg_view;

typedef struct {
    dg_port *port;
    int mode_count, frame_count, view_count;
    dg_mode modes[DG_STRONG_MODES];
    int frames[DG_STRONG_FRAMES]; /* the first is the earliest after t = 0 */
    dg_view *views;               /* the first is the right layout */
} dg_strong;

/* How far one of its frames is from t = 0, in s. */
static inline double dg_strong_age(const dg_strong *strong, int frame)
{
    return fabs(dg_frame_seconds(strong->port->input, strong->frames[frame]));
}

/* Free `views` also after a failure. */
ob_status dg_strong_start(dg_strong *strong, dg_port *port, ob_error *error);
ob_status dg_strong_look(dg_strong *strong, int channel, ob_error *error);

/* The view through which a layout is seen, and the shift that it has not undone. */
const dg_view *dg_strong_view_of(const dg_strong *strong, const dg_layout *layout);
void dg_strong_space_shift(const dg_strong *strong, const dg_layout *layout, double shift[2]);

/* The functions below use the first `frame_count` frames, which a caller may lower in a copy. */
void dg_strong_expect(const dg_strong *strong, const dg_hypothesis *guess, dg_amplitudes *expected);

/* What no shift or phase could remove: a lower bound of the misfit. */
double dg_strong_size_misfit(const dg_strong *strong, const dg_view *view,
                             const dg_amplitudes *expected);

/* In samples along the space axes, and 0 along the others. */
void dg_strong_find_shift(const dg_strong *strong, const dg_view *view,
                          const dg_amplitudes *expected, double shift[2]);

/* Relative to the data, at the best gain. */
double dg_strong_misfit(const dg_strong *strong, const dg_view *view, const dg_amplitudes *expected,
                        const double shift[2], double *gain);

/* Completes the layout with the best whole shift, and sets the gain and the misfit. */
void dg_strong_fit(const dg_strong *strong, const dg_view *view, const dg_amplitudes *expected,
                   dg_hypothesis *guess);

/* The misfit once each mode's phase is let slip by as much as an fp32 omega t can. With `refit`
 * the gain is fitted too. */
double dg_strong_slip_phases(const dg_strong *strong, const dg_view *view, dg_hypothesis *guess,
                             bool refit);

/* Other laws of motion that fit the channel. Returns how many. */
enum { DG_MAX_LAWS = 6 };
int dg_strong_find_laws(const dg_strong *strong, dg_motion laws[DG_MAX_LAWS]);

/* Sets the lag, the gain and the misfit of a hypothesis that is otherwise known. Returns its view,
 * or NULL if no lag fits. */
const dg_view *dg_strong_find_lag(const dg_strong *strong, dg_hypothesis *guess);
