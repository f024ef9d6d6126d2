/* A row of three maps a channel, for the last frame. */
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
};

static ob_status expect(check_job *job, int channel, int frame, double *samples, ob_error *error)
{
    const dg_input *input = &job->input;
    if (job->scenario)
        return dg_port_expect(&job->port, channel, frame, samples, error);
    const double choppiness = isnan(job->result->choppiness) ? 1 : job->result->choppiness;
    if (dg_height_channel(input) >= 0)
        return dg_physics_expect(input, &job->chosen->claim, choppiness, channel, frame, samples,
                                 error);
    for (int i = 0; i < input->n * input->n; i++)
        samples[i] = NAN;
    return OB_OK;
}

/* Each map has its own scale, since a gain may be N^2. `least` keeps rounding pale. */
static double draw_map(const check_job *job, ob_picture *picture, int channel, int column,
                       const double *samples, double least)
{
    static const char *const titles[] = {"input", "expected", "difference"};
    const dg_channel *named = &job->input.channels[channel];
    const ob_field_info *field = &ob_fields[named->content.field];
    const int n = job->input.n, x = GAP + column * (SIDE + GAP), y = GAP + channel * ROW;
    const dg_summary summary = dg_summarise(samples, n);
    const double middle = column == 2 ? 0 : field->rest_value;
    const double reach = fmax(fmax(summary.high - middle, middle - summary.low), least);
    const ob_colour_scale scale = {OB_MAP_DIVERGING, middle - reach, middle + reach};
    ob_picture_label(picture, x, y, dg_format("%s: %s", named->name, titles[column]).text);
    ob_picture_map(picture, (ob_box){x, y + TITLE, SIDE, SIDE}, samples, n, n, &scale);
    ob_picture_scale_bar(picture, x, y + TITLE + SIDE + 4, SIDE, &scale,
                         strcmp(field->units, "1") == 0 ? "" : field->units);
    return reach;
}

static ob_status draw_rows(check_job *job, ob_picture *picture, double *samples, ob_error *error)
{
    const dg_input *input = &job->input;
    const int frame = input->frame_count - 1;
    for (int c = 0; c < input->channel_count; c++) {
        const double *data = input->frames[frame].planes[c];
        OB_TRY(expect(job, c, frame, samples, error));
        draw_map(job, picture, c, 0, data, 1e-30);
        const double reach = draw_map(job, picture, c, 1, samples, 1e-30);
        for (int i = 0; i < input->n * input->n; i++)
            samples[i] = data[i] - samples[i];
        draw_map(job, picture, c, 2, samples, 1e-5 * reach);
    }
    return ob_png_write(job->chosen->png, picture, error);
}

ob_status check_draw(check_job *job, ob_error *error)
{
    const dg_input *input = &job->input;
    ob_picture picture;
    OB_TRY(ob_picture_create(GAP + 3 * (SIDE + GAP), GAP + input->channel_count * ROW,
                             (ob_colour){236, 236, 236}, &picture, error));
    double *samples;
    ob_status status = OB_ALLOCATE(samples, (size_t)input->n * input->n, error);
    if (status == OB_OK)
        status = draw_rows(job, &picture, samples, error);
    free(samples);
    ob_picture_destroy(&picture);
    return status;
}
