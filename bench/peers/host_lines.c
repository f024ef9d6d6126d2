/* Every inner loop here is written for the compiler to vectorise. */
#include "peers/host_lines.h"

#include <math.h>
#include <string.h>

#ifdef __F16C__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

enum { BLOCK_FLOATS = 2 * HOST_BLOCK, COLUMNS_AHEAD = 8 };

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

static void column(const host_cascade *cascade, const host_scratch *scratch, size_t n,
                   int64_t ticks)
{
    const size_t pitch = host_line_pitch(cascade->size);
    float *line = scratch->spectra, *h = line + pitch;
    evolve(cascade, n, ticks, h);
    for (int place = 0; place < cascade->count; place++) {
        float *out = cascade->between + (n * cascade->count + place) * pitch;
        /* Unrolled, so that each field has a loop with its own weight. */
#pragma GCC unroll 8
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
            if (field == cascade->listed[place])
                form_spectrum(cascade, field, place % 2, n, line, h);
        fftwf_execute_dft(cascade->along_y, (fftwf_complex *)line, (fftwf_complex *)out);
    }
}

/* F + i G at n, and at -n the conjugate of F - i G. A field without a partner is F alone. */
static void gather(const host_cascade *cascade, int place, size_t y, float *restrict spectra)
{
    static const float none[BLOCK_FLOATS],
        conjugate[BLOCK_FLOATS] = {1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1};
    const size_t size = cascade->size, pitch = host_line_pitch(size), step = cascade->count * pitch;
    for (size_t n = 0; n < cascade->live; n++) {
        const float *f = cascade->between + n * step + place * pitch + 2 * y;
        const float *g = place + 1 < cascade->count ? f + pitch : none;
        if (n + COLUMNS_AHEAD < cascade->live) {
            __builtin_prefetch(f + COLUMNS_AHEAD * step);
            __builtin_prefetch(f + COLUMNS_AHEAD * step + pitch);
        }
        float *west = spectra + (-n & (size - 1)) * BLOCK_FLOATS,
              *east = spectra + n * BLOCK_FLOATS;
#pragma omp simd
        for (int i = 0; i < BLOCK_FLOATS; i++) {
            west[i] = (f[i] - g[i]) * conjugate[i];
            east[i] = f[i] + g[i];
        }
    }
}

static void unpack(const host_cascade *cascade, int place, const float *samples,
                   float *const rows[OB_FIELD_COUNT])
{
    const size_t size = cascade->size;
    const int first = cascade->listed[place], second = cascade->listed[place + 1];
    const float f_gain = (float)cascade->gains->out[first],
                g_gain = second < 0 ? 0 : (float)cascade->gains->out[second];
    for (size_t row = 0; row < HOST_BLOCK; row++) {
        const float *both = samples + row * host_line_pitch(size);
        /* Without a partner the second store is overwritten by the first. */
        float *f = rows[first] + row * size, *g = second < 0 ? f : rows[second] + row * size;
#pragma omp simd
        for (size_t x = 0; x < size; x++) {
            g[x] = g_gain * both[2 * x + 1];
            f[x] = f_gain * both[2 * x];
        }
    }
}

static void store_halves(const float *values, size_t count, uint16_t *halves)
{
#ifdef __F16C__
    for (size_t i = 0; i < count; i += 8)
        _mm_store_si128((__m128i *)(halves + i),
                        _mm256_cvtps_ph(_mm256_load_ps(values + i), _MM_FROUND_TO_NEAREST_INT));
#else
    (void)values, (void)count, (void)halves; /* the peer is left out */
#endif
}

static void finish_rows(const host_cascade *cascade, const host_scratch *scratch, size_t y)
{
    const size_t count = HOST_BLOCK * cascade->size, first = y * cascade->size;
    float *rows[OB_FIELD_COUNT];
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        rows[field] = cascade->fields[field] && !cascade->stores_halves
                          ? (float *)cascade->fields[field] + first
                          : scratch->rows + field * count;
    for (int place = 0; place < cascade->count; place += 2) {
        gather(cascade, place, y, scratch->spectra);
        fftwf_execute_dft(cascade->along_x, (fftwf_complex *)scratch->spectra,
                          (fftwf_complex *)scratch->samples);
        unpack(cascade, place, scratch->samples, rows);
    }
    if (cascade->fields[OB_JACOBIAN]) {
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            const float a = rows[OB_DISP_XX][i], b = rows[OB_DISP_YY][i], c = rows[OB_DISP_XY][i];
            rows[OB_JACOBIAN][i] = 1 + (a + b + (a * b - c * c));
        }
    }
    for (int field = 0; field < OB_FIELD_COUNT && cascade->stores_halves; field++)
        if (cascade->fields[field])
            store_halves(rows[field], count, (uint16_t *)cascade->fields[field] + first);
}

const host_lines HOST_LINES = {column, finish_rows};
