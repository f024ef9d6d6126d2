/* A frame of Gerstner waves or sines: every sample sums its cascade's waves, as a vertex shader
 * would. With BUNDLE = 8 a work-item takes that many samples along x.
 * Needs BUNDLE. */
#include "sea/fields.cl"
#include "sea/terms.cl"

#if BUNDLE == 8
#define PLACES_IN_BUNDLE (uint8)(0, 1, 2, 3, 4, 5, 6, 7)
#else
#define PLACES_IN_BUNDLE 0
#endif

INLINE bundle half_turns_of(BUNDLED(uint) turn)
{
    return BUNDLED(JOIN(convert_, REAL_NAME))(BUNDLED(as_int)(turn)) * REAL(0x1p-31);
}

/* Whole turns fall off the top of these products, as in evolve.cl. */
INLINE bundle phase_at(wave_clock clock, BUNDLED(uint) column, uint row, long ticks)
{
    const BUNDLED(uint) place = clock.step.x * column + clock.step.y * row;
#if FP64
    const double elapsed = as_double(clock.rate) * ticks;
    return half_turns_of(place) + (as_double(clock.phase) - (elapsed - 2 * rint(elapsed / 2)));
#else
    const ulong elapsed =
        clock.rate * (ulong)(ticks >> 8) + (clock.rate >> 8) * (ulong)(ticks & 255);
    return half_turns_of(place + (uint)((clock.phase - elapsed) >> 32));
#endif
}

OB_CHECK_SIZE(wave_shape, sizeof(real4));

/* A shape is a wave_shape, read in one load. Cascade c has the waves from starts[c] to starts[c +
 * 1]. */
__kernel void sum_waves(long ticks, __global const wave_clock *clocks, __global const real4 *shapes,
                        __global const int *starts, __global stored *fields, int size)
{
    const int id = get_global_id(0), cascade = get_global_id(1), last = starts[cascade + 1];
    const BUNDLED(uint) column = (uint)(id * BUNDLE & (size - 1)) + PLACES_IN_BUNDLE;
    const uint row = id * BUNDLE >> (31 - clz(size));
    bundle total[FIELD_COUNT] = {0}, lost[LINEAR_FIELDS] = {0};
    for (int first = starts[cascade]; first < last; first += RUN) {
        bundle sum[LINEAR_FIELDS] = {0};
        for (int i = first; i < min(first + RUN, last); i++) {
            const real4 shape = shapes[i];
            const cplx z = c_polar(shape.z, phase_at(clocks[i], column, row, ticks));
            add_fields(z, shape.x, shape.y, shape.w, sum);
        }
        UNROLL
        for (int field = 0; field < LINEAR_FIELDS; field++)
            ADD_COMPENSATED(bundle, total[field], lost[field], sum[field]);
    }
    total[JACOBIAN] = JACOBIAN_OF(total[DISP_XX], total[DISP_YY], total[DISP_XY]);
    const size_t plane = (size_t)size * size / BUNDLE;
    UNROLL
    for (int field = 0; field < FIELD_COUNT; field++)
        if (is_stored(field))
            STORE(total[field], field_slot(cascade, field) * plane + id, fields);
}
