/* Evolution and assembly round a library's complex-to-real transforms in place. Each field has an
 * array to itself, of half a spectrum and then of samples, in physical units. Needs what
 * sea/packed.cl does, ARRAYS for the fields in PAIRS, and PADDING. */
#include "sea/packed.cl"

/* Complex values from one row to the next. */
INLINE size_t half_pitch(int size)
{
    return size / 2 + PADDING;
}

__kernel void evolve_halves(long ticks, __global const real4 *restrict pairs,
                            __global const frequency *restrict rates,
                            __global const real *restrict reaches,
                            __global const ob_field_gains *restrict gains,
                            __global real2 *restrict spectra, int size, int first_cascade, int live)
{
    const int cascade = first_cascade + get_global_id(1);
    const int2 mode = live_mode(live);
    const int slot = rate_index(cascade, mode, size);
    const cplx h = evolve_pair(pairs[pair_index(cascade, mode, size)], rates[slot], ticks);
    const real reach = reaches[slot];

    const int listed[] = {PAIRS};
    UNROLL
    for (int place = 0; place < ARRAYS; place++) {
        const int field = listed[place];
        const real gain = gains[cascade].in[field] * gains[cascade].out[field];
        __global real2 *row =
            spectra +
            ((cascade * ARRAYS + place) * size + (mode.y & (size - 1))) * half_pitch(size);
        row[mode.x] = field_spectrum(field, gain, h, mode, reach);
        if (mode.x == 0)
            row[size / 2] = 0;
    }
}

/* Only the fields that WRITTEN needs are read. */
__kernel void assemble_halves(__global const real *restrict transformed,
                              __global const ob_field_gains *restrict gains,
                              __global stored *restrict fields, int size, int first_cascade)
{
    const int cascade = first_cascade + get_global_id(1), id = get_global_id(0);
    const int x = id & (size - 1), y = id >> (31 - clz(size));
    const size_t array = (size_t)size * size;

    const int listed[] = {PAIRS};
    real value[LINEAR_FIELDS] = {0};
    UNROLL
    for (int place = 0; place < ARRAYS; place++)
        value[listed[place]] =
            transformed[((cascade * ARRAYS + place) * size + y) * 2 * half_pitch(size) + x];
    store_sample(value, fields, cascade, array);
}
