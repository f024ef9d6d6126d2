// High-radix Stockham. A workgroup transforms LINES lines of N points. Each invocation keeps POINTS
// of one line in registers, point i being element item + i ITEMS, and exchanges them with the
// others between stages. Every stage but the last has the radix POINTS, which is 4, 8 or 16.
// The file that includes this one gives twiddles[].
#ifndef OCEAN_TRANSFORM_GLSL
#define OCEAN_TRANSFORM_GLSL
#include "butterfly.glsl"

#define POINTS RADIX
#define LINES GROUP_LINES
#define ITEMS (N / POINTS)
#define GROUP_SIZE (ITEMS * LINES)

// A compiler keeps whatever a loop does not change in registers, which can leave room for too few
// workgroups. A loop prevents that by setting this to a zero that looks as if it changed.
uint changing_zero = 0u;

// Lines are interleaved across invocations, so that neighbouring lines share memory sectors.
#define OWN_LINE (gl_LocalInvocationID.x % LINES)
#define OWN_ITEM (gl_LocalInvocationID.x / LINES + changing_zero)

#if POINTS == 4
#define butterfly butterfly4
#elif POINTS == 8
#define butterfly butterfly8
#else
#define butterfly butterfly16
#endif

#if ITEMS <= POINTS
#define LAST_SPAN POINTS
#elif ITEMS <= POINTS * POINTS
#define LAST_SPAN (POINTS * POINTS)
#elif ITEMS <= POINTS * POINTS * POINTS
#define LAST_SPAN (POINTS * POINTS * POINTS)
#else
#define LAST_SPAN (POINTS * POINTS * POINTS * POINTS)
#endif

#define LAST_RADIX (N / LAST_SPAN)
#if LAST_RADIX == 2
#define last_butterfly butterfly2
#elif LAST_RADIX == 4
#define last_butterfly butterfly4
#elif LAST_RADIX == 8
#define last_butterfly butterfly8
#else
#define last_butterfly butterfly16
#endif

layout(local_size_x = GROUP_SIZE) in;

shared vec2 exchanged[N * LINES];

// The signed mode number of an invocation's point i, less its own item number.
int mode_offset(int i)
{
    return i * ITEMS - (i < POINTS / 2 ? 0 : N);
}

// A GPU is short of registers and loads, not of multipliers, so six twiddles make fifteen.
vec2 twiddle(uint r, uint span, uint position)
{
    if (r > 4u && r % 4u != 0u)
        return rotated(twiddles[position + r % 4u * span], twiddles[position + r / 4u * 4u * span]);
    return twiddles[position + r * span];
}

// A stage writes runs of `span` elements, POINTS runs apart, which would all fall in the same banks
// of shared memory. Flipping low bits spreads them, and unlike padding it fits in 16 KiB.
const uint BANK_ROW = 16u / LINES;

uint spread_out(uint element, uint span)
{
    return element ^ (element / max(span * POINTS, BANK_ROW) * span % BANK_ROW);
}

// The slot of element own + fixed_part. The two share no bits, so most of this is a constant.
uint slot_of(uint own, uint fixed_part, uint span)
{
    uint moved = spread_out(fixed_part, span), low = moved % BANK_ROW;
    return ((spread_out(own, span) * LINES + OWN_LINE) ^ low * LINES) + (moved - low) * LINES;
}

// Joins POINTS transforms of length `span`, sends each result to its Stockham place, and fetches
// the next stage's inputs.
void stage(inout vec2 points[POINTS], uint span)
{
    uint position = OWN_ITEM % span;
    if (span > 1u) {
        for (uint r = 1u; r < POINTS; r++)
            points[r] = rotated(points[r], twiddle(r, span, position));
    }
    butterfly(points);

    barrier();
    for (uint r = 0u; r < POINTS; r++)
        exchanged[slot_of((OWN_ITEM - position) * POINTS + position, r * span, span)] = points[r];
    barrier();
    for (uint i = 0u; i < POINTS; i++)
        points[i] = exchanged[slot_of(OWN_ITEM, i * ITEMS, span)];
}

void last_stage(inout vec2 points[POINTS])
{
    const uint BUTTERFLIES = POINTS / LAST_RADIX;
    for (uint b = 0u; b < BUTTERFLIES; b++) {
        vec2 x[LAST_RADIX];
        x[0] = points[b];
        uint position = OWN_ITEM + b * ITEMS;
        for (uint r = 1u; r < LAST_RADIX; r++)
            x[r] = rotated(points[b + r * BUTTERFLIES], twiddle(r, LAST_SPAN, position));
        last_butterfly(x);
        for (uint r = 0u; r < LAST_RADIX; r++)
            points[b + r * BUTTERFLIES] = x[r];
    }
}

void transform_line(inout vec2 points[POINTS])
{
    stage(points, 1u);
#if LAST_SPAN > POINTS
    stage(points, POINTS);
#endif
#if LAST_SPAN > POINTS * POINTS
    stage(points, POINTS * POINTS);
#endif
#if LAST_SPAN > POINTS * POINTS * POINTS
    stage(points, POINTS * POINTS * POINTS);
#endif
    last_stage(points);
}

#endif
