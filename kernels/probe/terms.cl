/* What one wave, or one pair of waves, adds to the surface and the flow of a design sea
 * (docs/models/design-seas.md). With BUNDLE = 8 each element is a wave. Needs BUNDLE. */
#include "common/large.cl"
#include "probe/phase.cl"
#include "sea/probe/design_layout.h"

#if BUNDLE == 8
#define LOAD(from) vload8(0, from)
#define ELEMENTS ((bundle)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define LOAD(from) (*(from))
#define ELEMENTS 0
#endif

#if FP64
typedef double one_angle;
/* The library's functions of doubles are long, and each copy of them takes seconds to compile. */
#define ELEMENTARY static __attribute__((noinline))
#else
typedef uint one_angle;
#define ELEMENTARY INLINE
#endif

/* The waves as one point meets them. */
typedef struct {
    __global const real *table; /* [member][place] */
    __global const one_angle *phases;
    int places;
    real level; /* of the point, not below the bed */
    real depth, current_x, current_y, gravity, density;
} site;

INLINE void locate(site *at, __global const real *table, __global const one_angle *phases,
                   int places, int point, real level, const design_sea *sea)
{
    at->table = table;
    at->phases = phases + (size_t)point * places;
    at->places = places;
    at->level = fmax(level, -sea->depth);
    at->depth = sea->depth;
    at->current_x = sea->current_x;
    at->current_y = sea->current_y;
    at->gravity = sea->gravity;
    at->density = sea->density;
}

#define MEMBER(at, member) ((at)->table + (size_t)TERM_##member * (at)->places)
#define ONE(at, member, place) MEMBER(at, member)[place]
#define MANY(at, member, place) LOAD(MEMBER(at, member) + (place))

typedef struct {
    bundle kx, ky, k, omega;
    bundle amplitude;
    bundle potential, pressure; /* over 1 + exp(-2 k d), which the next two leave out */
    bundle along, upward;       /* C and S */
} term;

ELEMENTARY cplx turn_by(probe_angle angle)
{
    return c_polar(1, half_turns(angle));
}

/* exp(x) less `one`, which is 0 or 1. What has decayed to nothing is 0, since subnormal numbers are
 * slow. Some drivers take the library's function apart into scalars, at five times the cost. */
ELEMENTARY bundle exp_less(bundle x, real one)
{
#if FP64
    return one == 0 ? exp(x) : expm1(x);
#else
    const bundle rounded = x * 1.44269504f + 0x1.8p23f, twos = rounded - 0x1.8p23f;
    const bundle r = (x - twos * 0x1.62e4p-1f) - twos * 0x1.7f7d1cp-20f;
    const bundle higher =
        1.0f / 6 + r * (1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040))));
    const bundle power = BUNDLED(as_float)((BUNDLED(as_uint)(rounded) + 127) << 23);
    return x < -60 ? (bundle)-one : power * (r + r * r * (0.5f + r * higher)) + (power - one);
#endif
}

/* C and S at the level z, continued along their tangents for `rise` metres more. S stays exact near
 * the bed. */
INLINE void set_level(term *t, real depth, real z, bundle rise)
{
    const bundle decay = exp_less(t->k * z, 0);
    const bundle above_bed = -exp_less(-2 * t->k * (z + depth), 1);
    const bundle along = decay * (2 - above_bed), upward = decay * above_bed;
    t->along = along + rise * t->k * upward;
    t->upward = upward + rise * t->k * along;
}

/* `turn` is exp(i F). */
INLINE void add_surface(const term *t, cplx turn, bundle surface[CHANNELS])
{
    const bundle fall = t->amplitude * turn.im;
    surface[SURFACE_HEIGHT] += t->amplitude * turn.re;
    surface[SURFACE_SLOPE_X] -= fall * t->kx;
    surface[SURFACE_SLOPE_Y] -= fall * t->ky;
}

INLINE void add_velocity(const term *t, cplx turn, bundle velocity[3])
{
    const bundle forward = t->potential * t->along * turn.re;
    velocity[0] += forward * t->kx;
    velocity[1] += forward * t->ky;
    velocity[2] += t->potential * t->upward * t->k * turn.im;
}

INLINE void add_flow(const term *t, cplx turn, bundle flow[CHANNELS])
{
    add_velocity(t, turn, flow + FLOW_VELOCITY);
    add_velocity(t, c_make(t->omega * turn.im, -t->omega * turn.re), flow + FLOW_ACCELERATION);
    flow[FLOW_PRESSURE] += t->pressure * t->along * turn.re;
}

