/* Evolution and assembly for plans that transform whole complex arrays. For real fields f and g
 * the transform of F + i G is f + i g. PAIRS lists the fields two by two, with -1 for none.
 * Needs PAIRS and TRANSFORMS. */
#include "sea/evolve.cl"
#include "sea/fields.cl"

/* One work-item a mode with n >= 0, which serves its mirror image too. */
__kernel void evolve_packed(long ticks, __global const real4 *restrict pairs,
                            __global const frequency *restrict rates,
                            __global const real *restrict reaches,
                            __global const ob_field_gains *restrict gains,
                            __global real2 *restrict spectra, int size, int first_cascade)
{
    const int cascade = first_cascade + get_global_id(1), columns = size / 2, id = get_global_id(0);
    const int n = id & (columns - 1), row = id >> (31 - clz(columns)),
              m = row < columns ? row : row - size;
    const int slot = (cascade * (columns + 1) + abs(m)) * columns + n;
    const cplx h = evolve_pair(pairs[(size_t)cascade * size * columns + id], rates[slot], ticks);
    const real reach = reaches[slot];

    const int paired[] = {PAIRS};
    UNROLL
    for (int transform = 0; transform < TRANSFORMS; transform++) {
        cplx parts[2];
        UNROLL
        for (int side = 0; side < 2; side++) {
            const int field = paired[2 * transform + side];
            const real weight =
                field < 0 ? 0 : gains[cascade].in[field] * field_weight(field, n, m, reach);
            parts[side] = c_scale(field_is_odd(field) ? c_times_i(h) : h, weight);
        }
        const cplx f = parts[0], g = parts[1];
        __global real2 *array = spectra + (size_t)(cascade * TRANSFORMS + transform) * size * size;
        array[row * size + n] = (real2)(f.re - g.im, f.im + g.re);
        /* Column 0 is its own mirror, so its work-items clear the Nyquist column instead. */
        array[(-row & (size - 1)) * size + (n ? size - n : columns)] =
            n ? (real2)(f.re + g.im, g.re - f.im) : (real2)(0);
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
        if (is_stored(field))
            STORE(value[field], field_slot(cascade, field) * array + id, fields);
    }
    /* The 1 is added last, so that a calm sea keeps its digits. */
    const real a = value[DISP_XX], b = value[DISP_YY], c = value[DISP_XY];
    if (is_stored(JACOBIAN))
        STORE(1 + (a + b + (a * b - c * c)), field_slot(cascade, JACOBIAN) * array + id, fields);
}
