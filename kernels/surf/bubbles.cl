/* Bubbles: released where a lip has landed, then carried along as they rise. */
#include "surf/grid.cl"

#define DRAG REAL(0.9)
#define RESPONSE_TIME REAL(0.09)

typedef struct {
    real2 place;
    real height, speed, radius;
} bubble;

INLINE bubble no_bubble(void)
{
    bubble none = {(real2)0, 0, 0, 0};
    return none;
}

INLINE stencil stencil_of_point(const surf *s, real2 point)
{
    return stencil_at(s, 0, (point - first_centre(s)) / cell_size(s));
}

INLINE real scattered(int number, uint multiplier)
{
    return ((number + 1) * multiplier >> 8) * REAL(0x1p-24);
}

INLINE bubble new_bubble(const surf *s, int number)
{
    const int front = number / SURF_BUBBLES;
    const real height = front_plane(s, FRONT_HEIGHT)[front];
    const real ahead = height * (REAL(0.55) + 2 * scattered(number, 0xd1b54a33U));
    const lane_place row = lane_at(s, front / SURF_SLOTS);
    const real2 place = (real2)(front_plane(s, FRONT_POSITION)[front] + s->grid.landward * ahead,
                                LANE_AXES(s, first_centre(s)).y +
                                    (row.row + row.fraction) * LANE_AXES(s, cell_size(s)).y);
    const real depth = sample_water(s, DEPTH, stencil_of_point(s, LANE_AXES(s, place)));
    bubble made = {LANE_AXES(s, place),
                   max(depth - height * scattered(number, 0x8cb92ba7U), depth / 10), 0,
                   REAL(5e-4) * exp10(scattered(number, 0xabc98389U))};
    return made;
}

/* The speed relaxes exponentially, which is integrated exactly: the rate does not matter. */
INLINE bubble moved_bubble(const surf *s, bubble b, real time)
{
    const stencil around = stencil_of_point(s, b.place);
    const real terminal = sqrt(8 * GRAVITY / (3 * DRAG) * b.radius) -
                          b.height * sample_cells(s, SURF_DIVERGENCE, around);
    const real relaxed = (b.speed - terminal) * -expm1(-time / RESPONSE_TIME);
    b.height = max(b.height + (terminal * time + RESPONSE_TIME * relaxed), (real)0);
    b.speed -= relaxed;
    b.place += time * sample_velocity(s, around);
    return b.height < sample_water(s, DEPTH, stencil_of_point(s, b.place)) ? b : no_bubble();
}

kernel void surf_bubbles(SURF_ARGS, global real *bubbles)
{
    const surf s = THE_SURF;
    const int number = get_global_id(0), count = grid.lanes * SURF_SLOTS * SURF_BUBBLES;
    if (number >= count || !IS_DUE)
        return;

    global real *own = bubbles + number;
    bubble b = {(real2)(own[BUBBLE_X * count], own[BUBBLE_Y * count]), own[BUBBLE_HEIGHT * count],
                own[BUBBLE_SPEED * count], own[BUBBLE_RADIUS * count]};
    const real release = LANDED + REAL(0.23) / SURF_BUBBLES * (number % SURF_BUBBLES);
    const real phase = front_plane(&s, FRONT_PHASE)[number / SURF_BUBBLES];
    real time = step.dt;
    if (front_plane(&s, FRONT_LAST_PHASE)[number / SURF_BUBBLES] <= release && release < phase &&
        phase < 1) {
        b = new_bubble(&s, number);
        time = min(time, (phase - release) / REAL(0.23));
    }
    b = b.radius > 0 ? moved_bubble(&s, b, time) : no_bubble();
    own[BUBBLE_X * count] = b.place.x;
    own[BUBBLE_Y * count] = b.place.y;
    own[BUBBLE_HEIGHT * count] = b.height;
    own[BUBBLE_SPEED * count] = b.speed;
    own[BUBBLE_RADIUS * count] = b.radius;
}
