/* Evolution and assembly for plans that transform whole complex arrays. For real fields f and g
 * the transform of F + i G is f + i g. PAIRS lists the fields two by two, with -1 for none.
 * Needs PAIRS, TRANSFORMS, and WRITTEN with a bit for each field that assembly stores. */
#include "sea/evolve.cl"
#include "sea/fields.cl"

/* One work-item a mode with 0 <= n < live and -live <= m < live. */
INLINE int2 live_mode(int live)
{
    const uint id = get_global_id(0);
    return (int2)((int)(id % live), (int)(id / live) - live);
}

INLINE size_t pair_index(int cascade, int2 mode, int size)
{
    return ((size_t)cascade * size + (mode.y & (size - 1))) * (size / 2) + mode.x;
}

INLINE int rate_index(int cascade, int2 mode, int size)
{
    return (cascade * (size / 2 + 1) + abs(mode.y)) * (size / 2) + mode.x;
}

INLINE cplx field_spectrum(int field, real gain, cplx h, int2 mode, real reach)
{
    return c_scale(field_is_odd(field) ? c_times_i(h) : h,
                   gain * field_weight(field, mode.x, mode.y, reach));
}

/* A mode's work-item serves its mirror image too. */
__kernel void evolve_packed(long ticks, __global const real4 *restrict pairs,
                            __global const frequency *restrict rates,
                            __global const real *restrict reaches,
                            __global const ob_field_gains *restrict gains,
                            __global real2 *restrict spectra, int size, int first_cascade, int live)
{
    const int cascade = first_cascade + get_global_id(1);
    const int2 mode = live_mode(live);
    const int slot = rate_index(cascade, mode, size), n = mode.x, m = mode.y;
    const cplx h = evolve_pair(pairs[pair_index(cascade, mode, size)], rates[slot], ticks);
    const real reach = reaches[slot];
    __global const real *in = gains[cascade].in;

    const int paired[] = {PAIRS};
    UNROLL
    for (int transform = 0; transform < TRANSFORMS; transform++) {
        const int first = paired[2 * transform], second = paired[2 * transform + 1];
        const cplx f = field_spectrum(first, in[first], h, mode, reach);
        const cplx g = second < 0 ? (cplx)(0) : field_spectrum(second, in[second], h, mode, reach);
        __global real2 *array = spectra + (size_t)(cascade * TRANSFORMS + transform) * size * size;
        array[(m & (size - 1)) * size + n] = (real2)(f.re - g.im, f.im + g.re);
        /* Column 0 is its own mirror, so its work-items clear the Nyquist column instead. */
        array[(-m & (size - 1)) * size + (n ? size - n : size / 2)] =
            n ? (real2)(f.re + g.im, g.re - f.im) : (real2)(0);
    }
}

/* Stores those of a sample's fields that WRITTEN names. `value` has all that they need. */
INLINE void store_sample(const real value[LINEAR_FIELDS], __global stored *fields, int cascade,
                         size_t array)
{
    const size_t id = get_global_id(0);
    UNROLL
    for (int field = 0; field < LINEAR_FIELDS; field++)
        if (WRITTEN >> field & 1)
            STORE(value[field], field_slot(cascade, field) * array + id, fields);
    if (WRITTEN >> JACOBIAN) {
        /* The 1 is added last, so that a calm sea keeps its digits. */
        const real a = value[DISP_XX], b = value[DISP_YY], c = value[DISP_XY];
        STORE(1 + (a + b + (a * b - c * c)), field_slot(cascade, JACOBIAN) * array + id, fields);
    }
}

__kernel void assemble(__global const real2 *restrict transformed,
                       __global const ob_field_gains *restrict gains,
                       __global stored *restrict fields, int size, int first_cascade)
{
    const int cascade = first_cascade + get_global_id(1), id = get_global_id(0);
    const size_t array = (size_t)size * size;
    transformed += cascade * TRANSFORMS * array;

    const int paired[] = {PAIRS};
    real value[LINEAR_FIELDS] = {0};
    UNROLL
    for (int place = 0; place < 2 * TRANSFORMS; place++) {
        const int field = paired[place];
        if (field < 0)
            continue;
        const real2 both = transformed[place / 2 * array + id];
        value[field] = gains[cascade].out[field] * (place % 2 ? both.y : both.x);
    }
    store_sample(value, fields, cascade, array);
}
