/* A square image of numbers, as an engine exports it. docs/guide/golden.md lists the formats. */
#pragma once

#include "core/error.h"
#include "norms/norms.h"

#include <stdbool.h>

enum { OB_MAX_CHANNELS = 16, OB_CHANNEL_NAME_SIZE = 64 };

typedef struct {
    double *values;   /* N x N, [row][column] in the file's order; may be non-finite */
    ob_format format; /* in which the values were stored */
    char name[OB_CHANNEL_NAME_SIZE]; /* in an EXR file or a whole dump; else empty */
} ob_channel;

/* Start from {0}. */
typedef struct {
    int n; /* OB_MIN_N to OB_MAX_N; not always a power of two */
    int channel_count;
    ob_channel channels[OB_MAX_CHANNELS];
    bool is_dump; /* a whole dump: the channels are its fields, under our names */
} ob_texture;

/* What a file does not say about itself. */
typedef struct {
    /* Raw files: little-endian pixels of interleaved channels, and no header. */
    bool is_raw;
    ob_format raw_format;
    int raw_n;
    int raw_row_pitch; /* bytes; 0 for rows without padding */
    int raw_channels;  /* of all raw files together, shared evenly; 0 for four in each */

    /* The part of a dump, or of a dump's variable, to take. */
    int cascade;
    double time; /* s */

    /* Is shown each file before any is read, and may refuse it; or NULL. */
    ob_status (*admit)(const void *context, const char *path, ob_error *error);
    const void *context;
} ob_texture_request;

/* `source` is one or more of these, joined by +, with their channels in order:
 *   FILE.npy         (y, x) or (y, x, channel); a complex number is two channels
 *   FILE.exr         R, G, B, A in that order, then the others by name
 *   FILE.h5:DATASET  shaped as an npy file, or a variable of a dump
 *   FILE.h5          a dump
 *   FILE             raw, if the request says so
 * A format is known by its first bytes. A path that exists is never split at + or :.
 * Destroy the texture also after a failure. */
ob_status ob_texture_open(const char *source, const ob_texture_request *request,
                          ob_texture *texture, ob_error *error);

/* Appends `count` zeroed channels of rows x columns. Refuses a shape that is not square, not that
 * of the earlier channels, or past the limits, before it allocates. */
ob_status ob_texture_add(ob_texture *texture, unsigned long long rows, unsigned long long columns,
                         unsigned long long count, ob_format format, ob_error *error);

void ob_texture_destroy(ob_texture *texture);

/* "fp16", "fp32", "fp64", NULL. */
extern const char *const ob_format_names[];

static inline int ob_format_bytes(ob_format format)
{
    return 2 << format;
}
