/* Peeling: fronts are linked into crests, breaking spreads along them, and each gets its phase. */
#include "surf/grid.cl"
#include "surf/section.cl"

#define WIDEST_GAP REAL(2.0)
#define STEEPENING REAL(0.6)
#define RISING REAL(0.25)
#define FIRST_HOPS 15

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

/* The front of that lane to which `front` is linked, or -1. */
INLINE int partner_in_lane(const surf *s, int index, int front)
{
    if (index < 0 || index >= s->grid.lanes || !can_link(s, front))
        return -1;
    const int other = nearest_in_lane(s, index, front);
    return other >= 0 && nearest_in_lane(s, front / SURF_SLOTS, other) == front ? other : -1;
}

INLINE real link_cost(const surf *s, int front, int other)
{
    global const real *position = front_plane(s, FRONT_POSITION);
    global const real *speed = front_plane(s, FRONT_SPEED);
    const real spacing =
        LANE_AXES(s, cell_size(s)).y * LANE_AXES(s, cell_counts(s)).y / s->grid.lanes;
    return hypot(position[other] - position[front], spacing) *
           (1 / speed[front] + 1 / speed[other]) / 2;
}

/* `relays` holds two for each front, and this writes the first. A breaking front listens to nobody,
 * so nothing passes through it either. */
kernel void surf_link(SURF_ARGS, global relay *relays)
{
    const surf s = THE_SURF;
    const int front = get_global_id(0), index = front / SURF_SLOTS;
    if (index >= grid.lanes || !IS_DUE)
        return;

    const int before = partner_in_lane(&s, index - 1, front);
    const int after = partner_in_lane(&s, index + 1, front);
    const bool listens = front_plane(&s, FRONT_STATE)[front] == FRONT_IS_UNBROKEN;
    const relay first = {front_plane(&s, FRONT_OWN)[front],
                         {before < 0 ? 0 : link_cost(&s, front, before),
                          after < 0 ? 0 : link_cost(&s, front, after)},
                         {listens ? before : -1, listens ? after : -1}};
    relays[front] = first;
    front_plane(&s, FRONT_NEXT)[front] = after < 0 ? -1 : after % SURF_SLOTS;
    front_plane(&s, FRONT_COST)[front] = first.cost[1];
}

/* A sweep along a crest is serial. Instead each front first listens a few lanes either way, and
 * then passes along the whole crest in strides of that many. */
INLINE relay listen(global const relay *relays, int front, int hops)
{
    relay heard = relays[front];
    ROLLED
    for (int hop = 0; hop < hops && max(heard.source[0], heard.source[1]) >= 0; hop++) {
        UNROLL
        for (int way = 0; way < 2; way++) {
            /* A way that has ended reads the front itself, and hears nothing new. */
            const bool goes_on = heard.source[way] >= 0;
            global const relay *source = relays + (goes_on ? heard.source[way] : front);
            const real elapsed = source->elapsed - heard.cost[way];
            const int next = source->source[way];
            heard.elapsed = max(heard.elapsed, elapsed);
            heard.cost[way] += source->cost[way];
            heard.source[way] = goes_on ? next : -1;
        }
    }
    return heard;
}

kernel void surf_relay(SURF_ARGS, global relay *relays)
{
    const int front = get_global_id(0), count = grid.lanes * SURF_SLOTS;
    if (front < count && IS_DUE)
        relays[count + front] = listen(relays, front, FIRST_HOPS);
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

kernel void surf_phase(SURF_ARGS, global const relay *relays)
{
    const surf s = THE_SURF;
    const int front = get_global_id(0), count = grid.lanes * SURF_SLOTS;
    if (front >= count || !IS_DUE)
        return;
    const real elapsed = listen(relays + count, front, grid.lanes).elapsed;
    const real phase = breaking_phase(elapsed, front_plane(&s, FRONT_HEIGHT)[front]);
    front_plane(&s, FRONT_ELAPSED)[front] = elapsed;
    front_plane(&s, FRONT_PHASE)[front] = max(phase, front_plane(&s, FRONT_LAST_PHASE)[front]);
}
