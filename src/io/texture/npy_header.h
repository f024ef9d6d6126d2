/* The start of a NumPy file, versions 1 to 3. */
#pragma once

#include "io/texture/formats.h"

enum { OB_NPY_MAX_RANK = 4 };

typedef struct {
    ob_sample_type type;
    int parts; /* of an element: 2 if it is complex, else 1 */
    bool is_big_endian, is_fortran_order;
    int rank;
    unsigned long long shape[OB_NPY_MAX_RANK]; /* 1 beyond the rank */
} ob_npy_header;

/* Leaves the stream at the data, having checked that the file's `size` is what the shape takes. */
ob_status ob_npy_header_read(FILE *stream, uint64_t size, ob_npy_header *header, ob_error *error);
