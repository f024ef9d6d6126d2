#include "reference/surf/peel.h"
#include "reference/surf/stages.h"

#include <math.h>

enum { NO_SLOT = -1 };

typedef struct {
    bool exists;
    double position, drop;
} candidate;

/* Columns are counted from the sea. */
static double column_position(const ref_lanes *lanes, int column)
{
    return lanes->start +
           (lanes->landward > 0 ? column : lanes->columns - 1 - column) * lanes->cell;
}

static double drop_at(const ref_step *step, int lane, int column)
{
    return ref_step_sample(
        step, step->now[OB_SURF_DROP],
        ref_lanes_point(&step->lanes, lane, column_position(&step->lanes, column)));
}

static candidate candidate_at(const ref_step *step, int lane, int column)
{
    const ref_lanes *lanes = &step->lanes;
    const double drop = drop_at(step, lane, column);
    if (drop <= step->params->least_drop / 2)
        return (candidate){0};
    for (int k = 1; k <= lanes->reach; k++)
        if ((column - k >= 0 && drop_at(step, lane, column - k) >= drop) ||
            (column + k < lanes->columns && drop_at(step, lane, column + k) > drop))
            return (candidate){0};
    const double before = drop_at(step, lane, column - 1), after = drop_at(step, lane, column + 1);
    const double top = (after - before) / (2 * ((drop - before) + (drop - after)));
    return (candidate){true, column_position(lanes, column) + lanes->landward * lanes->cell * top,
                       drop};
}

static double travel(const ref_step *step, int lane, int slot, double position)
{
    return fabs(position - step->old[OB_SURF_FRONT_POSITION][lane * OB_SURF_SLOTS + slot]);
}

static int owner_of(const ref_step *step, int lane, double position)
{
    int owner = NO_SLOT;
    double nearest = step->params->reach;
    for (int slot = 0; slot < OB_SURF_SLOTS; slot++)
        if (step->old[OB_SURF_FRONT_STATE][lane * OB_SURF_SLOTS + slot] != OB_SURF_EMPTY &&
            travel(step, lane, slot, position) < nearest) {
            owner = slot;
            nearest = travel(step, lane, slot, position);
        }
    return owner;
}

/* `strongest` is in order of falling drop. */
static void rank_newcomer(candidate strongest[OB_SURF_SLOTS], candidate newcomer)
{
    for (int rank = OB_SURF_SLOTS - 1; rank >= 0 && newcomer.drop > strongest[rank].drop; rank--) {
        if (rank + 1 < OB_SURF_SLOTS)
            strongest[rank + 1] = strongest[rank];
        strongest[rank] = newcomer;
    }
}

static double level_at(const ref_step *step, ref_pair at)
{
    return ref_step_sample(step, step->water.bed, at) +
           ref_step_sample(step, step->water.depth, at);
}

static double peeling_speed(const ref_step *step, ref_pair back)
{
    const ref_surf_water *water = &step->water;
    const double e = step->params->reach / 2;
    const ref_pair east = {back.x + e, back.y}, west = {back.x - e, back.y};
    const ref_pair north = {back.x, back.y + e}, south = {back.x, back.y - e};
    const double lengthwise = step->lanes.exchanged ? level_at(step, east) - level_at(step, west)
                                                    : level_at(step, north) - level_at(step, south);
    const double outflow = ref_step_sample(step, water->discharge_x, east) -
                           ref_step_sample(step, water->discharge_x, west) +
                           ref_step_sample(step, water->discharge_y, north) -
                           ref_step_sample(step, water->discharge_y, south);
    const ref_pair velocity =
        ref_lattice_sample_vectors(&step->lattice, ref_step_velocity(step), back);
    return ref_peel_speed(ref_step_sample(step, water->depth, back), hypot(velocity.x, velocity.y),
                          -outflow / (2 * e), lengthwise / (2 * e));
}

static void measure(const ref_step *step, int front, double position)
{
    const ref_lanes *lanes = &step->lanes;
    const int lane = front / OB_SURF_SLOTS;
    const double ahead = lanes->landward * step->params->reach;
    const ref_pair back = ref_lanes_point(lanes, lane, position - ahead);
    const double base = level_at(step, ref_lanes_point(lanes, lane, position + ahead));
    const double bed =
        ref_step_sample(step, step->water.bed, ref_lanes_point(lanes, lane, position));
    step->now[OB_SURF_FRONT_POSITION][front] = position;
    step->now[OB_SURF_FRONT_BASE][front] = base;
    step->now[OB_SURF_FRONT_HEIGHT][front] = fmax(0.01, level_at(step, back) - base);
    step->now[OB_SURF_FRONT_DEPTH][front] = fmax(0, base - bed);
    step->now[OB_SURF_FRONT_SPEED][front] = peeling_speed(step, back);
}

static void set_clock(const ref_step *step, int front, bool continued)
{
    const double *const *old = step->old;
    double *const *now = step->now;
    const bool breaking = continued && old[OB_SURF_FRONT_ELAPSED][front] >= 0;
    const double limit = step->params->breaking_ratio;
    const double ratio =
        ref_breaker_ratio(now[OB_SURF_FRONT_HEIGHT][front], now[OB_SURF_FRONT_DEPTH][front]);
    const double old_ratio =
        ref_breaker_ratio(old[OB_SURF_FRONT_HEIGHT][front], old[OB_SURF_FRONT_DEPTH][front]);
    now[OB_SURF_FRONT_STATE][front] = breaking ? OB_SURF_BREAKING : OB_SURF_UNBROKEN;
    now[OB_SURF_FRONT_LAST_PHASE][front] = continued ? old[OB_SURF_FRONT_PHASE][front] : 0;
    if (breaking)
        now[OB_SURF_FRONT_OWN][front] = old[OB_SURF_FRONT_ELAPSED][front] + step->dt;
    else if (ratio > limit)
        now[OB_SURF_FRONT_OWN][front] =
            continued && old_ratio <= limit ? step->dt * (ratio - limit) / (ratio - old_ratio) : 0;
}

static void track_lane(const ref_step *step, int lane)
{
    candidate continued[OB_SURF_SLOTS] = {0}, newcomers[OB_SURF_SLOTS] = {0};
    for (int column = 1; column < step->lanes.columns - 1; column++) {
        const candidate found = candidate_at(step, lane, column);
        if (!found.exists)
            continue;
        const int slot = owner_of(step, lane, found.position);
        if (slot == NO_SLOT) {
            if (found.drop > step->params->least_drop)
                rank_newcomer(newcomers, found);
        } else if (!continued[slot].exists ||
                   travel(step, lane, slot, found.position) <
                       travel(step, lane, slot, continued[slot].position)) {
            continued[slot] = found;
        }
    }
    int placed = 0;
    for (int slot = 0; slot < OB_SURF_SLOTS; slot++) {
        const candidate held = continued[slot].exists ? continued[slot] : newcomers[placed++];
        if (held.exists) {
            measure(step, lane * OB_SURF_SLOTS + slot, held.position);
            set_clock(step, lane * OB_SURF_SLOTS + slot, continued[slot].exists);
        }
    }
}

void ref_stage_track(const ref_step *step)
{
    for (int lane = 0; lane < step->lanes.count; lane++)
        track_lane(step, lane);
}
