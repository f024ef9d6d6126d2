/* The stages of a step, in order. Each finds its own fields at their empty values. */
#pragma once

#include "reference/surf/lanes.h"
#include "reference/surf/surf.h"

typedef struct {
    const ob_surf_params *params;
    ref_lattice lattice;
    ref_lanes lanes;
    ref_surf_water water;
    const double *const *old;
    double *const *now;
    double time, dt;
} ref_step;

void ref_stage_flow(const ref_step *step);
void ref_stage_track(const ref_step *step);
void ref_stage_link(const ref_step *step);
void ref_stage_arrive(const ref_step *step);
void ref_stage_phase(const ref_step *step);
void ref_stage_carry(const ref_step *step);
void ref_stage_foam(const ref_step *step);
void ref_stage_maps(const ref_step *step);
void ref_stage_sand(const ref_step *step);
void ref_stage_bubbles(const ref_step *step);

static inline int ref_step_cells(const ref_step *step)
{
    return step->lattice.nx * step->lattice.ny;
}

static inline int ref_step_fronts(const ref_step *step)
{
    return step->lanes.count * OB_SURF_SLOTS;
}

static inline bool ref_step_is_wet(const ref_step *step, int cell)
{
    return step->water.depth[cell] > OB_SHORE_WET_DEPTH;
}

static inline bool ref_step_has_front(const ref_step *step, int front)
{
    return step->now[OB_SURF_FRONT_STATE][front] != OB_SURF_EMPTY;
}

static inline double ref_step_sample(const ref_step *step, const double *values, ref_pair at)
{
    return ref_lattice_sample(&step->lattice, values, at);
}

static inline ref_vectors ref_step_velocity(const ref_step *step)
{
    return (ref_vectors){step->now[OB_SURF_VELOCITY_X], step->now[OB_SURF_VELOCITY_Y]};
}
