/* A row of maps for each channel of each cascade, at the last time. */
#include "commands/check/job.h"
#include "core/memory.h"
#include "io/png.h"
#include "picture/map.h"

#include <stdlib.h>

enum {
    SIDE = 256,
    GAP = 16,
    TITLE = OB_LABEL_HEIGHT + 4,
    ROW = TITLE + SIDE + 4 + OB_SCALE_BAR_HEIGHT + GAP,
    DECADES = 10, /* of power, in a map by wavenumber */
};

enum { INPUT, EXPECTED, DIFFERENCE, REMAINDER, INPUT_MODES, REMAINDER_MODES, COLUMNS };

typedef struct {
    ob_picture *picture;
    const dg_input *input;
    const dg_channel *channel;
    int cascade; /* or -1 for the only one */
    int y;
    double *samples;
    double complex *modes;
} map_row;

static void draw_map(const map_row *row, int column, const double *samples, ob_colour_scale scale,
                     const char *units)
{
    static const char *const titles[] = {"input",         "expected",   "difference",
                                         "faults undone", "input by k", "undone, by k"};
    const dg_shape shape = dg_shape_of(row->input);
    const int x = GAP + column * (SIDE + GAP);
    const dg_text name = row->cascade < 0 || column > 0
                             ? dg_format("%s", row->channel->name)
                             : dg_format("%s [%d]", row->channel->name, row->cascade);
    ob_picture_label(row->picture, x, row->y, dg_format("%s: %s", name.text, titles[column]).text);
    ob_picture_map(row->picture, (ob_box){x, row->y + TITLE, SIDE, SIDE}, samples, shape.ny,
                   shape.nx, &scale);
    ob_picture_scale_bar(row->picture, x, row->y + TITLE + SIDE + 4, SIDE, &scale, units);
}

/* Each map has its own scale, since a gain may be N^2. `least` keeps rounding pale. */
static double draw_samples(const map_row *row, int column, const double *samples, double least)
{
    const ob_field_info *field = &ob_fields[row->channel->content.field];
    const dg_summary summary = dg_summarise(samples, dg_shape_of(row->input));
    const bool has_units = row->channel->content.kind == DG_FIELD && strcmp(field->units, "1") != 0;
    const double middle = column >= DIFFERENCE ? 0 : field->rest_value;
    const double reach = fmax(fmax(summary.high - middle, middle - summary.low), least);
    draw_map(row, column, samples,
             (ob_colour_scale){OB_MAP_DIVERGING, middle - reach, middle + reach},
             has_units ? field->units : "");
    return reach;
}

/* With k = 0 in the middle. Sets `top`, the scale's upper end, unless it is known. */
static ob_status draw_modes(const map_row *row, int column, const double *samples, double *top,
                            ob_error *error)
{
    const dg_shape shape = dg_shape_of(row->input);
    const ob_port_stage stage = row->input->stage;
    const unsigned axes = stage > OB_PORT_ROWS    ? DG_ALONG_BOTH
                          : stage == OB_PORT_ROWS ? DG_ALONG_X
                                                  : 0;
    OB_TRY(dg_analyse(samples, shape, axes, row->modes, error));
    for (int i = 0; i < dg_count(shape); i++) {
        const dg_mode mode = {i % shape.nx - (axes & DG_ALONG_X ? shape.nx / 2 : 0),
                              i / shape.nx - (axes & DG_ALONG_Y ? shape.ny / 2 : 0)};
        const int at = dg_index_of(shape, mode);
        row->samples[i] =
            log10((axes == DG_ALONG_BOTH && at == 0 ? 0 : dg_power(row->modes[at])) + 1e-60);
    }
    *top = isnan(*top) ? floor(fmax(dg_summarise(row->samples, shape).high, -40)) + 1 : *top;
    draw_map(row, column, row->samples, (ob_colour_scale){OB_MAP_SEQUENTIAL, *top - DECADES, *top},
             "log10");
    return OB_OK;
}

/* A channel of which nothing is expected has only its input drawn. */
static ob_status draw_row(const map_row *row, const double *data, const dg_channel_planes *planes,
                          ob_error *error)
{
    double top = NAN;
    draw_samples(row, INPUT, data, 1e-30);
    OB_TRY(draw_modes(row, INPUT_MODES, data, &top, error));
    if (isnan(planes->expected[0]))
        return OB_OK;
    const double reach = draw_samples(row, EXPECTED, planes->expected, 1e-30);
    for (int i = 0; i < dg_count(dg_shape_of(row->input)); i++)
        row->samples[i] = data[i] - planes->expected[i];
    draw_samples(row, DIFFERENCE, row->samples, 1e-5 * reach);
    draw_samples(row, REMAINDER, planes->remainder, 1e-5 * reach);
    return draw_modes(row, REMAINDER_MODES, planes->remainder, &top, error);
}

ob_status check_draw(const check_job *job, ob_error *error)
{
    const dg_cascades *all = &job->cascades;
    int rows = 0, count = 0;
    for (int i = 0; i < all->count; i++) {
        rows += all->inputs[i].channel_count;
        count = (int)fmax(count, dg_count(dg_shape_of(&all->inputs[i])));
    }
    ob_picture picture;
    OB_TRY(ob_picture_create(GAP + COLUMNS * (SIDE + GAP), GAP + rows * ROW,
                             (ob_colour){236, 236, 236}, &picture, error));
    map_row row = {&picture, .y = GAP};
    ob_status status = OB_ALLOCATE(row.samples, count, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(row.modes, count, error);
    for (int i = 0; i < all->count; i++)
        for (int c = 0; status == OB_OK && c < all->inputs[i].channel_count; c++, row.y += ROW) {
            row.input = &all->inputs[i];
            row.channel = &row.input->channels[c];
            row.cascade = all->count > 1 ? all->indices[i] : -1;
            status = draw_row(&row, row.input->frames[row.input->frame_count - 1].planes[c],
                              &job->results[i].planes[c], error);
        }
    if (status == OB_OK)
        status = ob_png_write(job->chosen.png, &picture, error);
    free(row.samples);
    free(row.modes);
    ob_picture_destroy(&picture);
    return status;
}
