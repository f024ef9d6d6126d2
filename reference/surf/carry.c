/* Foam and the material maps move with the water. */
#include "reference/surf/maps.h"
#include "reference/surf/stages.h"

#include <math.h>

enum { FOAM_STAGES = 3 };

/* A map's fields are its offset along x and y, and its turn. */
enum { X, Y, TURN, MAP_FIELDS };

static void carry_map(const ref_step *step, ob_surf_field map, ob_surf_field carried, int cell,
                      ref_pair from)
{
    const ref_pair here = ref_lattice_centre(&step->lattice, cell);
    const double gained[MAP_FIELDS] = {
        [X] = from.x - here.x,
        [Y] = from.y - here.y,
        [TURN] = step->dt * step->now[OB_SURF_ROTATION][cell],
    };
    for (int k = 0; k < MAP_FIELDS; k++)
        step->now[carried + k][cell] = ref_step_sample(step, step->old[map + k], from) + gained[k];
}

void ref_stage_carry(const ref_step *step)
{
    /* A map that is reset keeps its empty values. */
    const double cycle = fmod(step->time, OB_SURF_MAP_PERIOD) / OB_SURF_MAP_PERIOD;
    for (int cell = 0; cell < ref_step_cells(step); cell++) {
        const ref_pair from = ref_trace_back(&step->lattice, ref_step_velocity(step),
                                             ref_lattice_centre(&step->lattice, cell), step->dt);
        for (int k = 0; k < FOAM_STAGES; k++)
            step->now[OB_SURF_CARRIED_FRESH + k][cell] =
                ref_step_sample(step, step->old[OB_SURF_FOAM_FRESH + k], from);
        if (cycle != 0)
            carry_map(step, OB_SURF_MAP_A_X, OB_SURF_CARRIED_A_X, cell, from);
        if (cycle != 0.5)
            carry_map(step, OB_SURF_MAP_B_X, OB_SURF_CARRIED_B_X, cell, from);
    }
}

static double stretch(const ref_step *step, ob_surf_field map, int cell)
{
    const ref_vectors offset = {step->now[map + X], step->now[map + Y]};
    return ref_map_stretch(ref_lattice_gradient(&step->lattice, offset, cell));
}

void ref_stage_maps(const ref_step *step)
{
    double *const *now = step->now;
    for (int cell = 0; cell < ref_step_cells(step); cell++) {
        for (int k = 0; k < MAP_FIELDS; k++) {
            now[OB_SURF_MAP_A_X + k][cell] = now[OB_SURF_CARRIED_A_X + k][cell];
            now[OB_SURF_MAP_B_X + k][cell] = now[OB_SURF_CARRIED_B_X + k][cell];
        }
        now[OB_SURF_MAP_WEIGHT][cell] =
            ref_map_weight(step->time, stretch(step, OB_SURF_CARRIED_A_X, cell),
                           stretch(step, OB_SURF_CARRIED_B_X, cell));
    }
}
