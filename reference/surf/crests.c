/* Fronts are linked into crests, along which breaking spreads. */
#include "reference/surf/peel.h"
#include "reference/surf/stages.h"

#include <math.h>

#define LEAST_DEPTH 0.05
#define WIDEST_GAP 2.0

enum { NO_FRONT = -1 };

static bool can_link(const ref_step *step, int front)
{
    return ref_step_has_front(step, front) && step->now[OB_SURF_FRONT_DEPTH][front] > LEAST_DEPTH;
}

static double gap(const ref_step *step, int a, int b)
{
    return fabs(step->now[OB_SURF_FRONT_POSITION][a] - step->now[OB_SURF_FRONT_POSITION][b]);
}

static int nearest_in_lane(const ref_step *step, int front, int lane)
{
    int nearest = NO_FRONT;
    for (int other = lane * OB_SURF_SLOTS; other < (lane + 1) * OB_SURF_SLOTS; other++)
        if (can_link(step, other) &&
            (nearest == NO_FRONT || gap(step, front, other) < gap(step, front, nearest)))
            nearest = other;
    return nearest;
}

void ref_stage_link(const ref_step *step)
{
    const double *speed = step->now[OB_SURF_FRONT_SPEED];
    for (int front = 0; front < ref_step_fronts(step) - OB_SURF_SLOTS; front++) {
        const int lane = front / OB_SURF_SLOTS, other = nearest_in_lane(step, front, lane + 1);
        if (other == NO_FRONT || nearest_in_lane(step, other, lane) != front ||
            gap(step, front, other) >= WIDEST_GAP)
            continue;
        step->now[OB_SURF_FRONT_NEXT][front] = other % OB_SURF_SLOTS;
        step->now[OB_SURF_FRONT_COST][front] = hypot(gap(step, front, other), step->lanes.spacing) *
                                               (1 / speed[front] + 1 / speed[other]) / 2;
    }
}

/* Over the link that leaves `front` for the next lane, if there is one. */
static void spread(const ref_step *step, int front, bool forward)
{
    const int next = (int)step->now[OB_SURF_FRONT_NEXT][front];
    if (next == NO_FRONT)
        return;
    const int other = (front / OB_SURF_SLOTS + 1) * OB_SURF_SLOTS + next;
    const int from = forward ? front : other, to = forward ? other : front;
    double *elapsed = step->now[OB_SURF_FRONT_ELAPSED];
    if (step->now[OB_SURF_FRONT_STATE][to] != OB_SURF_BREAKING)
        elapsed[to] = fmax(elapsed[to], elapsed[from] - step->now[OB_SURF_FRONT_COST][front]);
}

/* A quickest path along a crest never turns back, so one sweep each way finds them all. */
void ref_stage_arrive(const ref_step *step)
{
    for (int front = 0; front < ref_step_fronts(step); front++)
        step->now[OB_SURF_FRONT_ELAPSED][front] = step->now[OB_SURF_FRONT_OWN][front];
    const int links = ref_step_fronts(step) - OB_SURF_SLOTS;
    for (int front = 0; front < links; front++)
        spread(step, front, true);
    for (int front = links - 1; front >= 0; front--)
        spread(step, front, false);
}

void ref_stage_phase(const ref_step *step)
{
    double *const *now = step->now;
    for (int front = 0; front < ref_step_fronts(step); front++)
        if (ref_step_has_front(step, front))
            now[OB_SURF_FRONT_PHASE][front] =
                fmax(now[OB_SURF_FRONT_LAST_PHASE][front],
                     ref_breaker_phase(now[OB_SURF_FRONT_ELAPSED][front] - REF_STEEPENING_TIME,
                                       now[OB_SURF_FRONT_HEIGHT][front]));
}
