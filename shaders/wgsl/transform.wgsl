// High-radix Stockham. A workgroup transforms LINES lines of N points. Each invocation keeps POINTS
// of one line in registers, point i being element item + i ITEMS, and exchanges them with the
// others between stages. Every stage but the last has the radix POINTS, which is 4, 8 or 16.
// The file that includes this one gives twiddles[].
// WGSL cannot ask for a loop to be unrolled, and wgpu guards loops in a way that keeps drivers from
// doing it, at ten times the cost. So `export` writes out every loop over points.
#include "butterfly.wgsl"

const POINTS = u32(RADIX);
const LINES = u32(GROUP_LINES);
const ITEMS = N / POINTS;
const GROUP_SIZE = ITEMS * LINES;
const EXCHANGES = firstLeadingBit(N - 1u) / firstLeadingBit(POINTS);
const LAST_SPAN = 1u << (EXCHANGES * firstLeadingBit(POINTS));
const LAST_RADIX = N / LAST_SPAN;

var<workgroup> exchanged: array<vec2f, (N * LINES)>;

// An invocation's place in its workgroup.
struct Place {
    line: u32,
    item: u32,
}

// Lines are interleaved across invocations, so that neighbouring lines share memory sectors. The
// second remainder changes nothing, but shows the compiler that it need not clamp any index.
fn place_of(invocation: u32) -> Place {
    return Place(invocation % LINES, invocation / LINES % ITEMS);
}

// The signed mode number of an invocation's point i, less its own item number.
fn mode_offset(i: u32) -> i32 {
    return i32(i * ITEMS) - select(N, 0, i < POINTS / 2u);
}

// A GPU is short of registers and loads, not of multipliers, so six twiddles make fifteen.
fn twiddle(r: u32, span: u32, position: u32) -> vec2f {
    if r > 4u && r % 4u != 0u {
        return rotated(twiddles[position + r % 4u * span], twiddles[position + r / 4u * 4u * span]);
    }
    return twiddles[position + r * span];
}

// A stage writes runs of `span` elements, POINTS runs apart, which would all fall in the same banks
// of workgroup memory. Flipping low bits spreads them, and unlike padding it fits in 16 KiB.
const BANK_ROW = 16u / LINES;

fn spread_out(element: u32, span: u32) -> u32 {
    return element ^ (element / max(span * POINTS, BANK_ROW) * span % BANK_ROW);
}

// The slot of element own + fixed_part. The two share no bits, so most of this is a constant.
fn slot_of(line: u32, own: u32, fixed_part: u32, span: u32) -> u32 {
    let moved = spread_out(fixed_part, span);
    let low = moved % BANK_ROW;
    return ((spread_out(own, span) * LINES + line) ^ (low * LINES)) + (moved - low) * LINES;
}

// Joins POINTS transforms of length `span`, sends each result to its Stockham place, and fetches
// the next stage's inputs.
fn join(points: ptr<function, Points>, own: Place, span: u32) {
    let position = own.item % span;
    if span > 1u {
        for (var r = 1u; r < POINTS; r++) {
            (*points)[r] = rotated((*points)[r], twiddle(r, span, position));
        }
    }
    *points = butterfly(*points, POINTS);

    let first = (own.item - position) * POINTS + position;
    workgroupBarrier();
    for (var r = 0u; r < POINTS; r++) {
        exchanged[slot_of(own.line, first, r * span, span)] = (*points)[r];
    }
    workgroupBarrier();
    for (var i = 0u; i < POINTS; i++) {
        (*points)[i] = exchanged[slot_of(own.line, own.item, i * ITEMS, span)];
    }
}

fn join_last(points: ptr<function, Points>, own: Place) {
    const BUTTERFLIES = POINTS / LAST_RADIX;
    for (var b = 0u; b < BUTTERFLIES; b++) {
        var x: Points;
        x[0] = (*points)[b];
        for (var r = 1u; r < LAST_RADIX; r++) {
            let by = twiddle(r, LAST_SPAN, own.item + b * ITEMS);
            x[r] = rotated((*points)[b + r * BUTTERFLIES], by);
        }
        x = butterfly(x, LAST_RADIX);
        for (var r = 0u; r < LAST_RADIX; r++) {
            (*points)[b + r * BUTTERFLIES] = x[r];
        }
    }
}

// Each span must be a constant.
fn transform_line(points: ptr<function, Points>, own: Place) {
    join(points, own, 1u);
    if EXCHANGES > 1u {
        join(points, own, POINTS);
    }
    if EXCHANGES > 2u {
        join(points, own, POINTS * POINTS);
    }
    if EXCHANGES > 3u {
        join(points, own, POINTS * POINTS * POINTS);
    }
    join_last(points, own);
}
