/* Gauges in a design sea (docs/models/design-seas.md). A work-item is one point at one time. It
 * reads the point's transformed series if there are any, and else sums every wave and pair. */
#include "probe/terms.cl"

INLINE probe_angle phases_at(const site *at, int place, uint ticks)
{
    return phase_now(LOAD(at->phases + place),
                     LOAD((__global const one_angle *)MEMBER(at, RATE) + place),
                     LOAD((__global const one_angle *)MEMBER(at, FRACTION) + place), ticks);
}

typedef enum { SURFACE, SURFACE_FOR_PAIRS, FLOW } wanted;

static real8 sum_waves(const site *at, uint ticks, wanted what, real z, real rise)
{
    real8 total = 0, lost = 0;
    for (int first = 0; first < at->places; first += RUN * BUNDLE) {
        bundle sum[CHANNELS] = {0};
        for (int i = first; i < min(first + RUN * BUNDLE, at->places); i += BUNDLE) {
            const cplx turn = turn_by(phases_at(at, i, ticks));
            if (what == FLOW)
                add_wave_flow(at, i, z, rise, turn, sum);
            else
                add_wave_surface(at, i, what == SURFACE_FOR_PAIRS, turn, sum);
        }
        ADD_COMPENSATED(real8, total, lost, across_bundles(sum));
    }
    return total;
}

/* The second-order surface, then its flow. The first `paired` places hold the paired waves. */
static real16 sum_pairs(const site *at, uint ticks, int paired)
{
    real16 total = 0, lost = 0;
    for (int i = 0; i < paired; i++) {
        bundle surface[CHANNELS] = {0}, flow[CHANNELS] = {0};
#if BUNDLE == 8
        const one_angle own = phases_at(at, i, ticks).s0;
#else
        const one_angle own = phases_at(at, i, ticks);
#endif
        for (int j = i; j < paired; j += BUNDLE) {
            const probe_angle others = phases_at(at, j, ticks);
            ROLLED
            for (int sign = -1; sign <= 1; sign += 2) {
                term t;
                load_pairs(at, j, i, sign, (real)(j - i) + ELEMENTS, &t);
                const cplx turn = turn_by(others + (one_angle)sign * own);
                add_surface(&t, turn, surface);
                add_flow(&t, turn, flow);
            }
        }
        surface[SURFACE_SECOND] = surface[SURFACE_HEIGHT];
        ADD_COMPENSATED(real16, total, lost,
                        (real16)(across_bundles(surface), across_bundles(flow)));
    }
    return total;
}

/* One time in the series of one point. */
typedef struct {
    __global const real8 *series; /* [layer][cell] */
    int cells, first;
    real weights[GAUSSIAN_TAPS];
} stencil;

INLINE void set_weights(stencil *near, real fraction)
{
    const real8 ahead = (real8)(1, 2, 3, 4, 5, 6, 7, 8) - GAUSSIAN_TAPS / 2;
    for (int i = 0; i < GAUSSIAN_TAPS / 8; i++) {
        const real8 x = (ahead + (real)(8 * i)) - fraction;
        vstore8(exp(x * x * (-1 / GAUSSIAN_WIDTH)) * GAUSSIAN_PEAK, i, near->weights);
    }
}

INLINE real8 read_layer(const stencil *near, int layer)
{
    __global const real8 *series = near->series + (size_t)layer * near->cells;
    real8 sum = 0;
    UNROLL
    for (int i = 0; i < GAUSSIAN_TAPS; i++)
        sum += near->weights[i] * series[(near->first + i) & (near->cells - 1)];
    return sum;
}

/* The polynomial through the flow at Chebyshev's nodes, at x from -1 to 1, in barycentric form. */
static real8 read_between_levels(const stencil *near, __global const real2 *nodes, int levels,
                                 real x)
{
    real8 sum = 0;
    real total = 0;
    for (int level = 0; level < levels; level++) {
        const real gap = x - nodes[level].x;
        const real weight = nodes[level].y / (gap == 0 ? REAL(1e-20) : gap);
        sum += weight * read_layer(near, 1 + level);
        total += weight;
    }
    return sum / total;
}

