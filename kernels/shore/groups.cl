/* Incident wave groups, as they arrive 48 m offshore. */
#include "shore/grid.cl"

#define ENTRY REAL(48.0)
#define HOLD REAL(38.0)
#define BEACH_SLOPE REAL(0.065)
#define HELD_SPEED sqrt(GRAVITY *BEACH_SLOPE *HOLD)
#define TRAVEL_TIME (2 * sqrt(HOLD / (GRAVITY * BEACH_SLOPE)) + (ENTRY - HOLD) / HELD_SPEED)
#define ANGLE_JITTER REAL(0.12)
#define TENTHS_IN_TICKS(tenths) ((((long)(tenths) << 32) + 5) / 10)

typedef struct {
    long window; /* ticks */
    real angle, weight, period;
} group_family;

constant group_family families[FAMILY_COUNT] = {
    {TENTHS_IN_TICKS(173), REAL(-0.32), REAL(0.50), REAL(6.0)},
    {TENTHS_IN_TICKS(237), REAL(0.39), REAL(0.35), REAL(7.5)},
    {TENTHS_IN_TICKS(311), REAL(0.08), REAL(0.25), REAL(9.5)},
};

INLINE uint scramble(uint n)
{
    n = (n ^ n >> 16) * 0x7feb352dU;
    n = (n ^ n >> 15) * 0x846ca68bU;
    return n ^ n >> 16;
}

INLINE real uniform(uint a, uint b, uint c)
{
    return (scramble(scramble(scramble(a + 0x9e3779b9U) + b) + c) >> 8) * REAL(0x1p-24);
}

INLINE real fade(real f)
{
    return f * f * f * (f * (6 * f - 15) + 10);
}

/* At (a, b) plus an offset in hundredths, whose whole part never meets a float. */
INLINE real lattice_noise(uint seed, real a, real b, long a_offset, long b_offset)
{
    a += (int)(a_offset % 100) / REAL(100.0);
    b += (int)(b_offset % 100) / REAL(100.0);
    const uint i = (uint)(a_offset / 100 + (long)floor(a));
    const uint j = (uint)(b_offset / 100 + (long)floor(b));
    const real across = fade(a - floor(a));
    return mix(mix(uniform(~seed, i, j), uniform(~seed, i + 1, j), across),
               mix(uniform(~seed, i, j + 1), uniform(~seed, i + 1, j + 1), across),
               fade(b - floor(b)));
}

/* Angles go in as half turns, for which a GPU needs no long reduction. */
INLINE real2 direction_of(real theta)
{
    return (real2)(cospi(theta * (1 / PI)), sinpi(theta * (1 / PI)));
}

INLINE real delay_at(real2 direction, real y)
{
    return TRAVEL_TIME * direction.x + y * direction.y / HELD_SPEED;
}

/* One group's level and its flow along the shore. */
INLINE real2 group_wave(uint seed, int m, long id, real y, long time)
{
    const group_family family = families[m];
    const real2 direction =
        direction_of(family.angle + ANGLE_JITTER * (2 * uniform(seed, id, 8 * m) - 1));
    const real since = (time - id * family.window) * TICK, window = family.window * TICK;
    const real age = since + delay_at(direction, y);
    if (fabs(age) >= window)
        return 0;

    const real period = family.period * (1 + REAL(0.15) * (2 * uniform(seed, id, 8 * m + 1) - 1));
    const real width = 18 + 22 * uniform(seed, id, 8 * m + 2);
    const real strength = REAL(0.28) + REAL(0.48) * uniform(seed, id, 8 * m + 3);
    const long key = (long)(1024 * uniform(seed, id, 8 * m + 5));
    const real px = (ENTRY + REAL(1.7) * since) / width, py = y / width;
    const real coverage = lattice_noise(seed, REAL(0.43) * px, py, 100 * key, 73 * id);
    const real bend =
        lattice_noise(seed, REAL(0.31) * px, REAL(0.83) * py, 137 * id, 100 * (key + 11));
    const real half_turns =
        2 * (age / period + uniform(seed, id, 8 * m + 4)) + REAL(3.2) / PI * (bend - REAL(0.5));
    const real taper = cospi(age / (2 * window));
    const real height = family.weight * strength * smooth_step(REAL(0.18), REAL(0.78), coverage) *
                        taper * taper * sinpi(half_turns);
    return (real2)(height, -height * direction.y);
}

/* The groups of family m, faded in over the first 4 s. */
INLINE real2 family_waves(uint seed, int m, real y, long time)
{
    const long window = families[m].window;
    const long arrival = time + (long)(delay_at(direction_of(families[m].angle), y) / TICK);
    const long nearest = arrival / window - (arrival % window < 0);
    const int reach =
        1 + (int)(ANGLE_JITTER * (TRAVEL_TIME + fabs(y) / HELD_SPEED) / (window * TICK));
    real2 sum = 0;
    ROLLED
    for (long id = nearest - reach; id <= nearest + 1 + reach; id++)
        sum += group_wave(seed, m, id, y, time);
    return sum * smooth_step(REAL(0.0), REAL(4.0), time * TICK);
}
