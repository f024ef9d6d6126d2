/* The diagnosis of a port that drew its own noise. */
#pragma once

#include "diagnose/files.h"
#include "diagnose/result.h"

/* What the port is meant to show. */
typedef struct {
    const ob_sea_params *sea; /* its water and its bands, and its waves if these say so */
    bool has_spectrum, has_spreading, has_direction;
    double hs, from, choppiness; /* or NAN; `hs` is only for a sea without a spectrum */
} dg_claim;

size_t dg_physics_bytes(dg_shape shape, int cascades);

/* Judges each cascade into its own result, and two or more together into `joint`. The stage is h0,
 * evolved or fields. Call dg_input_measure() and dg_result_start() before, and dg_result_finish()
 * after. */
ob_status dg_diagnose_physics(const dg_cascades *cascades, const dg_claim *claim,
                              dg_result *results, dg_result *joint, ob_error *error);
