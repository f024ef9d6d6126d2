/* The diagnosis of a port that drew its own noise. Only the stage of the fields can be judged. */
#pragma once

#include "diagnose/result.h"

typedef struct {
    double tile_size; /* m */
    double depth;     /* m; INFINITY for deep water */
    double gravity;
    double surface_tension; /* N/m */
    double loop_period;     /* s, or 0 */
    double hs, from;        /* what the sea should have, or NAN */
} dg_claim;

size_t dg_physics_bytes(int n);

/* `result` must have been started. */
ob_status dg_judge_physics(const dg_input *input, const dg_claim *claim, dg_result *result,
                           ob_error *error);

/* What a channel should hold, given the height beside it and a choppiness: N x N values. The input
 * must have a height. */
ob_status dg_physics_expect(const dg_input *input, const dg_claim *claim, double choppiness,
                            int channel, int frame, double *samples, ob_error *error);
