/* Every inner loop here is written for the compiler to vectorise. */
#include "peers/host_rows.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

static const ob_field paired[PEER_PACKED_ARRAYS][2] = {{OB_DISP_X, OB_DISP_Y},
                                                       {OB_SLOPE_X, OB_SLOPE_Y},
                                                       {OB_DISP_XX, OB_DISP_YY},
                                                       {OB_HEIGHT, OB_DISP_XY}};

/* A complex value for each n >= 0. */
typedef struct {
    float re[OB_MAX_N / 2], im[OB_MAX_N / 2];
} half_row;

/* The fixed-point phase of kernels/sea/evolve.cl, less its nearest quarter turn. */
static void phase_factors(const uint64_t *rates, int count, int64_t ticks, half_row *phases)
{
    const uint64_t coarse = (uint64_t)(ticks >> 8), fine = (uint64_t)(ticks & 255);
#pragma omp simd
    for (int n = 0; n < count; n++) {
        const uint32_t turn = (uint32_t)((rates[n] * coarse + (rates[n] >> 8) * fine) >> 32),
                       quarter = (turn + (1u << 29)) >> 30;
        const float x = (float)(int32_t)(turn - (quarter << 30)) * (float)(M_PI * 0x1p-31),
                    xx = x * x;
        const float sine =
            x +
            x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
        const float cosine =
            1 + xx * (-0.5f + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
        const float re = quarter & 1 ? sine : cosine, im = quarter & 1 ? cosine : sine;
        phases->re[n] = (quarter + 1) & 2 ? -re : re;
        phases->im[n] = quarter & 2 ? -im : im;
    }
}

static void evolve_pairs(const float *pairs, int count, const half_row *phases, half_row *h)
{
#pragma omp simd
    for (int n = 0; n < count; n++) {
        const float a = pairs[4 * n], b = pairs[4 * n + 1], c = pairs[4 * n + 2],
                    d = pairs[4 * n + 3];
        h->re[n] = (c + a) * phases->re[n] - (d - b) * phases->im[n];
        h->im[n] = (d + b) * phases->re[n] + (c - a) * phases->im[n];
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

/* Writes F + i G of the modes (n >= 0, m), and of their mirror images in row -m. */
INLINE void pack(const host_cascade *cascade, int array, int m, const float *reaches,
                 const half_row *h)
{
    const int size = (int)cascade->size, half = size / 2;
    const ob_field f = paired[array][0], g = paired[array][1];
    const bool is_odd = f == OB_DISP_X || f == OB_SLOPE_X;
    const float f_gain = (float)cascade->gains->in[f], g_gain = (float)cascade->gains->in[g];
    float *spectrum = cascade->spectra + array * cascade->array,
          *own = spectrum + (m & (size - 1)) * cascade->pitch,
          *opposite = spectrum + (-m & (size - 1)) * cascade->pitch;
    float mirror[OB_MAX_N];
#pragma omp simd
    for (int n = 0; n < half; n++) {
        const float re = is_odd ? -h->im[n] : h->re[n], im = is_odd ? h->re[n] : h->im[n];
        const float a = f_gain * weight(f, (float)n, (float)m, reaches[n]),
                    b = g_gain * weight(g, (float)n, (float)m, reaches[n]);
        own[2 * n] = a * re - b * im;
        own[2 * n + 1] = a * im + b * re;
        mirror[2 * n] = a * re + b * im;
        mirror[2 * n + 1] = b * re - a * im;
    }
    for (ptrdiff_t n = 1; n < half; n++)
        memcpy(opposite + 2 * (size - n), mirror + 2 * n, 2 * sizeof *mirror);
    opposite[size] = opposite[size + 1] = 0;
}

static void evolve(const host_cascade *cascade, size_t m, int64_t ticks)
{
    const int size = (int)cascade->size, half = size / 2;
    const float *reaches = cascade->reaches + m * half;
    half_row phases, h;
    phase_factors(cascade->rates + m * half, half, ticks, &phases);
    /* Rows 0 and N/2 are their own opposites. */
    for (int side = 0; side < (m % half ? 2 : 1); side++) {
        const int signed_m = side ? (int)m : -(int)m;
        evolve_pairs(cascade->pairs + (size_t)(signed_m & (size - 1)) * half * 4, half, &phases,
                     &h);
        pack(cascade, 0, signed_m, reaches, &h);
        pack(cascade, 1, signed_m, reaches, &h);
        pack(cascade, 2, signed_m, reaches, &h);
        pack(cascade, 3, signed_m, reaches, &h);
    }
}

static void assemble(const host_cascade *cascade, size_t y)
{
    const size_t size = cascade->size, samples = size * size;
    float *row = cascade->fields + y * size;
    for (int array = 0; array < PEER_PACKED_ARRAYS; array++) {
        const ob_field f = paired[array][0], g = paired[array][1];
        const float *both = cascade->transformed + array * cascade->array + y * cascade->pitch;
        const float f_gain = (float)cascade->gains->out[f], g_gain = (float)cascade->gains->out[g];
#pragma omp simd
        for (size_t x = 0; x < size; x++) {
            row[f * samples + x] = f_gain * both[2 * x];
            row[g * samples + x] = g_gain * both[2 * x + 1];
        }
    }
#pragma omp simd
    for (size_t x = 0; x < size; x++) {
        const float a = row[OB_DISP_XX * samples + x], b = row[OB_DISP_YY * samples + x],
                    c = row[OB_DISP_XY * samples + x];
        row[OB_JACOBIAN * samples + x] = 1 + (a + b + (a * b - c * c));
    }
}

const host_rows HOST_ROWS = {evolve, assemble};