INLINE void load_waves(const site *at, int place, term *t)
{
    t->kx = MANY(at, KX, place);
    t->ky = MANY(at, KY, place);
    t->k = MANY(at, K, place);
    t->omega = MANY(at, OMEGA, place);
    t->amplitude = MANY(at, AMPLITUDE, place);
    t->potential = MANY(at, POTENTIAL, place);
    t->pressure = MANY(at, PRESSURE, place);
}

/* The first-order surface, and for Bernoulli's equation the velocity of the paired waves. */
INLINE void add_wave_surface(const site *at, int place, bool with_pairs, cplx turn,
                             bundle surface[CHANNELS])
{
    term t;
    load_waves(at, place, &t);
    add_surface(&t, turn, surface);
    if (!with_pairs)
        return;
    t.potential *= MANY(at, EXPANDED, place);
    set_level(&t, at->depth, fmin(at->level, 0), 0);
    add_velocity(&t, turn, surface + SURFACE_VELOCITY);
}

INLINE void add_wave_flow(const site *at, int place, real z, real rise, cplx turn,
                          bundle flow[CHANNELS])
{
    term t;
    load_waves(at, place, &t);
    set_level(&t, at->depth, z, rise * MANY(at, EXPANDED, place));
    add_flow(&t, turn, flow);
}

/* How far the first-order flow is continued above still water. */
INLINE real rise_of(const site *at, int stretching)
{
    return stretching == STRETCH_EXTRAPOLATED ? fmax(at->level, 0) : 0;
}

INLINE real wheeler_level(const site *at, real z, real height)
{
    return (z - height) / (1 + height / at->depth);
}

/* The middle and the half width of the stretched levels that a point reads while the surface stays
 * within `reach` of still water. */
INLINE real2 wheeler_span(const site *at, real reach)
{
    const real z = fmin(at->level, reach);
    const real top = z >= -reach ? 0 : wheeler_level(at, z, -reach);
    const real half_width = fmax(top - wheeler_level(at, z, reach), reach / 1024) / 2;
    return (real2)(top - half_width, half_width);
}

/* Neighbouring waves differ in their last digits only, so each value comes with its remainder. */
#define COMBINED(member)                                                                           \
    ((MANY(at, member, j) + sign * ONE(at, member, i)) +                                           \
     (MANY(at, member##_REST, j) + sign * ONE(at, member##_REST, i)))

/* The waves from place j on, each with wave i, at the phase fj + sign fi. A pair stands for its
 * mirror image too, so it counts twice where `gap`, which orders the two, is above 0, once at 0 and
 * not at all below. */
INLINE void load_pairs(const site *at, int j, int i, real sign, bundle gap, term *t)
{
    const bundle rj = MANY(at, ROOT, j), rr = rj * ONE(at, ROOT, i);
    const bundle size =
        MANY(at, PAIRED, j) * ONE(at, PAIRED, i) * clamp(gap + 1, (bundle)0, (bundle)2) / 4;
    t->kx = COMBINED(KX);
    t->ky = COMBINED(KY);
    t->k = sqrt(t->kx * t->kx + t->ky * t->ky);
    const bundle q = COMBINED(ROOT);
    const bundle m =
        MANY(at, KX, j) * ONE(at, KX, i) + MANY(at, KY, j) * ONE(at, KY, i) - sign * rr * rr;
    const bundle column = -exp_less(-2 * t->k * at->depth, 1), shrink = 1 / (2 - column);
    const bundle detuning = q * q - t->k * column * shrink;
    /* Only a wave less itself has no detuning. It has no flow and leaves the level alone, but gives
     * the constant of Bernoulli's equation. */
    const bundle itself = step(fabs(detuning), (bundle)0);
    const bundle g = (rr * COMBINED(EXCESS) + 2 * q * m) / (detuning + itself);
    const real root_gravity = sqrt(at->gravity), ri = ONE(at, ROOT, i);
    t->omega = root_gravity * q + t->kx * at->current_x + t->ky * at->current_y;
    t->amplitude = (1 - itself) * size * (q * g - m + rr * (rj * rj + ri * ri));
    t->potential = size * root_gravity * g * shrink;
    t->pressure =
        at->density * at->gravity * size * shrink * (q * g + itself * rj * MANY(at, EXCESS, j));
    set_level(t, at->depth, fmin(at->level, 0), 0);
}
