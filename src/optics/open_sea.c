#include "optics/open_sea.h"

#include "core/memory.h"
#include "optics/waves.h"

#include <math.h>
#include <stdlib.h>

/* A larger picture is drawn in bands of rows, which bounds the memory of its ranges. */
enum { MOST_BAND_RAYS = 1 << 24 };

struct ob_sea_picture {
    ob_sea *sea;
    ob_surface *surface;
    ob_seascape seascape;
    ob_drawing drawing;
};

static ob_status check_config(const ob_sea *sea, const ob_sea_picture_config *config,
                              ob_error *error)
{
    const ob_picture_params *params = &config->picture;
    OB_TRY(ob_picture_params_check(params, error));
    if (params->camera.position[2] <= -sea->params.depth)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--camera: Z = %g m is inside the ground, since the water is %g m deep; "
                       "raise the camera",
                       params->camera.position[2], sea->params.depth);
    if (sea->config.run.layout != OB_LAYOUT_FULL)
        return OB_FAIL(error, OB_BAD_INPUT, "a picture needs all nine fields: use --layout full");
    return OB_OK;
}

ob_status ob_sea_measure_hs(ob_sea *sea, double *hs, ob_error *error)
{
    void *heights = ob_calloc(ob_sea_samples(sea), ob_sea_real_bytes(sea), error);
    ob_status status = heights ? ob_sea_enqueue_frame(sea, 0, error) : OB_NO_MEMORY;
    double squares = 0;
    for (int cascade = 0; cascade < sea->params.cascades && status == OB_OK; cascade++) {
        status = ob_sea_read_field(sea, cascade, OB_HEIGHT, heights, error);
        for (size_t i = 0; i < ob_sea_samples(sea); i++)
            squares += pow(ob_real_at(heights, i, ob_sea_is_double(sea)), 2);
    }
    free(heights);
    *hs = 4 * sqrt(squares / (double)ob_sea_samples(sea));
    return status;
}

/* The window is one whole longest tile, so that its repeats still lie on that tile's crests. */
static ob_status create_foam(ob_sea_picture *picture, const ob_sea_picture_config *config,
                             ob_error *error)
{
    const double side = picture->sea->params.tiles[0], spacing = side / config->foam_n;
    const double *eye = config->picture.camera.position;
    ob_seascape *seascape = &picture->seascape;
    seascape->foam_n = config->foam_n;
    seascape->foam_side = side;
    seascape->foam_east = spacing * round((eye[0] - side / 2) / spacing);
    seascape->foam_north = spacing * round((eye[1] - side / 2) / spacing);
    const ob_surface_config surface = {
        .window = {seascape->foam_east, seascape->foam_north, side, side, config->foam_n,
                   config->foam_n},
        .interpolation = OB_BILINEAR,
        .fields = OB_SURFACE_BIT(OB_SURFACE_FOAM),
        .foam = config->foam,
        .progress = config->progress,
    };
    return ob_surface_create(picture->sea, &surface, &picture->surface, error);
}

static size_t row_rays(const ob_picture_params *params)
{
    return (size_t)params->width * params->samples * params->samples;
}

static int band_rows(const ob_sea_picture_config *config)
{
    const ob_picture_params *params = &config->picture;
    const int most =
        config->band_rows ? config->band_rows : (int)(MOST_BAND_RAYS / row_rays(params));
    return params->height < most ? params->height : most;
}

static size_t range_bytes(const ob_sea_picture_config *config)
{
    return band_rows(config) * row_rays(&config->picture) * sizeof(cl_float);
}