/* The flow of the first order at a wet point, and in a series that of the second too. */
static real8 flow_at(const site *at, uint ticks, const stencil *near, const design_shape *shape,
                     real reach, __global const real2 *nodes, real height)
{
    real z = shape->theory == THEORY_STREAM ? at->level : fmin(at->level, 0);
    if (shape->stretching == STRETCH_WHEELER) {
        z = wheeler_level(at, at->level, height);
        /* The rare crest or trough that the levels do not span is summed instead. */
        if (near->cells > 0 && fabs(height) <= reach) {
            const real2 span = wheeler_span(at, reach);
            return read_between_levels(near, nodes, shape->levels,
                                       clamp((z - span.x) / span.y, (real)-1, (real)1));
        }
    } else if (near->cells > 0) {
        return read_layer(near, 1);
    }
    return sum_waves(at, ticks, FLOW, z, rise_of(at, shape->stretching));
}

/* `values` is [field][point][time], and only the height if the shape has no levels. */
__kernel void read_design(__global const real *table, __global const one_angle *phases, int places,
                          __global const uint *ticks, int times, int points, __global real *values,
                          __global const real *levels, design_shape shape, design_sea sea,
                          __global const real8 *series, int first_point, __global const int *cells,
                          __global const real *fractions, __global const real2 *nodes)
{
    const int id = get_global_id(0), point = id / times, time = id % times;
    if (point >= points)
        return;
    site at;
    locate(&at, table, phases, places, point, levels[point], &sea);
    stencil near;
    near.cells = shape.cells;
    real8 surface, flow = 0;
    if (shape.cells > 0) {
        near.series = series + (size_t)(first_point + point) * (1 + shape.levels) * shape.cells;
        near.first = cells[time] + 1 - GAUSSIAN_TAPS / 2;
        set_weights(&near, fractions[time]);
        surface = read_layer(&near, 0);
    } else {
        const real16 second = sum_pairs(&at, ticks[time], shape.paired);
        surface = second.lo +
                  sum_waves(&at, ticks[time], shape.paired > 0 ? SURFACE_FOR_PAIRS : SURFACE, 0, 0);
        flow = second.hi;
    }
    const real height = surface.s0;
    values[id] = height;
    if (shape.levels == 0)
        return;

    const bool is_wet = at.level <= height && height > -at.depth;
    const bool stops_at_still_water =
        shape.stretching == STRETCH_NONE && shape.theory != THEORY_STREAM;
    if (is_wet && !(stops_at_still_water && at.level > 0)) {
        flow += flow_at(&at, ticks[time], &near, &shape, sea.reach, nodes, height);
        const real3 velocity = shape.theory == THEORY_STREAM ? flow.s012 : surface.s345;
        flow.s3 += sea.pressure - sea.density / 2 * dot(velocity, velocity);
        flow.s01 += (real2)(sea.current_x, sea.current_y);
    } else {
        flow = 0;
    }
    const real3 upward = (real3)(0 - surface.s12, 1);
    const real3 normal = refined_unit(upward / sqrt(dot(upward, upward)));
    const real read[PROBE_FIELD_COUNT] = {
        [PROBE_NORMAL_X] = normal.x,
        [PROBE_NORMAL_Y] = normal.y,
        [PROBE_NORMAL_Z] = normal.z,
        [PROBE_VELOCITY_X] = flow.s0,
        [PROBE_VELOCITY_Y] = flow.s1,
        [PROBE_VELOCITY_Z] = flow.s2,
        [PROBE_PRESSURE] = flow.s3,
        [PROBE_ACCELERATION_X] = flow.s4,
        [PROBE_ACCELERATION_Y] = flow.s5,
        [PROBE_ACCELERATION_Z] = flow.s6,
        [PROBE_WET] = is_wet,
        [PROBE_HEIGHT_SECOND] = surface.s6,
    };
    for (int field = PROBE_HEIGHT + 1; field < PROBE_FIELD_COUNT; field++)
        values[field * times * points + id] = read[field];
}
