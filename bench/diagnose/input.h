/* Someone else's data, with the declared order and signs undone, and its values as stored. */
#pragma once

#include "diagnose/plane.h"
#include "io/texture.h"
#include "norms/norms.h"
#include "params/conventions.h"
#include "params/params.h"

#include <string.h>

/* A normal's parts go with the slopes' fields. Its vertical part, and foam, go with the height. */
typedef enum { DG_FIELD, DG_NORMAL, DG_FOAM } dg_kind;

/* What a plane holds. Before the last stage there is only the height, and it is complex. */
typedef struct {
    ob_field field;
    bool imaginary;
    bool mirrored; /* at the h0 stage: conj h0(-k) */
    dg_kind kind;
} dg_content;

/* The caller sets the first five, and dg_input_measure() the rest. */
typedef struct {
    const char *name;
    dg_content content;
    ob_format format;     /* of the planes' source; then the narrowest that holds their values */
    double step;          /* between the values that were decoded from storage, or 0 */
    const char *storage;  /* the stored type's name if values were decoded from it, else NULL */
    bool step_is_found;   /* in floats, which no one declared to be so coarse */
    bool holds_positions; /* of vertices; their rest positions have been taken off */
    double holes;         /* the largest share of a frame's samples that are not finite */
    double clipped[2];    /* the share of a frame's samples that pile up at each limit */
    double limits[2];     /* the least and the greatest value */
} dg_channel;

typedef struct {
    int64_t ticks; /* our time, at which the sea should look like this */
    double *planes[OB_MAX_CHANNELS];
} dg_frame;

/* One cascade. */
typedef struct {
    int n, rows;       /* no rows stands for a square */
    double tile[2];    /* m, along x and y */
    unsigned repeated; /* the axes along which a last line that repeated the first was cut off */
    ob_port_stage stage;
    ob_conventions port;
    int channel_count, frame_count;
    dg_channel channels[OB_MAX_CHANNELS];
    dg_frame *frames;
} dg_input;

static inline dg_shape dg_shape_of(const dg_input *input)
{
    return (dg_shape){input->n, input->rows ? input->rows : input->n};
}

/* Studies how each channel is stored. */
void dg_input_measure(dg_input *input);

/* Frees the frames and their planes. */
void dg_input_release(dg_input *input);

static inline bool dg_is_clipped(const dg_channel *channel, double value)
{
    return (channel->clipped[0] > 0 && value <= channel->limits[0]) ||
           (channel->clipped[1] > 0 && value >= channel->limits[1]);
}

static inline double dg_frame_seconds(const dg_input *input, int frame)
{
    return (double)input->frames[frame].ticks / OB_TICKS_PER_SECOND;
}

static inline bool dg_content_equal(dg_content a, dg_content b)
{
    return a.field == b.field && a.imaginary == b.imaginary && a.mirrored == b.mirrored &&
           a.kind == b.kind;
}

/* The contents that a stage has, by index from 0; false beyond the last. */
bool dg_stage_content(ob_port_stage stage, int index, dg_content *content);
/* Likewise, with the normal and foam after the fields. */
bool dg_stored_content(ob_port_stage stage, int index, dg_content *content);
const char *dg_content_name(const dg_input *input, dg_content content);

/* The channel that is named height, or -1. */
int dg_height_channel(const dg_input *input);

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

/* Its rms over the finite samples, and the channel's step. */
double dg_rounding_rms(const double *samples, dg_shape shape, const dg_channel *channel);
