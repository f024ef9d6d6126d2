/* Every inner loop here is written for the compiler to vectorise. */
#include "peers/host_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __F16C__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

enum { BLOCK_FLOATS = 2 * HOST_BLOCK };

#ifdef __F16C__
/* Past the cache, which then need not read what is about to be overwritten. */
static void stream(const float *values, size_t count, float *to)
{
    for (size_t i = 0; i < count; i += 8)
        _mm256_stream_ps(to + i, _mm256_load_ps(values + i));
}

static void store_halves(const float *values, size_t count, uint16_t *to, bool is_streamed)
{
    for (size_t i = 0; i < count; i += 8) {
        const __m128i halves =
            _mm256_cvtps_ph(_mm256_load_ps(values + i), _MM_FROUND_TO_NEAREST_INT);
        if (is_streamed)
            _mm_stream_si128((__m128i *)(to + i), halves);
        else
            _mm_store_si128((__m128i *)(to + i), halves);
    }
}
#else
#define stream(values, count, to) memcpy(to, values, (count) * sizeof(float))
#define store_halves(...) abort() /* the peer is left out */
#endif

/* The fixed-point phase of kernels/sea/evolve.cl, less its nearest quarter turn. */
static void phase_factors(const uint64_t *rates, int count, int64_t ticks, float *re, float *im)
{
    const uint64_t coarse = (uint64_t)(ticks >> 8), fine = (uint64_t)(ticks & 255);
#pragma omp simd
    for (int m = 0; m < count; m++) {
        const uint32_t turn = (uint32_t)((rates[m] * coarse + (rates[m] >> 8) * fine) >> 32),
                       quarter = (turn + (1u << 29)) >> 30;
        const float x = (float)(int32_t)(turn - (quarter << 30)) * (float)(M_PI * 0x1p-31),
                    xx = x * x;
        const float sine =
            x +
            x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
        const float cosine =
            1 + xx * (-0.5f + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
        const float along = quarter & 1 ? sine : cosine, across = quarter & 1 ? cosine : sine;
        re[m] = (quarter + 1) & 2 ? -along : along;
        im[m] = quarter & 2 ? -across : across;
    }
}

/* Writes H and then i H, each as a complex line. One phase serves m and -m. */
static void evolve(const host_cascade *cascade, size_t n, int64_t ticks, float *h)
{
    const size_t size = cascade->size, half = size / 2;
    const float *modes = cascade->modes + n * MODE_PARTS * size;
    float *cosine = h + 4 * size, *sine = cosine + size, *turned = h + 2 * size;
    phase_factors(cascade->rates + n * (half + 1), (int)half + 1, ticks, cosine, sine);
#pragma omp simd
    for (size_t m = 1; m < half; m++) {
        cosine[size - m] = cosine[m];
        sine[size - m] = sine[m];
    }
#pragma omp simd
    for (size_t m = 0; m < size; m++) {
        const float re = modes[SUM_RE * size + m] * cosine[m] - modes[GAP_IM * size + m] * sine[m],
                    im = modes[SUM_IM * size + m] * cosine[m] + modes[GAP_RE * size + m] * sine[m];
        h[2 * m] = re;
        h[2 * m + 1] = im;
        turned[2 * m] = -im;
        turned[2 * m + 1] = re;
    }
}

INLINE float weight(ob_field field, float n, float m, float reach)
{
    const float weights[OB_LINEAR_FIELD_COUNT] = {
        [OB_HEIGHT] = 1,  [OB_DISP_X] = n * reach,       [OB_DISP_Y] = m * reach,
        [OB_SLOPE_X] = n, [OB_DISP_XX] = -n * n * reach, [OB_DISP_YY] = -m * m * reach,
        [OB_SLOPE_Y] = m, [OB_DISP_XY] = -n * m * reach};
    return weights[field];
}

/* The second field of a pair gets the i of F + i G here. */
INLINE void form_spectrum(const host_cascade *cascade, ob_field field, bool is_second, size_t n,
                          float *restrict line, const float *restrict h)
{
    const int size = (int)cascade->size,
              turns = is_second + (field >= OB_DISP_X && field <= OB_SLOPE_Y);
    const float gain = (float)cascade->gains->in[field] * (turns == 2 ? -1.0f : 1.0f);
    const float *reaches = cascade->modes + (n * MODE_PARTS + REACH) * size;
    h += turns == 1 ? 2 * size : 0;
#pragma omp simd
    for (int row = 0; row < size; row++) {
        const int m = row - 2 * (row & size / 2);
        const float scale = gain * weight(field, (float)n, (float)m, reaches[row]);
        line[2 * row] = scale * h[2 * row];
        line[2 * row + 1] = scale * h[2 * row + 1];
    }
}

/* The tile of a pair and a block of rows holds, for each column, their values of F and of i G. */
static float *tile_of(const host_cascade *cascade, int place, size_t y)
{
    const size_t tile = y / HOST_BLOCK * ((cascade->count + 1) / 2) + place / 2;
    return cascade->between + tile * host_tile_pitch(cascade->size);
}

static void scatter(const host_cascade *cascade, int place, size_t n, const float *line)
{
    for (size_t y = 0; y < cascade->size; y += HOST_BLOCK) {
        float *to = tile_of(cascade, place, y) + (2 * n + place % 2) * BLOCK_FLOATS;
        if (cascade->streams_between)
            stream(line + 2 * y, BLOCK_FLOATS, to);
        else
            memcpy(to, line + 2 * y, BLOCK_FLOATS * sizeof *to);
    }
}

static void column(const host_cascade *cascade, const host_scratch *scratch, size_t n,
                   int64_t ticks)
{
    float *line = scratch->spectra, *h = line + host_line_pitch(cascade->size);
    evolve(cascade, n, ticks, h);
    for (int place = 0; place < cascade->count; place++) {
        /* Unrolled, so that each field has a loop with its own weight. */
#pragma GCC unroll 8
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
            if (field == cascade->listed[place])
                form_spectrum(cascade, field, place % 2, n, line, h);
        fftwf_execute_dft(cascade->along_y, (fftwf_complex *)line,
                          (fftwf_complex *)scratch->samples);
        scatter(cascade, place, n, scratch->samples);
    }
}

/* F + i G at n, and at -n the conjugate of F - i G. A field without a partner is F alone. */
static void gather(const host_cascade *cascade, int place, size_t y, float *restrict spectra)
{
    static const float none[BLOCK_FLOATS],
        conjugate[BLOCK_FLOATS] = {1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1};
    const float *f = tile_of(cascade, place, y);
    for (size_t n = 0; n < cascade->live; n++, f += 2 * BLOCK_FLOATS) {
        const float *g = place + 1 < cascade->count ? f + BLOCK_FLOATS : none;
        float *west = spectra + (-n & (cascade->size - 1)) * BLOCK_FLOATS,
              *east = spectra + n * BLOCK_FLOATS;
#pragma omp simd
        for (int i = 0; i < BLOCK_FLOATS; i++) {
            west[i] = (f[i] - g[i]) * conjugate[i];
            east[i] = f[i] + g[i];
        }
    }
}

/* Where a row of a field is formed: in its place, or in the scratch, from which it is stored. Only
 * the Jacobian's terms need a row there for each of the block's. */
static float *row_of(const host_cascade *cascade, const host_scratch *scratch, int field, size_t y)
{
    if (cascade->fields[field] && !cascade->stores_halves && !cascade->streams_fields)
        return (float *)cascade->fields[field] + y * cascade->size;
    const size_t row = OB_DERIVATIVES >> field & 1 ? y % HOST_BLOCK : 0;
    return scratch->rows + (field * HOST_BLOCK + row) * cascade->size;
}

static void store_row(const host_cascade *cascade, int field, size_t y, const float *values)
{
    const size_t size = cascade->size;
    if (cascade->fields[field] && cascade->stores_halves)
        store_halves(values, size, (uint16_t *)cascade->fields[field] + y * size,
                     cascade->streams_fields);
    else if (cascade->fields[field] && cascade->streams_fields)
        stream(values, size, (float *)cascade->fields[field] + y * size);
}

static void unpack(const host_cascade *cascade, const host_scratch *scratch, int place, size_t y)
{
    /* Without a partner the second store is overwritten by the first. */
    const int first = cascade->listed[place],
              second = cascade->listed[place + (place + 1 < cascade->count)];
    const float f_gain = (float)cascade->gains->out[first],
                g_gain = (float)cascade->gains->out[second];
    const float *both = scratch->samples + y % HOST_BLOCK * host_line_pitch(cascade->size);
    float *f = row_of(cascade, scratch, first, y), *g = row_of(cascade, scratch, second, y);
#pragma omp simd
    for (size_t x = 0; x < cascade->size; x++) {
        g[x] = g_gain * both[2 * x + 1];
        f[x] = f_gain * both[2 * x];
    }
    store_row(cascade, first, y, f);
    if (second != first)
        store_row(cascade, second, y, g);
}

static void form_jacobian(const host_cascade *cascade, const host_scratch *scratch, size_t y)
{
    const float *a = row_of(cascade, scratch, OB_DISP_XX, y),
                *b = row_of(cascade, scratch, OB_DISP_YY, y),
                *c = row_of(cascade, scratch, OB_DISP_XY, y);
    float *jacobian = row_of(cascade, scratch, OB_JACOBIAN, y);
#pragma omp simd
    for (size_t x = 0; x < cascade->size; x++)
        jacobian[x] = 1 + (a[x] + b[x] + (a[x] * b[x] - c[x] * c[x]));
    store_row(cascade, OB_JACOBIAN, y, jacobian);
}

static void finish_rows(const host_cascade *cascade, const host_scratch *scratch, size_t first)
{
    for (int place = 0; place < cascade->count; place += 2) {
        gather(cascade, place, first, scratch->spectra);
        fftwf_execute_dft(cascade->along_x, (fftwf_complex *)scratch->spectra,
                          (fftwf_complex *)scratch->samples);
        for (size_t y = first; y < first + HOST_BLOCK; y++)
            unpack(cascade, scratch, place, y);
    }
    for (size_t y = first; y < first + HOST_BLOCK && cascade->fields[OB_JACOBIAN]; y++)
        form_jacobian(cascade, scratch, y);
}

const host_lines HOST_LINES = {column, finish_rows};
