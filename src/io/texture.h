/* An image of numbers, as an engine exports it. docs/guide/golden.md lists the formats. */
#pragma once

#include "core/error.h"

#include <stdbool.h>

enum { OB_MAX_CHANNELS = 16, OB_MAX_LAYERS = 16, OB_CHANNEL_NAME_SIZE = 64, OB_ANY_LAYERS = -1 };

/* The floats come first, in the order of ob_format. */
typedef enum {
    OB_SAMPLE_FP16,
    OB_SAMPLE_FP32,
    OB_SAMPLE_FP64,
    OB_SAMPLE_UINT8,
    OB_SAMPLE_INT8,
    OB_SAMPLE_UINT16,
    OB_SAMPLE_INT16,
    OB_SAMPLE_UINT32,
    OB_SAMPLE_INT32,
    OB_SAMPLE_UINT64,
    OB_SAMPLE_INT64,
} ob_sample_type;

typedef struct {
    double *values;                  /* [row][column] in the file's order; may be non-finite */
    ob_sample_type type;             /* in which the values were stored */
    char name[OB_CHANNEL_NAME_SIZE]; /* in an EXR file or a whole dump; else empty */
} ob_channel;

/* Start from {0}. */
typedef struct {
    int n, rows;     /* columns and rows: OB_MIN_N to OB_MAX_N + 1; not always a power of two */
    int layer_count; /* of the array that it came from, or with OB_ANY_LAYERS of the dump; else 0 */
    int channel_count;
    ob_channel channels[OB_MAX_CHANNELS];
    bool is_dump; /* a whole dump: the channels are its fields, under our names */
} ob_texture;

/* What a file does not say about itself. */
typedef struct {
    /* Raw files: little-endian pixels of interleaved channels, and no header. */
    bool is_raw;
    ob_sample_type raw_type;
    int raw_n, raw_rows; /* no rows stands for a square */
    int raw_row_pitch;   /* bytes; 0 for rows without padding */
    int raw_channels;    /* of all raw files together, shared evenly; 0 for four in each */

    /* The part of a dump, or the layer of an array, to take. A single image is taken as it is. */
    int cascade;
    double time; /* s */
    int layers;  /* that an array must have, or OB_ANY_LAYERS; with 0 arrays are refused */

} ob_texture_request;

/* `source` is one or more of these, joined by +, with their channels in order:
 *   FILE.npy         ([layer,] y, x[, channel]); a complex number is two channels
 *   FILE.exr         R, G, B, A, then X, Y, Z, W, then the others by name; a part is a layer
 *   FILE.png         of 8 or 16 bits
 *   FILE.h5:DATASET  shaped as an npy file, or a variable of a dump
 *   FILE.h5          a dump
 *   FILE             raw, if the request says so
 * A format is known by its first bytes. A path that exists is never split at + or :.
 * Destroy the texture also after a failure. */
ob_status ob_texture_open(const char *source, const ob_texture_request *request,
                          ob_texture *texture, ob_error *error);

/* Appends `count` zeroed channels of rows x columns. Refuses a shape that is not that of the
 * earlier channels, or is past the limits, before it allocates. */
ob_status ob_texture_add(ob_texture *texture, unsigned long long rows, unsigned long long columns,
                         unsigned long long count, ob_sample_type type, ob_error *error);

void ob_texture_destroy(ob_texture *texture);

/* "fp16", "uint8" and so on, then NULL. */
extern const char *const ob_sample_type_names[];

static inline bool ob_sample_is_integer(ob_sample_type type)
{
    return type > OB_SAMPLE_FP64;
}

static inline bool ob_sample_is_unsigned(ob_sample_type type)
{
    return ob_sample_is_integer(type) && (type - OB_SAMPLE_UINT8) % 2 == 0;
}

static inline int ob_sample_bytes(ob_sample_type type)
{
    return ob_sample_is_integer(type) ? 1 << (type - OB_SAMPLE_UINT8) / 2 : 2 << type;
}
