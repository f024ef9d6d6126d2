/* Finding the fronts of a lane, and giving each the slot that it had. */
#include "surf/grid.cl"

/* The drop along a lane, by columns counted from the sea. */
typedef struct {
    global const real *first;
    int stride, next_row, length;
    real fraction;
} profile;

INLINE profile profile_of(const surf *s, lane_place place)
{
    const int2 counts = LANE_AXES(s, cell_counts(s)),
               strides = LANE_AXES(s, ((int2)(1, s->grid.nx)));
    const int start = s->grid.landward > 0 ? 0 : counts.x - 1;
    profile line = {cell_plane(s, SURF_DROP) + (max(place.row, 0) * strides.y + start * strides.x),
                    s->grid.landward * strides.x,
                    place.row >= 0 && place.row < counts.y - 1 ? strides.y : 0, counts.x,
                    place.fraction};
    return line;
}

/* The rows on either side of the lane. They are subtracted before they are blended, which keeps
 * the place of a flat peak accurate. */
INLINE real2 rows_at(profile line, int column)
{
    global const real *at = line.first + column * line.stride;
    return (real2)(at[0], at[line.next_row]);
}

INLINE real blended(profile line, real2 rows)
{
    return rows.x + line.fraction * (rows.y - rows.x);
}

INLINE bool is_peak(profile line, int column, real2 here, int window)
{
    for (int k = 2; k <= window; k++)
        if ((column >= k && blended(line, here - rows_at(line, column - k)) <= 0) ||
            (column + k < line.length && blended(line, here - rows_at(line, column + k)) < 0))
            return false;
    return true;
}

/* A candidate, ranked for a place: by its nearness to a slot's front, or by its drop. */
typedef struct {
    real position, rank;
} claim;

#define UNCLAIMED (-INFINITY)

typedef struct {
    claim continued[SURF_SLOTS], born[SURF_SLOTS];
} claims;

INLINE void place_candidate(const surf *s, int first_slot, real position, real drop,
                            local claims *found)
{
    int owner = -1;
    real nearest = s->constants.reach;
    for (int slot = 0; slot < SURF_SLOTS; slot++) {
        const real gap = fabs(position - front_plane(s, FRONT_POSITION)[first_slot + slot]);
        if (front_plane(s, FRONT_STATE)[first_slot + slot] != FRONT_IS_EMPTY && gap < nearest) {
            owner = slot;
            nearest = gap;
        }
    }
    claim offered = {position, owner < 0 ? drop : -nearest};
    if (owner >= 0 && offered.rank > found->continued[owner].rank)
        found->continued[owner] = offered;
    if (owner >= 0 || drop <= s->constants.least_drop)
        return;
    int place = SURF_SLOTS;
    for (; place > 0 && drop > found->born[place - 1].rank; place--)
        if (place < SURF_SLOTS)
            found->born[place] = found->born[place - 1];
    if (place < SURF_SLOTS)
        found->born[place] = offered;
}

/* The first candidate from `column` up to `end`, or else `end`. */
INLINE int next_candidate(const surf *s, profile line, int column, int end)
{
    if (column >= end)
        return end;
    real2 here = rows_at(line, column);
    real rise = blended(line, here - rows_at(line, column - 1));
    for (; column < end; column++) {
        const real2 after = rows_at(line, column + 1);
        const real fall = blended(line, here - after);
        if (blended(line, here) > s->constants.least_drop / 2 && rise > 0 && fall >= 0 &&
            is_peak(line, column, here, s->grid.window))
            break;
        rise = -fall;
        here = after;
    }
    return column;
}

INLINE real peak_position(const surf *s, profile line, int column)
{
    const real first = LANE_AXES(s, first_centre(s)).x, size = LANE_AXES(s, cell_size(s)).x;
    const real2 here = rows_at(line, column);
    const real rise = blended(line, here - rows_at(line, column - 1));
    const real fall = blended(line, here - rows_at(line, column + 1));
    const real beyond = (rise - fall) / (2 * (rise + fall));
    const int cell = s->grid.landward > 0 ? column : line.length - 1 - column;
    return first + cell * size + s->grid.landward * beyond * size;
}

/* Each work-item searches a stretch of the lane. The lane's two end columns lie in none. */
INLINE int stretch_start(profile line, int stretch)
{
    return 1 + (uint)(stretch * max(line.length - 2, 0)) / (uint)get_local_size(0);
}

/* `firsts` has each stretch's first candidate, or -1. Another lies beyond the window of that. */
INLINE void place_candidates(const surf *s, profile line, int index, local const int *firsts,
                             local claims *found)
{
    for (int slot = 0; slot < SURF_SLOTS; slot++)
        found->continued[slot].rank = found->born[slot].rank = UNCLAIMED;
    ROLLED
    for (int stretch = 0; stretch < get_local_size(0); stretch++) {
        if (firsts[stretch] < 0)
            continue;
        const int end = stretch_start(line, stretch + 1);
        for (int column = firsts[stretch]; column < end;
             column = next_candidate(s, line, column + s->grid.window + 1, end))
            place_candidate(s, index * SURF_SLOTS, peak_position(s, line, column),
                            blended(line, rows_at(line, column)), found);
    }
}

/* At a coordinate along the lane, and `aside` metres off it. */
INLINE stencil lane_stencil(const surf *s, lane_place place, real position, real aside)
{
    const real2 size = LANE_AXES(s, cell_size(s));
    const real2 offset = (real2)((position - LANE_AXES(s, first_centre(s)).x) / size.x,
                                 place.fraction + aside / size.y);
    return stencil_at(s, LANE_AXES(s, ((int2)(0, place.row))), LANE_AXES(s, offset));
}

