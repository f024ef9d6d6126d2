/* A wave system with everything that its keys leave open worked out (docs/models/open-sea.md). */
#pragma once

#include "core/error.h"
#include "params/params.h"
#include "sea/spectrum_layout.h"

typedef struct {
    ob_system_kind kind;
    double level; /* alpha; a table's factor; or Phillips' A exp(-2 l/Lw) */
    double m0;    /* the continuous spectrum's variance */
    double peak_omega;
    double gamma;
    bool has_depth_factor;
    ob_spreading_law law;
    double wind_length; /* Phillips' Lw */
    double shape;       /* the spreading's one number: see kernels/sea/spreading.cl */
    double breaks[2];   /* omega/peak_omega at which the spreading's law changes, or INFINITY */
} ob_resolved_system;

/* Fails when a height is asked of a spectrum that has no energy. */
ob_status ob_system_resolve(const ob_sea_params *params, const ob_wave_system *system,
                            ob_resolved_system *resolved, ob_error *error);

/* A peaked system's variance between k and k e^du, over du, for alpha = 1. */
double ob_peaked_integrand(const ob_sea_params *params, const ob_resolved_system *resolved,
                           double k);

/* Whether only the phases are random. */
bool ob_amplitudes_are_fixed(ob_amplitudes amplitudes);
