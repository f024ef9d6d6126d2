/* The fftw peer's evolve and assemble, a row at a time. They follow kernels/sea/packed.cl. */
#pragma once

#include "peers/peers.h"
#include "sea/internal.h"

/* One cascade. Its inputs are laid out like the sea's buffers of the same names. */
typedef struct {
    size_t size;
    size_t pitch, array; /* floats from one row, and one packed array, to the next */
    const float *pairs, *reaches;
    const uint64_t *rates;
    const ob_field_gains *gains;
    float *spectra;
    const float *transformed;
    float *fields;
} host_cascade;

typedef struct {
    /* Writes rows m and -m of the packed spectra, for m from 0 to N/2. */
    void (*evolve)(const host_cascade *cascade, size_t m, int64_t ticks);
    void (*assemble)(const host_cascade *cascade, size_t y);
} host_rows;

/* host_rows.c, compiled for any processor, and on x86 again for AVX2 with FMA. */
extern const host_rows host_rows_portable, host_rows_avx2;
