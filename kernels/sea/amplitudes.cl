/* Noise and h0. Noise and V are centred arrays. The pairs (h0(k), conj h0(-k)) are kept for n >= 0
 * only, as [cascade][n/width][m mod N][n%width], with the width that suits the plan. */
#include "common/philox.cl"
#include "sea/fields.cl"

__kernel void draw_noise(__global uint *noise, int size, uint2 seed)
{
    const int id = get_global_id(0), cascade = get_global_id(1);
    const int n = (id & (size - 1)) - size / 2, m = (id >> (31 - clz(size))) - size / 2;
    const uint4 words = philox((uint4)(n, m, cascade, 0), seed);
    noise += 2 * ((size_t)cascade * size * size + get_global_id(0));
    noise[0] = words.x;
    noise[1] = words.y;
}

/* The divisor is 2, not sqrt 2, because each wave enters at both k and -k. */
static real2 amplitude(uint2 words, real variance, int is_fixed)
{
    if (variance == 0)
        return 0;
    const real u1 = ((words.x >> 8) + 1) * REAL(0x1p-24),
               half_turns = (words.y >> 8) * REAL(0x1p-23);
    const real radius = sqrt(is_fixed ? 2 : -2 * log(u1));
    return (real2)(cospi(half_turns), sinpi(half_turns)) * (radius * sqrt(variance) / 2);
}

static int2 mode_of_slot(int slot, int size, int width)
{
    const int line = slot >> (31 - clz(width)), row = line & (size - 1);
    return (int2)((line >> (31 - clz(size))) * width + (slot & (width - 1)),
                  row < size / 2 ? row : row - size);
}

/* Where a mode's rate and reach are. */
static int quadrant_slot(int2 mode, int size, int width, int cascade)
{
    const int columns = size / 2, block = cascade * columns + (mode.x & -width);
    return block * (columns + 1) + abs(mode.y) * width + (mode.x & (width - 1));
}

static size_t centred(int2 mode, int size, int cascade)
{
    const int2 place = (mode + size / 2) & (size - 1);
    return ((size_t)cascade * size + place.y) * size + place.x;
}

__kernel void pair_amplitudes(__global const uint2 *noise, __global const real *variance,
                              __global real4 *pairs, int size, int width, int is_fixed)
{
    const int slot = get_global_id(0), cascade = get_global_id(1);
    const int2 mode = mode_of_slot(slot, size, width);
    const size_t own = centred(mode, size, cascade), mirror = centred(-mode, size, cascade);
    const real2 opposite = amplitude(noise[mirror], variance[mirror], is_fixed);
    pairs[(size_t)cascade * size * (size / 2) + slot] =
        (real4)(amplitude(noise[own], variance[own], is_fixed), opposite.x, -opposite.y);
}

/* Each field's mean square over a run of slots, times boost^2 so that a calm sea does not
 * underflow. The host adds them up to choose the gains. */
__kernel void sum_energy(__global const real4 *pairs, __global const real *reaches,
                         __global real *sums, int size, int width, int run, float boost)
{
    const int cascade = get_global_id(1), columns = size / 2;
    real total[LINEAR_FIELDS] = {0};
    for (int i = 0; i < run; i++) {
        const int slot = get_global_id(0) * run + i;
        const int2 mode = mode_of_slot(slot, size, width);
        const real4 pair = pairs[(size_t)cascade * size * columns + slot] * (real)boost;
        const real energy =
            (pair.x * pair.x + pair.y * pair.y + pair.z * pair.z + pair.w * pair.w) *
            (mode.x ? 2 : 1);
        const real reach = reaches[quadrant_slot(mode, size, width, cascade)];
        UNROLL
        for (int field = 0; field < LINEAR_FIELDS; field++) {
            const real weight = field_weight(field, mode.x, mode.y, reach);
            total[field] += weight * weight * energy;
        }
    }
    for (int field = 0; field < LINEAR_FIELDS; field++)
        sums[(cascade * get_global_size(0) + get_global_id(0)) * LINEAR_FIELDS + field] =
            total[field];
}

/* -i omega h0 in place of h0 makes a sea whose every field is this one's time derivative. */
__kernel void differentiate_pairs(__global real4 *pairs, __global const ulong *rates, int size,
                                  int width)
{
    const int slot = get_global_id(0), cascade = get_global_id(1), columns = size / 2;
    const ulong rate = rates[quadrant_slot(mode_of_slot(slot, size, width), size, width, cascade)];
#if FP64
    const real omega = as_double(rate);
#else
    const real omega = rate * (PI * 0x1p-51f);
#endif
    __global real4 *pair = pairs + (size_t)cascade * size * columns + slot;
    *pair = (*pair).yxwz * (real4)(omega, -omega, -omega, omega);
}
