/* What a picture shows, worked out from a scenario alone: docs/models/optics.md, "The open sea". */
#pragma once

#include "reference/optics/open_sea.h"
#include "reference/sea/foam.h"
#include "reference/sea/reference.h"

typedef struct {
    ref_open_sea sea; /* at the last time; ripples need only its waves */
    ob_sea_params params;
    double complex *h0[OB_MAX_CASCADES];
    double *samples;
    ref_frame *frame;
    ref_surface *surface;
    ref_foam *foam;
} ref_sea_state;

/* Starts at time 0, without foam. Release after a failure too. */
ob_status ref_sea_state_init(ref_sea_state *state, const ob_sea_params *params, ob_error *error);
void ref_sea_state_release(ref_sea_state *state);

/* Lays n x n samples of foam around the camera. They have a cover from the next advance on. */
ob_status ref_sea_state_add_foam(ref_sea_state *state, const ob_foam_params *law, int n,
                                 const ob_camera *camera, ob_error *error);

void ref_sea_state_advance(ref_sea_state *state, int64_t ticks);
