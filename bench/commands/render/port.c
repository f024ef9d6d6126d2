#include "commands/render/port.h"

#include "core/memory.h"
#include "diagnose/derive.h"
#include "picture/label.h"

#include <stdlib.h>

ob_status render_port_read(const dg_file_settings *given, const ob_text_list *sources,
                           const ob_scenario *scenario, dg_cascades *port, ob_error *error)
{
    const dg_file_request request = {given,
                                     sources,
                                     &scenario->time,
                                     OB_PORT_FIELDS,
                                     ob_conventions_resolve(&given->port, &ob_our_conventions),
                                     .sea = &scenario->sea,
                                     .sea_name = "scenario"};
    ob_status status = dg_read_cascades(&request, port, error);
    if (status == OB_OK && dg_height_channel(port->inputs) < 0)
        status = OB_FAIL(error, OB_BAD_INPUT, "a picture needs the height; name it in --channels");
    if (status != OB_OK)
        ob_error_prefix(error, "--port: ");
    return status;
}

static const double *plane_of(const dg_input *input, int frame, ob_field field, dg_kind kind)
{
    for (int c = 0; c < input->channel_count; c++)
        if (dg_content_equal(input->channels[c].content, (dg_content){field, .kind = kind}))
            return input->frames[frame].planes[c];
    return NULL;
}

/* A gradient that the port does not store is that of its own height or displacement, and a
 * displacement that it does not store is 0. */
static ob_status fill_field(const dg_input *input, int frame, const dg_grid *grid, ob_field field,
                            double complex *work, double *samples, ob_error *error)
{
    const int count = dg_count(grid->shape);
    const bool is_slope = field == OB_SLOPE_X || field == OB_SLOPE_Y;
    const double *stored = plane_of(input, frame, field, DG_FIELD),
                 *up = plane_of(input, frame, OB_HEIGHT, DG_NORMAL);
    const double *normal = is_slope && up ? plane_of(input, frame, field, DG_NORMAL) : NULL;
    const double *source = plane_of(input, frame,
                                    is_slope              ? OB_HEIGHT
                                    : field == OB_DISP_YY ? OB_DISP_Y
                                                          : OB_DISP_X,
                                    DG_FIELD);
    const bool is_derived = !stored && !normal && source && dg_is_derivative(field);
    if (is_derived) {
        OB_TRY(dg_analyse(source, grid->shape, DG_ALONG_BOTH, work, error));
        OB_TRY(dg_derive(grid, work,
                         field == OB_SLOPE_X || field == OB_DISP_XX ? OB_SLOPE_X : OB_SLOPE_Y, work,
                         samples, error));
    }
    for (int i = 0; i < count; i++) {
        const double value = stored       ? stored[i]
                             : normal     ? -normal[i] / up[i]
                             : is_derived ? samples[i]
                                          : 0;
        samples[i] = isfinite(value) ? value / input->port.scale : 0;
    }
    return OB_OK;
}

static ob_status write_fields(const dg_cascades *port, int frame, const render_sea *drawn,
                              const ob_sea_params *sea, double complex *work, ob_error *error)
{
    double *samples = (double *)(work + sea->n * sea->n);
    for (int c = 0; c < port->count; c++) {
        const double dk = 2 * M_PI / sea->tiles[port->indices[c]];
        const dg_grid grid = {dg_square(sea->n), {dk, dk}, .depth = INFINITY};
        for (ob_field field = 0; field < OB_JACOBIAN; field++) {
            OB_TRY(fill_field(&port->inputs[c], frame, &grid, field, work, samples, error));
            OB_TRY(ob_sea_write_field(drawn->sea, port->indices[c], field, samples, error));
        }
    }
    return OB_OK;
}

static ob_status read_half(const render_sea *drawn, int side, ob_colour *half, ob_picture *picture,
                           ob_error *error)
{
    const int width = picture->width / 2;
    OB_TRY(ob_drawing_read(ob_sea_picture_drawing(drawn->picture), OB_DRAWN_PIXELS, half, error));
    for (int y = 0; y < picture->height; y++)
        memcpy(picture->pixels + y * picture->width + side * width, half + y * width,
               width * sizeof *half);
    ob_picture_label(picture, side * width + 4, 4, side ? "ours" : "port");
    return OB_OK;
}

static ob_status draw_halves(const dg_cascades *port, int frame, const render_sea *drawn,
                             const ob_sea_params *sea, ob_picture *picture, void *scratch,
                             ob_error *error)
{
    OB_TRY(ob_sea_picture_enqueue(drawn->picture, port->inputs->frames[frame].ticks, error));
    OB_TRY(read_half(drawn, 1, scratch, picture, error));
    OB_TRY(write_fields(port, frame, drawn, sea, scratch, error));
    OB_TRY(ob_sea_picture_redraw(drawn->picture, error));
    return read_half(drawn, 0, scratch, picture, error);
}

ob_status render_port_draw(const dg_cascades *port, int frame, const render_sea *drawn,
                           const ob_sea_params *sea, ob_picture *picture, ob_error *error)
{
    void *scratch = ob_calloc((size_t)sea->n * sea->n * (sizeof(double complex) + sizeof(double)) +
                                  (size_t)picture->width * picture->height * sizeof(ob_colour),
                              1, error);
    const ob_status status =
        scratch ? draw_halves(port, frame, drawn, sea, picture, scratch, error) : OB_NO_MEMORY;
    free(scratch);
    return status;
}