INLINE real sample_level(const surf *s, stencil around)
{
    return sample_water(s, DEPTH, around) + sample_water(s, BED, around);
}

INLINE real peeling_speed(const surf *s, lane_place place, real back)
{
    const real span = s->constants.reach, least_tilt = REAL(0.005);
    const int2 discharge = LANE_AXES(s, ((int2)(DISCHARGE_X, DISCHARGE_Y)));
    const stencil here = lane_stencil(s, place, back, 0);
    const stencil left = lane_stencil(s, place, back, -span / 2);
    const stencil right = lane_stencil(s, place, back, span / 2);
    const real tilt = fabs(sample_level(s, right) - sample_level(s, left)) / span;
    const real outflow = sample_water(s, discharge.x, lane_stencil(s, place, back + span / 2, 0)) -
                         sample_water(s, discharge.x, lane_stencil(s, place, back - span / 2, 0)) +
                         (sample_water(s, discharge.y, right) - sample_water(s, discharge.y, left));
    const real carried = REAL(0.65) * sqrt(GRAVITY * max(sample_water(s, DEPTH, here), (real)0)) +
                         REAL(0.35) * length(sample_velocity(s, here));
    const real sweeping = fabs(outflow) / span / max(tilt, least_tilt);
    const real weight = smooth_step(least_tilt, REAL(0.05), tilt) / 2;
    return clamp((1 - weight) * carried + weight * sweeping, REAL(0.6), REAL(8.0));
}

/* The planes that this stage writes, of one slot. */
typedef struct {
    real planes[FRONT_NEXT];
} tracked;

INLINE void measure_front(const surf *s, lane_place place, real position, tracked *front)
{
    const real ahead = s->grid.landward * s->constants.reach;
    const real base = sample_level(s, lane_stencil(s, place, position + ahead, 0));
    const real top = sample_level(s, lane_stencil(s, place, position - ahead, 0));
    const real bed = sample_water(s, BED, lane_stencil(s, place, position, 0));
    front->planes[FRONT_STATE] = FRONT_IS_UNBROKEN;
    front->planes[FRONT_POSITION] = position;
    front->planes[FRONT_BASE] = base;
    front->planes[FRONT_HEIGHT] = max(top - base, REAL(0.01));
    front->planes[FRONT_DEPTH] = max(base - bed, (real)0);
    front->planes[FRONT_SPEED] = peeling_speed(s, place, position - ahead);
}

/* A nucleus is dated within the step, so that its time does not depend on the rate. */
INLINE void start_clock(const surf *s, int slot, bool is_continued, real dt, tracked *front)
{
    const real limit = s->constants.breaking_ratio, elapsed = front_plane(s, FRONT_ELAPSED)[slot];
    const real ratio = front_ratio(front->planes[FRONT_HEIGHT], front->planes[FRONT_DEPTH]);
    const real was =
        front_ratio(front_plane(s, FRONT_HEIGHT)[slot], front_plane(s, FRONT_DEPTH)[slot]);
    if (is_continued && elapsed >= 0) {
        front->planes[FRONT_STATE] = FRONT_IS_BREAKING;
        front->planes[FRONT_OWN] = elapsed + dt;
    } else if (ratio > limit) {
        front->planes[FRONT_OWN] =
            is_continued && was <= limit ? dt * (ratio - limit) / (ratio - was) : 0;
    }
    front->planes[FRONT_LAST_PHASE] = is_continued ? front_plane(s, FRONT_PHASE)[slot] : 0;
}

INLINE void fill_slot(const surf *s, int index, int slot, local const claims *found, real dt)
{
    int births = 0;
    for (int lower = 0; lower < slot; lower++)
        births += found->continued[lower].rank == UNCLAIMED;
    const bool is_continued = found->continued[slot].rank != UNCLAIMED;
    local const claim *chosen = is_continued ? found->continued + slot : found->born + births;
    tracked front = {{0}};
    front.planes[FRONT_OWN] = NEVER;
    if (chosen->rank != UNCLAIMED) {
        measure_front(s, lane_at(s, index), chosen->position, &front);
        start_clock(s, index * SURF_SLOTS + slot, is_continued, dt, &front);
    }
    UNROLL
    for (int plane = 0; plane < FRONT_NEXT; plane++)
        front_plane(s, plane)[index * SURF_SLOTS + slot] = front.planes[plane];
}

/* A work-group takes a lane. All search it, one places the few candidates in their order, and then
 * the slots are shared out. */
kernel void surf_track(SURF_ARGS)
{
    local int firsts[SURF_MOST_STRETCHES];
    local claims found;
    const surf s = THE_SURF;
    const int index = get_group_id(1), item = get_local_id(0);
    const bool is_due = IS_DUE;
    const profile line = profile_of(&s, lane_at(&s, index));

    const int end = stretch_start(line, item + 1);
    const int first = is_due ? next_candidate(&s, line, stretch_start(line, item), end) : end;
    firsts[item] = first < end ? first : -1;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item == 0)
        place_candidates(&s, line, index, firsts, &found);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    ROLLED
    for (int slot = item; is_due && slot < SURF_SLOTS; slot += get_local_size(0))
        fill_slot(&s, index, slot, &found, step.dt);
}
