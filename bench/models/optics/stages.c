/* Hands the device's own fields to the reference, so that only the drawing is compared. */
#include "models/optics/checks.h"

#include "core/memory.h"
#include "reference/optics/beach/beach.h"
#include "reference/optics/open_sea.h"

#include <stdlib.h>

/* One picture's arrays. The fields follow each other in `reals`. */
typedef struct {
    uint8_t *pixels;
    ref_pixel *expected;
    float *read;
    double *reals, *next;
} arrays;

static const double *keep_floats(arrays *held, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *held->next++ = held->read[i];
    return held->next - count;
}

static ob_status read_waves(ob_sea *sea, const ob_sea_params *params, arrays *held,
                            ref_wave_fields *waves, ob_error *error)
{
    *waves = (ref_wave_fields){.n = params->n, .cascade_count = params->cascades};
    for (int cascade = 0; cascade < waves->cascade_count; cascade++) {
        waves->tiles[cascade] = params->tiles[cascade];
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++) {
            OB_TRY(ob_sea_read_field(sea, cascade, field, held->read, error));
            waves->fields[cascade][field] = keep_floats(held, (size_t)params->n * params->n);
        }
    }
    return OB_OK;
}

static ob_status draw_sea(const optics_device *drawn, arrays *held, ob_error *error)
{
    const ob_sea_params *sea = &drawn->inputs->sea;
    ob_sea_scales scales;
    OB_TRY(ob_drawing_read(drawn->drawing, OB_DRAWN_SCALES, &scales, error));
    ref_open_sea scene = {.depth = sea->depth,
                          .seascape = {scales.hs, scales.foam_n, scales.foam_corner.s[0],
                                       scales.foam_corner.s[1], sea->tiles[0]}};
    OB_TRY(read_waves(drawn->sea.sea, sea, held, &scene.waves, error));
    OB_TRY(ob_surface_read(ob_sea_picture_surface(drawn->sea.picture), OB_SURFACE_FOAM, held->read,
                           error));
    scene.foam_cover = keep_floats(held, (size_t)scales.foam_n * scales.foam_n);
    return ref_open_sea_draw(&scene, &drawn->sea.params, held->expected, error);
}

static ob_status draw_beach(const render_beach *drawn, const ob_sea_params *ripples, arrays *held,
                            ob_error *error)
{
    ref_beach scene = {drawn->surf, .bed = drawn->bed};
    OB_TRY(read_waves(drawn->parts.ripples, ripples, held, &scene.ripples, error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        OB_TRY(ob_surf_read(drawn->parts.surf, field, held->next, error));
        scene.surf[field] = held->next;
        held->next += ob_surf_extent_size(&drawn->surf, ob_surf_fields[field].extent);
    }
    OB_TRY(ob_shore_read(drawn->parts.shore, OB_SHORE_PARENT, OB_SHORE_DEPTH, held->next, error));
    scene.depth = held->next;
    return ref_beach_draw(&scene, &drawn->params, held->expected, error);
}

/* A byte is its tone to the nearest level, which a comparison of whole pictures barely sees. */
static ob_status check_rounding(const ob_drawing *drawing, const uint8_t *pixels, check_rows *rows,
                                ob_error *error)
{
    const ob_buffer *tones = &drawing->buffers[OB_DRAWN_TONES];
    const void *data = NULL;
    OB_TRY(ob_buffer_fetch(drawing->device, tones,
                           (ob_buffer_region){.bytes = tones->bytes, .runs = 1}, &data, error));
    double excess = 0;
    for (size_t i = 0; i < tones->bytes / sizeof(float); i++)
        excess = fmax(excess, fabs(pixels[i] - 255 * ob_real_at(data, i, false)) - 0.5);
    check_rows_add_number(rows, "picture", "rounding", excess, 0, 255, 1e-6);
    return OB_OK;
}

static ob_status check_drawing(const optics_device *drawn, arrays *held, check_rows *rows,
                               ob_error *error)
{
    const optics_inputs *inputs = drawn->inputs;
    const render_beach *beach = drawn->beach.picture ? &drawn->beach : NULL;
    const size_t pixels = (size_t)inputs->picture.width * inputs->picture.height;
    const size_t n = (size_t)inputs->sea.n, foam_n = (size_t)inputs->foam.samples.values[0];
    size_t reals = n * n * inputs->sea.cascades * OB_LINEAR_FIELD_COUNT +
                   (beach ? ob_surf_extent_size(&beach->surf, OB_SURF_PER_CELL) : foam_n * foam_n);
    for (int field = 0; beach && field < OB_SURF_FIELD_COUNT; field++)
        reals += ob_surf_extent_size(&beach->surf, ob_surf_fields[field].extent);
    /* The reference keeps filtered copies of the fields, and the comparison six planes. */
    OB_TRY(ob_host_require(4 * reals * sizeof(double) + 3 * pixels * sizeof(ref_pixel), error));
    OB_TRY(OB_ALLOCATE(held->pixels, 3 * pixels, error));
    OB_TRY(OB_ALLOCATE(held->expected, pixels, error));
    OB_TRY(OB_ALLOCATE(held->read, reals, error));
    OB_TRY(OB_ALLOCATE(held->reals, reals, error));
    held->next = held->reals;
    OB_TRY(ob_drawing_read(drawn->drawing, OB_DRAWN_PIXELS, held->pixels, error));
    OB_TRY(beach ? draw_beach(beach, &inputs->sea, held, error) : draw_sea(drawn, held, error));
    OB_TRY(optics_compare_pictures(&inputs->picture, held->pixels, held->expected, rows, error));
    return check_rounding(drawn->drawing, held->pixels, rows, error);
}

ob_status optics_check_drawing(const optics_device *drawn, check_rows *rows, ob_error *error)
{
    arrays held = {0};
    const ob_status status = check_drawing(drawn, &held, rows, error);
    free(held.pixels);
    free(held.expected);
    free(held.read);
    free(held.reals);
    return status;
}
