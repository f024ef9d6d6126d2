/* Gauges, buoys and point queries (docs/models/probe.md). A work-item is one point at one time. */
#include "probe/sums.cl"

enum { QUERY_ITERATIONS = 3, NEWTON_TRIES = 40 };

typedef struct {
    real2 offset; /* from the point to where this water rests */
    real height;
    real2 disp, slope;
    real xx, yy, xy;
} water;

static water water_at(const instant *at, real2 offset)
{
    const real8 sum = sum_waves(at, offset, SURFACE);
    const water found = {offset, sum.s0, sum.s12, sum.s34, sum.s5, sum.s6, sum.s7};
    return found;
}

static real2 displacement_at(const instant *at, real2 offset)
{
    return sum_waves(at, offset, DISPLACEMENT).s12;
}

static real min_stretch(water w)
{
    return 1 + ((w.xx + w.yy) / 2 - hypot((w.xx - w.yy) / 2, w.xy));
}

static real stretch_along(real2 step, real2 change)
{
    return 1 + dot(change, step) / (dot(step, step) + REAL(1e-4));
}

/* Iterates o = -D(x + o) from o = 0, where the displacement is `disp`. */
static water query(const instant *at, real2 disp, bool *folded)
{
    real2 offset = 0;
    real least = 1;
    for (int j = 1; j < QUERY_ITERATIONS; j++) {
        const real2 next = displacement_at(at, -disp);
        least = fmin(least, stretch_along(-disp - offset, next - disp));
        offset = -disp;
        disp = next;
    }
    const water last = water_at(at, -disp);
    least = fmin(least, stretch_along(-disp - offset, last.disp - disp));
    *folded = fmin(least, min_stretch(last)) < 0;
    return last;
}

static real miss(water w)
{
    const real2 r = w.offset + w.disp;
    return hypot(r.x, r.y);
}

static real2 newton_step(water w)
{
    const real2 r = w.offset + w.disp;
    return (real2)(w.xy * r.y - (1 + w.yy) * r.x, w.xy * r.x - (1 + w.xx) * r.y) /
           JACOBIAN_OF(w.xx, w.yy, w.xy);
}

/* The miss that rounding alone leaves. `excursion` is the rms displacement. */
static real rounding_level(water w, real excursion)
{
    const real distance = hypot(w.offset.x, w.offset.y);
#if FP64
    return 1e-13 * (fmin(excursion, 1) + distance);
#else
    return 0x1p-23f * (excursion + distance);
#endif
}

/* Moves to the water that is right above the point. False where the surface folds. */
static bool settle(const instant *at, real excursion, water *best)
{
    real2 step = newton_step(*best);
    for (int tries = 0; miss(*best) > rounding_level(*best, excursion); tries++) {
        const bool is_near = miss(*best) <= 16 * rounding_level(*best, excursion);
        if (tries == NEWTON_TRIES)
            return is_near || miss(*best) <= REAL(1e-6);
        const water tried = water_at(at, best->offset + step);
        if (!(min_stretch(tried) > 0))
            return false;
        if (miss(tried) < miss(*best)) {
            *best = tried;
            step = newton_step(tried);
        } else if (is_near) {
            break;
        } else {
            step /= 2;
        }
    }
    return true;
}

static real4 unit_normal(water w)
{
    const real4 normal =
        (real4)(w.xy * w.slope.y - (1 + w.yy) * w.slope.x,
                w.xy * w.slope.x - (1 + w.xx) * w.slope.y, JACOBIAN_OF(w.xx, w.yy, w.xy), 0);
    const real size = sqrt(dot(normal, normal));
    return size == 0 ? (real4)(0, 0, 1, 0) : (real4)(refined_unit(normal.xyz / size), 0);
}

/* Neighbouring work-items are neighbouring times of a point, and so read the same waves. */
#define LOCATE_OR_RETURN(id, at)                                                                   \
    const int id = get_global_id(0);                                                               \
    if (id >= times * points)                                                                      \
        return;                                                                                    \
    const instant at = {waves, arrivals + (size_t)(id / times) * count, count, ticks[id % times]}

/* `values` is [field][point][time]. */
__kernel void read_probes(__global const probe_wave *waves, __global const probe_arrival *arrivals,
                          int count, __global const uint *ticks, int times, int points,
                          __global real *values, __global const real *levels,
                          __global const uchar *follows, float excursion)
{
    LOCATE_OR_RETURN(id, at);
    const real8 flow = sum_waves(&at, 0, FLOW);
    bool folded;
    water w;
    if (follows[id / times]) {
        w = water_at(&at, 0);
        folded = min_stretch(w) < 0;
    } else {
        w = query(&at, displacement_at(&at, 0), &folded);
        water root = w;
        folded = folded || !settle(&at, excursion, &root);
        if (!folded)
            w = root;
    }
    const real4 normal = unit_normal(w);
    const real read[PROBE_FIELD_COUNT] = {
        [PROBE_HEIGHT] = w.height,
        [PROBE_DISP_X] = w.disp.x,
        [PROBE_DISP_Y] = w.disp.y,
        [PROBE_NORMAL_X] = normal.x,
        [PROBE_NORMAL_Y] = normal.y,
        [PROBE_NORMAL_Z] = normal.z,
        [PROBE_VELOCITY_X] = flow.s0,
        [PROBE_VELOCITY_Y] = flow.s1,
        [PROBE_VELOCITY_Z] = flow.s2,
        [PROBE_PRESSURE] = flow.s3,
        [PROBE_FOLDED] = folded,
        [PROBE_ACCELERATION_X] = flow.s4,
        [PROBE_ACCELERATION_Y] = flow.s5,
        [PROBE_ACCELERATION_Z] = flow.s6,
        [PROBE_WET] = levels[id / times] <= w.height,
    };
    for (int field = 0; field < PROBE_FIELD_COUNT; field++)
        values[field * times * points + id] = read[field];
}

__kernel void query_heights(__global const probe_wave *waves,
                            __global const probe_arrival *arrivals, int count,
                            __global const uint *ticks, int times, int points,
                            __global real *values)
{
    LOCATE_OR_RETURN(id, at);
    bool folded;
    values[id] = query(&at, displacement_at(&at, 0), &folded).height;
}
