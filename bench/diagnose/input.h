/* Someone else's data, with the declared order and signs undone, and its values as stored. */
#pragma once

#include "io/texture.h"
#include "params/conventions.h"
#include "params/params.h"

#include <string.h>

/* What a plane holds. Before the last stage there is only the height, and it is complex. */
typedef struct {
    ob_field field;
    bool imaginary;
    bool mirrored; /* at the h0 stage: conj h0(-k) */
} dg_content;

typedef struct {
    const char *name;
    dg_content content;
    ob_format format; /* the narrowest that holds every frame's values */
    double holes;     /* the largest share of a frame's samples that are not finite */
} dg_channel;

typedef struct {
    int64_t ticks; /* our time, at which the sea should look like this */
    double *planes[OB_MAX_CHANNELS];
} dg_frame;

typedef struct {
    int n;
    ob_port_stage stage;
    ob_conventions port;
    int channel_count, frame_count;
    dg_channel channels[OB_MAX_CHANNELS];
    dg_frame *frames;
} dg_input;

static inline double dg_frame_seconds(const dg_input *input, int frame)
{
    return (double)input->frames[frame].ticks / OB_TICKS_PER_SECOND;
}

static inline bool dg_content_equal(dg_content a, dg_content b)
{
    return a.field == b.field && a.imaginary == b.imaginary && a.mirrored == b.mirrored;
}

/* The contents that a stage has, by index from 0; false beyond the last. */
bool dg_stage_content(ob_port_stage stage, int index, dg_content *content);
const char *dg_content_name(const dg_input *input, dg_content content);

/* The channel that is named height, or -1. */
int dg_height_channel(const dg_input *input);

/* fp16 if every value is one, whatever the file says; but a constant plane proves nothing. */
ob_format dg_storage_format(const double *samples, int n, ob_format in_file);

/* What storage may have cost a value. In fp16 that is a whole unit in the last place, since GPUs
 * may truncate; otherwise two of fp32, for the last operations of a value such as 1 + x. The
 * floor is for a nearly empty cascade, which underflows. */
static inline double dg_rounding(double value, ob_format format)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_C(0x7ff) << 52;
    double binade;
    memcpy(&binade, &bits, sizeof binade);
    if (format == OB_FORMAT_FP16)
        return binade > 0x1p-14 ? binade * 0x1p-10 : 0x1p-24;
    return binade > 0x1p-38 ? binade * 0x1p-22 : 0x1p-60;
}

/* Its rms over the finite samples. */
double dg_rounding_rms(const double *samples, int n, ob_format format);
