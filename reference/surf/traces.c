/* What waves leave behind: foam and wet sand. */
#include "reference/scalar.h"
#include "reference/surf/decay.h"
#include "reference/surf/peel.h"
#include "reference/surf/stages.h"

static double shed_by_front(const ref_step *step, int front, double across)
{
    double *const *now = step->now;
    const double phase = now[OB_SURF_FRONT_PHASE][front], height = now[OB_SURF_FRONT_HEIGHT][front];
    const double ratio = ref_breaker_ratio(height, now[OB_SURF_FRONT_DEPTH][front]);
    const double ahead = step->lanes.landward * (across - now[OB_SURF_FRONT_POSITION][front]);
    const double splash = 1 - ref_smoothstep(0.8, 1, phase);
    const double strength =
        ref_smoothstep(0.7, 0.8, phase) * fmax(splash, ref_smoothstep(0.15, 0.6, ratio));
    const double off_centre =
        (ahead - 1.55 * height * splash) / fmax(height + 0.3, step->lanes.cell);
    return step->params->whitewater * strength * ref_square(fmax(0, 1 - off_centre * off_centre));
}

static double shed_by_lane(const ref_step *step, int lane, double across)
{
    double sum = 0;
    for (int front = lane * OB_SURF_SLOTS; front < (lane + 1) * OB_SURF_SLOTS; front++)
        if (ref_step_has_front(step, front))
            sum += shed_by_front(step, front, across);
    return sum;
}

static double foam_source(const ref_step *step, int cell)
{
    const ref_lanes *lanes = &step->lanes;
    const ref_pair at = ref_lanes_turn(lanes, ref_lattice_centre(&step->lattice, cell));
    const double lane = ref_clamp((at.y - lanes->first) / lanes->spacing, 0, lanes->count - 1);
    const double shed = ref_mix(shed_by_lane(step, (int)floor(lane), at.x),
                                shed_by_lane(step, (int)ceil(lane), at.x), lane - floor(lane));
    const double convergence = fmax(0, -step->now[OB_SURF_DIVERGENCE][cell] - 0.5);
    const double shallowness = 1 - ref_smoothstep(0.1, 0.3, step->water.depth[cell]);
    return shed + step->params->swash * convergence * shallowness;
}

void ref_stage_foam(const ref_step *step)
{
    double *const *now = step->now;
    for (int cell = 0; cell < ref_step_cells(step); cell++) {
        const double source = ref_step_is_wet(step, cell) ? foam_source(step, cell) : 0;
        const ref_foam_stages carried = {now[OB_SURF_CARRIED_FRESH][cell],
                                         now[OB_SURF_CARRIED_FILM][cell],
                                         now[OB_SURF_CARRIED_REMNANT][cell]};
        const ref_foam_stages foam = ref_foam_stages_advance(carried, source, step->dt);
        now[OB_SURF_FOAM_SOURCE][cell] = source;
        now[OB_SURF_FOAM_FRESH][cell] = foam.fresh;
        now[OB_SURF_FOAM_FILM][cell] = foam.film;
        now[OB_SURF_FOAM_REMNANT][cell] = foam.remnant;
    }
}

void ref_stage_sand(const ref_step *step)
{
    for (int cell = 0; cell < ref_step_cells(step); cell++) {
        const ref_sand old = {step->old[OB_SURF_SAND_MOISTURE][cell],
                              step->old[OB_SURF_SAND_FILM][cell]};
        const ref_sand sand = ref_sand_advance(old, step->water.depth[cell], step->dt);
        step->now[OB_SURF_SAND_MOISTURE][cell] = sand.pore;
        step->now[OB_SURF_SAND_FILM][cell] = sand.film;
    }
}
