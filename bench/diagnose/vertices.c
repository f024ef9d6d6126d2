#include "diagnose/vertices.h"

/* Sums over the lines that run along an axis. */
typedef struct {
    double lines, rise;        /* from the first sample to the last */
    double to_last, to_second; /* squared differences from the first */
} line_ends;

static int side_of(const dg_input *input, int axis)
{
    return axis ? input->rows : input->n;
}

static line_ends sum_ends(const dg_input *input, const double *plane, int axis)
{
    const int across = axis ? input->n : 1, along = axis ? 1 : input->n;
    line_ends sums = {0};
    for (int k = 0; k < side_of(input, !axis); k++) {
        const double *first = plane + k * along;
        const double rise = first[(side_of(input, axis) - 1) * across] - *first;
        const double step = first[across] - *first;
        if (!isfinite(rise + step))
            continue;
        sums.lines++;
        sums.rise += rise;
        sums.to_last += rise * rise;
        sums.to_second += step * step;
    }
    return sums;
}

/* Positions rise by a tile along every line, and by exactly one if the last repeats the first. */
static bool take_off_rest_positions(const dg_input *input, double *plane, int axis)
{
    const line_ends ends = sum_ends(input, plane, axis);
    const int side = side_of(input, axis);
    const double rise = ends.rise / ends.lines, tile = input->tile[axis];
    const double scatter = ends.to_last / ends.lines - rise * rise;
    if (!(fabs(fabs(rise) / tile - 1) < 0.1 && scatter < 0.01 * tile * tile))
        return false;
    const bool repeats = fabs(fabs(rise) / tile - 1) < 0.3 / side;
    const double spacing = copysign(tile, rise) / (side - repeats);
    double sum = 0, count = 0;
    for (int i = 0; i < input->n * input->rows; i++) {
        const int place = axis ? i / input->n : i % input->n;
        plane[i] -= spacing * place;
        const bool counts = isfinite(plane[i]) && place < side - repeats;
        sum += counts ? plane[i] : 0;
        count += counts;
    }
    for (int i = 0; i < input->n * input->rows; i++)
        plane[i] -= sum / count;
    return true;
}

static void undo_positions(dg_input *input, int index)
{
    dg_channel *channel = &input->channels[index];
    if (channel->content.field != OB_DISP_X && channel->content.field != OB_DISP_Y)
        return;
    for (int i = 0; i < 2 * input->frame_count; i++) {
        double *plane = input->frames[i / 2].planes[index];
        const dg_summary stored = dg_summarise(plane, dg_shape_of(input));
        if (!take_off_rest_positions(input, plane, i % 2))
            continue;
        channel->holds_positions = true;
        channel->step =
            fmax(channel->step, dg_rounding(fmax(stored.high, -stored.low), channel->format));
    }
}

/* Whether the last line is far more like the first than the second is, in every plane. */
static bool repeats_edge(const dg_input *input, int axis)
{
    bool varies = false;
    for (int i = 0; i < input->frame_count * input->channel_count; i++) {
        const int c = i % input->channel_count;
        const line_ends ends =
            sum_ends(input, input->frames[i / input->channel_count].planes[c], axis);
        const double rounding = input->channels[c].holds_positions ? input->channels[c].step : 0;
        if (ends.to_last > 1e-5 * ends.to_second + ends.lines * rounding * rounding)
            return false;
        varies |= ends.to_second > 0;
    }
    return varies;
}

void dg_undo_vertex_grid(dg_input *input, int n)
{
    for (int c = 0; c < input->channel_count; c++)
        undo_positions(input, c);
    for (int axis = 0; axis < 2; axis++)
        if ((n == 0 || side_of(input, axis) == n + 1) && repeats_edge(input, axis))
            input->repeated |= 1U << axis;
    const int stride = input->n;
    input->n -= (input->repeated & DG_ALONG_X) != 0;
    input->rows -= (input->repeated & DG_ALONG_Y) != 0;
    for (int i = 0; input->n < stride && i < input->frame_count * input->channel_count; i++) {
        double *plane = input->frames[i / input->channel_count].planes[i % input->channel_count];
        for (int y = 1; y < input->rows; y++)
            memmove(plane + y * input->n, plane + y * stride, input->n * sizeof *plane);
    }
}
