#include "diagnose/input.h"

#include "core/memory.h"

#include <stdlib.h>

enum { STEP_SAMPLES = 2048, FEWEST_CLIPPED = 6 };

bool dg_stage_content(ob_port_stage stage, int index, dg_content *content)
{
    if (stage == OB_PORT_FIELDS) {
        *content = (dg_content){.field = index};
        return index < OB_FIELD_COUNT;
    }
    *content = (dg_content){OB_HEIGHT, index & 1, index & 2, DG_FIELD};
    return index < (stage == OB_PORT_H0 ? 4 : 2);
}

bool dg_stored_content(ob_port_stage stage, int index, dg_content *content)
{
    static const dg_content further[] = {{OB_SLOPE_X, .kind = DG_NORMAL},
                                         {OB_SLOPE_Y, .kind = DG_NORMAL},
                                         {OB_HEIGHT, .kind = DG_NORMAL},
                                         {OB_HEIGHT, .kind = DG_FOAM}};
    if (stage != OB_PORT_FIELDS || index < OB_FIELD_COUNT ||
        index >= OB_FIELD_COUNT + OB_COUNT(further))
        return dg_stage_content(stage, index, content);
    *content = further[index - OB_FIELD_COUNT];
    return true;
}

const char *dg_content_name(const dg_input *input, dg_content content)
{
    static const char *const parts[2][2] = {{"re", "im"}, {"mirror_re", "mirror_im"}};
    if (content.kind == DG_FOAM)
        return "foam";
    if (content.kind == DG_NORMAL)
        return content.field == OB_SLOPE_X                                   ? "normal_x"
               : (content.field == OB_HEIGHT) == (input->port.up == OB_UP_Y) ? "normal_y"
                                                                             : "normal_z";
    if (input->stage == OB_PORT_FIELDS)
        return ob_conventions_field_name(&input->port, content.field);
    return parts[content.mirrored][content.imaginary];
}

int dg_height_channel(const dg_input *input)
{
    for (int c = 0; c < input->channel_count; c++)
        if (input->channels[c].content.field == OB_HEIGHT &&
            input->channels[c].content.kind == DG_FIELD)
            return c;
    return -1;
}

/* fp16 if every value is one, whatever the file says; but a constant plane proves nothing. */
static ob_format storage_format(const double *samples, dg_shape shape, ob_format in_file)
{
    for (int i = 0; i < dg_count(shape); i++) {
        const double units = samples[i] / dg_rounding(samples[i], OB_FORMAT_FP16);
        if (isfinite(samples[i]) && (units != trunc(units) || fabs(samples[i]) > 65504))
            return in_file;
    }
    return dg_summarise(samples, shape).deviation > 0 ? OB_FORMAT_FP16 : in_file;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The spacing of evenly spaced values, if it is well above `rounding`; else 0. */
static double find_step(const double *samples, dg_shape shape, double rounding)
{
    double sorted[STEP_SAMPLES], step = INFINITY;
    int count = 0, gaps = 0;
    for (int i = 0; i < dg_count(shape) && count < STEP_SAMPLES;
         i += dg_count(shape) / STEP_SAMPLES | 1)
        if (isfinite(samples[i]))
            sorted[count++] = samples[i];
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    for (int i = 1; i < count; i++)
        step = sorted[i] > sorted[i - 1] ? fmin(step, sorted[i] - sorted[i - 1]) : step;
    for (int i = 1; i < count; i++) {
        const double steps = (sorted[i] - sorted[i - 1]) / step;
        const double slack = 0.02 + (1 + steps) * rounding / step;
        if (fabs(steps - round(steps)) > slack)
            return 0;
        gaps += steps > 0 && slack < 0.2;
    }
    return gaps >= 16 ? step : 0;
}

/* The share of the samples at the extreme `limit`, if they are far more than at the next values.
 * `side` is -1 for the least and 1 for the greatest. */
static double find_pile(const double *samples, dg_shape shape, double limit, int side, double reach)
{
    int piled = 0;
    for (int level = 0; level < 5 && isfinite(limit); level++) {
        int count = 0;
        double next = -INFINITY;
        for (int i = 0; i < dg_count(shape); i++) {
            count += samples[i] == limit;
            next = side * samples[i] < side * limit && side * samples[i] > next ? side * samples[i]
                                                                                : next;
        }
        piled = level ? piled : count;
        /* A lost block of zeros may lie far from all other values. */
        if (level == 0 && side * limit - next > reach)
            return 0;
        if (piled < FEWEST_CLIPPED || (level > 0 && piled <= 4 * count))
            return 0;
        limit = side * next;
    }
    return (double)piled / dg_count(shape);
}

static void measure_channel(const dg_input *input, int index, dg_channel *channel)
{
    const dg_shape shape = dg_shape_of(input);
    const ob_format in_file = channel->format;
    channel->format = OB_FORMAT_FP16;
    channel->limits[0] = INFINITY;
    channel->limits[1] = -INFINITY;
    for (int f = 0; f < input->frame_count; f++) {
        const double *samples = input->frames[f].planes[index];
        const dg_summary summary = dg_summarise(samples, shape);
        const ob_format format =
            channel->step > 0 ? in_file : storage_format(samples, shape, in_file);
        channel->format = format > channel->format ? format : channel->format;
        channel->holes = fmax(channel->holes, (double)summary.non_finite / dg_count(shape));
        channel->limits[0] = fmin(channel->limits[0], summary.low);
        channel->limits[1] = fmax(channel->limits[1], summary.high);
    }
    if (input->stage != OB_PORT_FIELDS || channel->content.kind == DG_FOAM)
        return;
    const double rounding =
        dg_rounding(fmax(channel->limits[1], -channel->limits[0]), channel->format);
    const bool is_vertical =
        channel->content.kind == DG_NORMAL && channel->content.field == OB_HEIGHT;
    if (channel->step == 0) {
        channel->step = find_step(input->frames[0].planes[index], shape, rounding);
        channel->step_is_found = channel->step > 0;
    }
    if (is_vertical || channel->limits[1] - channel->limits[0] < 32 * (rounding + channel->step))
        return;
    for (int i = 0; i < 2 * input->frame_count; i++)
        channel->clipped[i % 2] =
            fmax(channel->clipped[i % 2],
                 find_pile(input->frames[i / 2].planes[index], shape, channel->limits[i % 2],
                           i % 2 ? 1 : -1, 0.1 * (channel->limits[1] - channel->limits[0])));
}

void dg_input_measure(dg_input *input)
{
    for (int c = 0; c < input->channel_count; c++)
        measure_channel(input, c, &input->channels[c]);
}

void dg_input_release(dg_input *input)
{
    for (int frame = 0; frame < input->frame_count; frame++)
        for (int c = 0; c < input->channel_count; c++)
            free(input->frames[frame].planes[c]);
    free(input->frames);
    *input = (dg_input){0};
}

double dg_rounding_rms(const double *samples, dg_shape shape, const dg_channel *channel)
{
    double sum = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const double rounding = isfinite(samples[i]) ? dg_rounding(samples[i], channel->format) : 0;
        sum += rounding * rounding;
    }
    return sqrt(sum / dg_count(shape)) + channel->step;
}
