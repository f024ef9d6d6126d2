/* Peeling: fronts are linked into crests, breaking spreads along them, and each gets its phase. */
#include "surf/grid.cl"
#include "surf/section.cl"

#define WIDEST_GAP REAL(2.0)
#define STEEPENING REAL(0.6)
#define RISING REAL(0.25)

INLINE bool can_link(const surf *s, int front)
{
    return front_plane(s, FRONT_DEPTH)[front] > SHALLOWEST;
}

/* The front of that lane which is nearest to `front`, or -1. */
INLINE int nearest_in_lane(const surf *s, int index, int front)
{
    global const real *position = front_plane(s, FRONT_POSITION);
    int nearest = -1;
    real least = WIDEST_GAP;
    for (int other = index * SURF_SLOTS; other < (index + 1) * SURF_SLOTS; other++) {
        const real gap = fabs(position[other] - position[front]);
        if (can_link(s, other) && gap < least) {
            nearest = other;
            least = gap;
        }
    }
    return nearest;
}

kernel void surf_link(SURF_ARGS)
{
    const surf s = THE_SURF;
    const int front = get_global_id(0), index = front / SURF_SLOTS;
    if (index >= grid.lanes || !IS_DUE)
        return;

    const bool may_link = index + 1 < grid.lanes && can_link(&s, front);
    const int other = may_link ? nearest_in_lane(&s, index + 1, front) : -1;
    real next = -1, cost = 0;
    if (other >= 0 && nearest_in_lane(&s, index, other) == front) {
        global const real *position = front_plane(&s, FRONT_POSITION);
        global const real *speed = front_plane(&s, FRONT_SPEED);
        const real spacing =
            LANE_AXES(&s, cell_size(&s)).y * LANE_AXES(&s, cell_counts(&s)).y / grid.lanes;
        next = other % SURF_SLOTS;
        cost = hypot(position[other] - position[front], spacing) *
               (1 / speed[front] + 1 / speed[other]) / 2;
    }
    front_plane(&s, FRONT_NEXT)[front] = next;
    front_plane(&s, FRONT_COST)[front] = cost;
}

/* A breaking front listens to nobody, so nothing passes through it either. */
INLINE relay first_relay(const surf *s, int front)
{
    global const real *next = front_plane(s, FRONT_NEXT), *cost = front_plane(s, FRONT_COST);
    const int slot = front % SURF_SLOTS, first = front - slot;
    relay heard = {front_plane(s, FRONT_OWN)[front], {0, cost[front]}, {-1, -1}};
    if (front_plane(s, FRONT_STATE)[front] != FRONT_IS_UNBROKEN)
        return heard;
    for (int other = max(first - SURF_SLOTS, 0); other < first; other++)
        if (next[other] == slot) {
            heard.source[0] = other;
            heard.cost[0] = cost[other];
        }
    if (next[front] >= 0)
        heard.source[1] = first + SURF_SLOTS + (int)next[front];
    return heard;
}

INLINE relay next_relay(global const relay *relays, int front)
{
    relay heard = relays[front];
    UNROLL
    for (int way = 0; way < 2; way++) {
        if (heard.source[way] < 0)
            continue;
        global const relay *source = relays + heard.source[way];
        heard.elapsed = max(heard.elapsed, source->elapsed - heard.cost[way]);
        heard.cost[way] += source->cost[way];
        heard.source[way] = source->source[way];
    }
    return heard;
}

/* One work-group. A sweep along a crest is serial; doubling each front's horizon in every round
 * gives the same times in log2(lanes) rounds. `relays` holds two for each front. */
kernel void surf_arrive(SURF_ARGS, global relay *relays)
{
    const surf s = THE_SURF;
    const int count = grid.lanes * SURF_SLOTS, end = IS_DUE ? count : 0;
    const int first = get_local_id(0), stride = get_local_size(0);
    const int rounds = 32 - clz(grid.lanes - 1);
    for (int front = first; front < end; front += stride)
        relays[front] = first_relay(&s, front);
    for (int round = 0; round < rounds; round++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (int front = first; front < end; front += stride)
            relays[(~round & 1) * count + front] = next_relay(relays + (round & 1) * count, front);
    }
    for (int front = first; front < end; front += stride)
        front_plane(&s, FRONT_ELAPSED)[front] = relays[(rounds & 1) * count + front].elapsed;
}

INLINE real tip_level(real phase)
{
    return knot_point(section_at(phase), TIP_KNOT).y;
}

INLINE real falling_phase(real fallen)
{
    const real level = tip_level(REAL(0.5)) - fallen;
    real low = REAL(0.5), width = REAL(0.27);
    ROLLED
    for (int step = 0; step < 10; step++) {
        width /= 2;
        low += tip_level(low + width) > level ? width : 0;
    }
    return low + width / 2;
}

INLINE real breaking_phase(real elapsed, real height)
{
    if (elapsed < STEEPENING)
        return REAL(0.32) * smooth_step((real)0, STEEPENING, elapsed);
    const real falling = elapsed - (STEEPENING + RISING), fall = sqrt(REAL(1.2) * height / GRAVITY);
    if (falling < 0)
        return REAL(0.5) + REAL(0.18) * falling / RISING;
    if (falling < fall)
        return falling_phase(GRAVITY * falling * falling / (2 * height));
    return min(LANDED + REAL(0.23) * (falling - fall), (real)1);
}

kernel void surf_phase(SURF_ARGS)
{
    const surf s = THE_SURF;
    const int front = get_global_id(0);
    if (front >= grid.lanes * SURF_SLOTS || !IS_DUE)
        return;
    const real phase =
        breaking_phase(front_plane(&s, FRONT_ELAPSED)[front], front_plane(&s, FRONT_HEIGHT)[front]);
    front_plane(&s, FRONT_PHASE)[front] = max(phase, front_plane(&s, FRONT_LAST_PHASE)[front]);
}
