/* The energy budget of one sea; docs/guide/stats.md defines each figure. NAN stands for "none". */
#pragma once

#include "reference/sea/spectrum.h"
#include "sea/sea.h"

/* represented = wanted - lost_below - lost_above + counted_twice, up to the cell quadrature. */
typedef struct {
    double wanted, lost_below, lost_above, counted_twice, represented, realised;
} budget_account;

/* The end bins also take what lies beyond them. */
enum { JACOBIAN_BINS = 80, JACOBIAN_BINS_PER_UNIT = 20, JACOBIAN_FIRST_EDGE = -1 };

typedef struct {
    double min, max, mean, sd, sd_predicted;
    double foam_coverage, foam_coverage_predicted, fold_coverage;
    int64_t bins[JACOBIAN_BINS];
} budget_jacobian;

/* One cascade, or all together. */
typedef struct {
    double tile_size, k_min, k_max;
    double samples_per_wave; /* to the shortest wave of the band */
    double hs_cumulative;    /* represented by this cascade and the coarser ones */
    budget_account variance, mss;
    budget_jacobian jacobian;
} budget_row;

typedef struct {
    double wind;
    double hs_target, hs_represented, hs_realised, hs_low, hs_high, hs_coarse;
    double represented_share, variance_scatter;
    double tp, tm01_target, tm02_target, tm01, tm02;
    double from_mean, directional_spread, from_measured, travel_x, travel_y;
    double joint_period, steepness;
    double time, foam_threshold;
    bool mss_diverges;
    int cascade_count;
    budget_row cascades[OB_MAX_CASCADES], total;
} budget;

/* One snapshot, and what counts as foam in it. */
typedef struct {
    int64_t ticks;
    double foam_threshold;
} budget_request;

size_t budget_host_bytes(const ob_sea_params *params);

/* The whole budget of a sea in the state `params`. */
ob_status budget_draw_up(ob_sea *sea, const ob_sea_params *params, budget_request request,
                         budget *book, ob_error *error);

/* False if a field held a value that is not finite. */
bool budget_is_finite(const budget *book);

/* The three parts, in the order in which they build on each other. */
void budget_add_wanted(const ob_sea_params *params, const ref_spectrum *spectrum, budget *book);
ob_status budget_add_represented(ob_sea *sea, const ob_sea_params *params, budget *book,
                                 ob_error *error);
ob_status budget_add_realised(ob_sea *sea, const ob_sea_params *params, int64_t ticks, budget *book,
                              ob_error *error);

double budget_peak_wavenumber(const ref_system *system);

/* 5 kp^2 m0: the alpha of the Pierson-Moskowitz spectrum with that peak and height. */
double budget_steepness(const ref_system *system);

/* Degrees clockwise from north, in [0, 360), that waves travelling along (x, y) come from. */
double budget_from(double x, double y);
