#include "reference/optics/sea_state.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

static double variance_of_height(const ref_wave_fields *waves)
{
    const size_t count = (size_t)waves->n * waves->n;
    double variance = 0;
    for (int cascade = 0; cascade < waves->cascade_count; cascade++)
        for (size_t k = 0; k < count; k++)
            variance += ref_square(waves->fields[cascade][OB_HEIGHT][k]) / (double)count;
    return variance;
}

ob_status ref_sea_state_init(ref_sea_state *state, const ob_sea_params *params, ob_error *error)
{
    const size_t count = (size_t)params->n * params->n;
    *state =
        (ref_sea_state){{{params->n, .cascade_count = params->cascades}, .depth = params->depth},
                        .params = *params};
    OB_TRY(OB_ALLOCATE(state->samples, count * OB_LINEAR_FIELD_COUNT * params->cascades, error));
    OB_TRY(ref_frame_create(params->n, &state->frame, error));
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        state->sea.waves.tiles[cascade] = params->tiles[cascade];
        OB_TRY(OB_ALLOCATE(state->h0[cascade], count, error));
        OB_TRY(ref_modes(params, cascade, state->samples, state->h0[cascade], error));
    }
    ref_sea_state_advance(state, 0);
    state->sea.seascape.hs = 4 * sqrt(variance_of_height(&state->sea.waves));
    return OB_OK;
}

void ref_sea_state_release(ref_sea_state *state)
{
    ref_foam_destroy(&state->foam);
    ref_surface_destroy(&state->surface);
    ref_frame_destroy(&state->frame);
    for (int cascade = 0; cascade < OB_MAX_CASCADES; cascade++)
        free(state->h0[cascade]);
    free(state->samples);
    *state = (ref_sea_state){0};
}

/* The multiple of side/n that is nearest to half a side before the eye. */
static double first_sample(double eye, double side, int n)
{
    return round(n * (eye / side - 0.5)) / n * side;
}

ob_status ref_sea_state_add_foam(ref_sea_state *state, const ob_foam_params *law, int n,
                                 const ob_camera *camera, ob_error *error)
{
    const double side = state->params.tiles[0];
    const ob_window window = {first_sample(camera->position[0], side, n),
                              first_sample(camera->position[1], side, n),
                              side,
                              side,
                              n,
                              n};
    ob_seascape *seascape = &state->sea.seascape;
    *seascape = (ob_seascape){seascape->hs, n, window.east, window.north, side};
    OB_TRY(ref_surface_create(&state->params, (const double complex *const *)state->h0, OB_BILINEAR,
                              &state->surface, error));
    return ref_foam_create(law, &window, &state->foam, error);
}

void ref_sea_state_advance(ref_sea_state *state, int64_t ticks)
{
    const size_t count = (size_t)state->params.n * state->params.n;
    double *next = state->samples;
    for (int cascade = 0; cascade < state->params.cascades; cascade++) {
        ref_frame_evolve(state->frame, &state->params, cascade, state->h0[cascade], ticks);
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++, next += count) {
            memcpy(next, ref_frame_field(state->frame, field), count * sizeof *next);
            state->sea.waves.fields[cascade][field] = next;
        }
    }
    if (state->foam)
        state->sea.foam_cover = ref_foam_advance(state->foam, state->surface, ticks);
}
