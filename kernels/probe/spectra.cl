/* The Fourier coefficients in time of a sea that repeats, at each point. A work-item is a bundle of
 * neighbouring bins of one point, and gathers what falls into them. Needs BUNDLE.
 *
 * `spectra` is [point][layer][bin][real, imaginary][channel]. */
#include "probe/terms.cl"

/* A term's value at time 0 is its coefficient's real part, and a quarter period earlier it is the
 * imaginary part. */
INLINE void put_bins(__global real *bins, const bundle now[CHANNELS], const bundle before[CHANNELS],
                     bool is_added)
{
    ROLLED
    for (int channel = 0; channel < 2 * CHANNELS; channel++) {
        const bundle value = channel < CHANNELS ? now[channel] : before[channel - CHANNELS];
        real elements[BUNDLE];
#if BUNDLE == 8
        vstore8(value, 0, elements);
#else
        elements[0] = value;
#endif
        for (int element = 0; element < BUNDLE; element++) {
            __global real *slot = bins + 2 * CHANNELS * element + channel;
            *slot = elements[element] + (is_added ? *slot : 0);
        }
    }
}

INLINE int place_of(const design_shape *shape, int rank, int bin)
{
    return BIN_MARGIN + rank * (shape->bins + BIN_MARGIN) + bin;
}

/* The second dimension is [point][layer]. */
__kernel void bin_waves(__global const real *table, __global const one_angle *phases, int places,
                        __global const real *levels, design_shape shape, design_sea sea,
                        __global real *spectra, __global const real2 *nodes)
{
    const int bin = get_global_id(0) * BUNDLE, layers = 1 + shape.levels;
    const int point = get_global_id(1) / layers, layer = get_global_id(1) % layers;
    if (bin >= shape.bins)
        return;
    site at;
    locate(&at, table, phases, places, point, levels[point], &sea);
    real z = fmin(at.level, 0);
    if (layer > 0 && shape.stretching == STRETCH_WHEELER) {
        const real2 span = wheeler_span(&at, sea.reach);
        z = span.x + span.y * nodes[layer - 1].x;
    }
    bundle sums[2][CHANNELS] = {{0}};
    for (int rank = 0; rank < shape.ranks; rank++) {
        const int place = place_of(&shape, rank, bin);
        cplx turn = turn_by(LOAD(at.phases + place));
        ROLLED
        for (int part = 0; part < 2; part++, turn = c_times_i(turn)) {
            if (layer == 0)
                add_wave_surface(&at, place, shape.paired > 0, turn, sums[part]);
            else
                add_wave_flow(&at, place, z, rise_of(&at, shape.stretching), turn, sums[part]);
        }
    }
    put_bins(spectra + (get_global_id(1) * shape.bins + bin) * 2 * CHANNELS, sums[0], sums[1],
             false);
}

/* Adds the second order to what bin_waves() left. The second dimension is the point. */
__kernel void bin_pairs(__global const real *table, __global const one_angle *phases, int places,
                        __global const real *levels, design_shape shape, design_sea sea,
                        __global real *spectra)
{
    const int bin = get_global_id(0) * BUNDLE, point = get_global_id(1), last = shape.paired - 1;
    if (bin >= shape.bins)
        return;
    site at;
    locate(&at, table, phases, places, point, levels[point], &sea);
    bundle surface[2][CHANNELS] = {{0}}, flow[2][CHANNELS] = {{0}};
    ROLLED
    for (int sign = -1; sign <= 1; sign += 2) {
        /* The lower wave lies in bin `low`, and its partners from bin - sign low on. */
        const int first = sign > 0 ? max(bin - last, 0) : 0;
        const int end = sign > 0 ? min((bin + BUNDLE - 1) / 2, last) : last - bin;
        for (int ranks = 0; ranks < shape.ranks * shape.ranks; ranks++) {
            const int own = place_of(&shape, ranks / shape.ranks, 0);
            const int other = place_of(&shape, ranks % shape.ranks, bin);
            for (int low = first; low <= end; low++) {
                const int i = own + low, j = other - sign * low;
                if (ONE(&at, PAIRED, i) == 0)
                    continue;
                term t;
                load_pairs(&at, j, i, sign, (real)(bin - sign * low - low) + ELEMENTS, &t);
                const cplx turn = turn_by(LOAD(at.phases + j) + (one_angle)sign * at.phases[i]);
                add_surface(&t, turn, surface[0]);
                add_surface(&t, c_times_i(turn), surface[1]);
                add_flow(&t, turn, flow[0]);
                add_flow(&t, c_times_i(turn), flow[1]);
            }
        }
    }
    surface[0][SURFACE_SECOND] = surface[0][SURFACE_HEIGHT];
    surface[1][SURFACE_SECOND] = surface[1][SURFACE_HEIGHT];
    spectra += ((size_t)point * (1 + shape.levels) * shape.bins + bin) * 2 * CHANNELS;
    put_bins(spectra, surface[0], surface[1], true);
    if (shape.levels > 0)
        put_bins(spectra + (size_t)shape.bins * 2 * CHANNELS, flow[0], flow[1], true);
}