/* One kernel finds where the rays meet the water, and another what they see there. */
static ob_status add_band(ob_sea_picture *picture, const ob_sea_picture_config *config,
                          int first_row, ob_error *error)
{
    const ob_picture_params *params = &config->picture;
    ob_device *device = picture->sea->device;
    ob_drawing *drawing = &picture->drawing;
    const int left = params->height - first_row,
              rows = left < band_rows(config) ? left : band_rows(config);
    const ob_program_spec spec = ob_filtered_waves_program(picture->sea, "optics/open_sea.cl");
    cl_program program = NULL;
    OB_TRY(ob_program_get(device, &spec, &program, error));
    for (int pass = 0; pass < 2; pass++) {
        const ob_launch_spec launch = {
            .program = program,
            .name = pass == 0 ? "march_rays" : "draw_open_sea",
            .items = (size_t)params->width,
            .layers = (size_t)rows,
            .group = ob_optics_group(device),
            .args = {OB_DRAWN_ARG(*drawing, SCENE), OB_DRAWN_ARG(*drawing, SCALES),
                     OB_DRAWN_ARG(*drawing, WAVE_PYRAMIDS), OB_DRAWN_ARG(*drawing, FOAM_PYRAMID),
                     OB_DRAWN_ARG(*drawing, RANGES), OB_ARG(cl_int, first_row),
                     OB_DRAWN_ARG(*drawing, PIXELS), OB_DRAWN_ARG(*drawing, TONES)},
        };
        OB_TRY(ob_launch_add(device, &drawing->frame, &launch, error));
    }
    return OB_OK;
}

static ob_status build(ob_sea_picture *picture, const ob_sea_picture_config *config,
                       ob_error *error)
{
    ob_sea *sea = picture->sea;
    const ob_picture_params *params = &config->picture;
    ob_drawing *drawing = &picture->drawing;
    size_t first = 0;
    OB_TRY(ob_sea_measure_hs(sea, &picture->seascape.hs, error));
    OB_TRY(create_foam(picture, config, error));
    OB_TRY(ob_drawing_begin(sea->device, params, drawing, error));
    OB_TRY(ob_filtered_waves_add(sea, &picture->seascape,
                                 ob_surface_buffer(picture->surface, OB_SURFACE_FOAM, &first),
                                 drawing, error));

    OB_TRY(ob_buffer_create(sea->device, range_bytes(config), &drawing->buffers[OB_DRAWN_RANGES],
                            error));
    for (int row = 0; row < params->height; row += band_rows(config))
        OB_TRY(add_band(picture, config, row, error));
    return OB_OK;
}

ob_status ob_sea_picture_create(ob_sea *sea, const ob_sea_picture_config *config,
                                ob_sea_picture **created, ob_error *error)
{
    OB_TRY(check_config(sea, config, error));
    const size_t sizes[] = {ob_filtered_waves_bytes(sea), ob_pyramid_bytes(config->foam_n),
                            ob_scene_pixel_bytes(&config->picture),
                            ob_scene_tone_bytes(&config->picture), range_bytes(config)};
    OB_TRY(ob_optics_require(sea->device, sizes, OB_COUNT(sizes), sizes[2],
                             "--n, --cascades, --foam-samples or --size", error));
    OB_TRY(OB_ALLOCATE(*created, 1, error));
    (*created)->sea = sea;
    const ob_status status = build(*created, config, error);
    if (status != OB_OK)
        ob_sea_picture_destroy(created);
    return status;
}

void ob_sea_picture_destroy(ob_sea_picture **handle)
{
    ob_sea_picture *picture = *handle;
    if (!picture)
        return;
    ob_drawing_release(&picture->drawing);
    ob_surface_destroy(&picture->surface);
    free(picture);
    *handle = NULL;
}

const ob_drawing *ob_sea_picture_drawing(const ob_sea_picture *picture)
{
    return &picture->drawing;
}

ob_surface *ob_sea_picture_surface(const ob_sea_picture *picture)
{
    return picture->surface;
}

ob_status ob_sea_picture_enqueue(ob_sea_picture *picture, int64_t ticks, ob_error *error)
{
    OB_TRY(ob_surface_advance(picture->surface, ticks, error));
    return ob_sea_picture_redraw(picture, error);
}

ob_status ob_sea_picture_redraw(ob_sea_picture *picture, ob_error *error)
{
    const ob_launch_list *frame = &picture->drawing.frame;
    return ob_launch_enqueue(picture->sea->device, frame, 0, frame->count, 0, error);
}
