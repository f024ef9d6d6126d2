/* The fftw peer's two passes, each a few lines at a time so that they stay in the cache. FFTW is
 * twice as fast on a contiguous line as on a strided one, so the spectrum is kept by columns. */
#pragma once

#include "peers/peers.h"

#include <fftw3.h>

enum {
    HOST_BLOCK = 8,    /* rows that are transformed together: a cache line of each column */
    HOST_PADDING = 16, /* floats after a line, which keep the lines out of one cache set */
};

/* What a column of modes holds, each as N floats in the order of m mod N. */
enum { SUM_RE, SUM_IM, GAP_RE, GAP_IM, REACH, MODE_PARTS };

/* One cascade. */
typedef struct {
    size_t size, live;     /* N, and the columns from n = 0 that are not empty */
    const float *modes;    /* [n][part][m], with the sum and gap of kernels/sea/evolve.cl */
    const uint64_t *rates; /* [n][|m|] */
    const ob_field_gains *gains;
    const int *listed; /* by ob_packed_fields */
    int count;
    fftwf_plan along_y, along_x;
    float *between;               /* a tile for each block of rows and pair of fields */
    void *fields[OB_FIELD_COUNT]; /* NULL for one that is not wanted */
    bool stores_halves, streams_fields, streams_between;
} host_cascade;

/* One thread's arrays. Both plans go from `spectra` to `samples`. */
typedef struct {
    float *spectra; /* HOST_BLOCK complex lines, interleaved; or one line, followed by H and i H */
    float *samples; /* HOST_BLOCK complex lines, each with a line's pitch */
    float *rows;    /* HOST_BLOCK rows of each field, unless they go straight to `fields` */
} host_scratch;

static inline size_t host_line_pitch(size_t size)
{
    return 2 * size + HOST_PADDING;
}

static inline size_t host_tile_pitch(size_t size)
{
    return 2 * size * HOST_BLOCK + 2 * HOST_PADDING;
}

typedef struct {
    /* Evolves column n, and transforms each listed field's spectrum along y. */
    void (*column)(const host_cascade *cascade, const host_scratch *scratch, size_t n,
                   int64_t ticks);
    /* Finishes HOST_BLOCK rows from y on. The empty columns of `spectra` must be zero. */
    void (*rows)(const host_cascade *cascade, const host_scratch *scratch, size_t y);
} host_lines;

/* host_lines.c, compiled for any processor, and on x86 again for AVX2 with FMA and F16C. */
extern const host_lines host_lines_portable, host_lines_avx2;
