/* Elevations and crests of one member of an ensemble, as in docs/models/surface.md. */
#pragma once

#include "reference/sea/surface.h"

/* What all members share. `variance` is one mode array a cascade. */
typedef struct {
    double sigma; /* m */
    ob_crest_axis axis;
} ref_ensemble_scale;

ref_ensemble_scale ref_ensemble_scale_of(const ob_sea_params *params,
                                         const double *const *variance);

/* Of any periodic N x N elevations, [y][x]. */
ob_frame_statistics ref_elevation_statistics(const double *elevation, int n,
                                             ref_ensemble_scale scale);

/* Of the sea with these h0, at time 0. */
ob_status ref_member_statistics(const ob_sea_params *params, const double complex *const *h0,
                                ref_ensemble_scale scale, ob_frame_statistics *statistics,
                                ob_error *error);
