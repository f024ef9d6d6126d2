/* Hands the device's own fields to the reference, so that only the drawing is compared. */
#include "models/optics/stages.h"

#include "core/memory.h"
#include "models/optics/tolerance.h"
#include "reference/optics/beach/beach.h"
#include "reference/optics/open_sea.h"

#include <stdlib.h>

/* One picture's arrays, which are freed together. Start from a zeroed one. */
typedef struct {
    uint8_t *pixels;
    ref_pixel *expected;
    float *read;
    double *fields, *next;
} arrays;

/* `reals` is the sum of all fields' sizes. */
static ob_status allocate(arrays *held, const ob_picture_params *params, size_t reals,
                          ob_error *error)
{
    const size_t pixels = (size_t)params->width * (size_t)params->height;
    /* The reference keeps filtered copies of the fields, and the comparison six planes. */
    OB_TRY(ob_host_require(4 * reals * sizeof(double) + 3 * pixels * sizeof(ref_pixel), error));
    OB_TRY(OB_ALLOCATE(held->pixels, 3 * pixels, error));
    OB_TRY(OB_ALLOCATE(held->expected, pixels, error));
    OB_TRY(OB_ALLOCATE(held->read, reals, error));
    OB_TRY(OB_ALLOCATE(held->fields, reals, error));
    held->next = held->fields;
    return OB_OK;
}

static void release(arrays *held)
{
    free(held->pixels);
    free(held->expected);
    free(held->read);
    free(held->fields);
}

static double *take(arrays *held, size_t count)
{
    held->next += count;
    return held->next - count;
}

static const double *keep_floats(arrays *held, size_t count)
{
    double *kept = take(held, count);
    for (size_t i = 0; i < count; i++)
        kept[i] = held->read[i];
    return kept;
}

static size_t wave_reals(const ob_sea_params *params)
{
    return (size_t)params->cascades * OB_LINEAR_FIELD_COUNT * params->n * params->n;
}

static ob_status read_waves(ob_sea *sea, const ob_sea_params *params, arrays *held,
                            ref_wave_fields *waves, ob_error *error)
{
    *waves = (ref_wave_fields){.n = params->n, .cascade_count = params->cascades};
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        waves->tiles[cascade] = params->tiles[cascade];
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++) {
            OB_TRY(ob_sea_read_field(sea, cascade, field, held->read, error));
            waves->fields[cascade][field] = keep_floats(held, (size_t)params->n * params->n);
        }
    }
    return OB_OK;
}

static ob_status check_sea(const render_sea *drawn, const ob_sea_params *sea, arrays *held,
                           check_rows *rows, ob_error *error)
{
    const ob_picture_params *params = &drawn->params;
    ob_sea_scales scales;
    OB_TRY(
        ob_drawing_read(ob_sea_picture_drawing(drawn->picture), OB_DRAWN_SCALES, &scales, error));
    ref_open_sea scene = {.depth = sea->depth,
                          .seascape = {scales.hs, scales.foam_n, scales.foam_corner.s[0],
                                       scales.foam_corner.s[1], sea->tiles[0]}};
    const size_t covers = (size_t)scene.seascape.foam_n * scene.seascape.foam_n;
    OB_TRY(allocate(held, params, wave_reals(sea) + covers, error));
    OB_TRY(ob_drawing_read(ob_sea_picture_drawing(drawn->picture), OB_DRAWN_PIXELS, held->pixels,
                           error));
    OB_TRY(read_waves(drawn->sea, sea, held, &scene.waves, error));
    OB_TRY(ob_surface_read(ob_sea_picture_surface(drawn->picture), OB_SURFACE_FOAM, held->read,
                           error));
    scene.foam_cover = keep_floats(held, covers);
    OB_TRY(ref_open_sea_draw(&scene, params, held->expected, error));
    return optics_compare_pictures(params, held->pixels, held->expected, rows, error);
}

static ob_status check_beach(const render_beach *drawn, const ob_sea_params *ripples, arrays *held,
                             check_rows *rows, ob_error *error)
{
    ref_beach scene = {drawn->surf, .bed = drawn->bed};
    const size_t cells = ob_surf_extent_size(&drawn->surf, OB_SURF_PER_CELL);
    size_t reals = wave_reals(ripples) + cells;
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        reals += ob_surf_extent_size(&drawn->surf, ob_surf_fields[field].extent);
    OB_TRY(allocate(held, &drawn->params, reals, error));
    OB_TRY(ob_drawing_read(ob_beach_picture_drawing(drawn->picture), OB_DRAWN_PIXELS, held->pixels,
                           error));
    OB_TRY(read_waves(drawn->parts.ripples, ripples, held, &scene.ripples, error));
    double *values = take(held, cells);
    OB_TRY(ob_shore_read(drawn->parts.shore, OB_SHORE_PARENT, OB_SHORE_DEPTH, values, error));
    scene.depth = values;
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        values = take(held, ob_surf_extent_size(&drawn->surf, ob_surf_fields[field].extent));
        OB_TRY(ob_surf_read(drawn->parts.surf, field, values, error));
        scene.surf[field] = values;
    }
    OB_TRY(ref_beach_draw(&scene, &drawn->params, held->expected, error));
    return optics_compare_pictures(&drawn->params, held->pixels, held->expected, rows, error);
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

ob_status optics_check_drawing(const optics_device *drawn, check_rows *rows, ob_error *error)
{
    const ob_sea_params *sea = &drawn->inputs->sea;
    arrays held = {0};
    ob_status status = drawn->beach.picture ? check_beach(&drawn->beach, sea, &held, rows, error)
                                            : check_sea(&drawn->sea, sea, &held, rows, error);
    if (status == OB_OK)
        status = check_rounding(drawn->drawing, held.pixels, rows, error);
    release(&held);
    return status;
}
