#include "sea/surface/surface.h"

#include "core/memory.h"
#include "sea/surface/foam.h"
#include "sea/surface/sampling.h"

#include <stdlib.h>

#define FOAM OB_SURFACE_BIT(OB_SURFACE_FOAM)
#define VELOCITY OB_SURFACE_BIT(OB_SURFACE_VELOCITY_Z)

struct ob_surface {
    ob_sea *sea;
    ob_sea *rising; /* the sea's time derivative, when the velocity is wanted */
    unsigned fields;
    size_t samples;
    ob_buffer grid, cells_per_metre, planes;
    ob_launch_list combine;
    ob_foam foam;
};

unsigned ob_surface_possible_fields(ob_layout layout)
{
    if (layout == OB_LAYOUT_FULL)
        return OB_SURFACE_ALL;
    return OB_SURFACE_BIT(OB_SURFACE_HEIGHT) | OB_SURFACE_BIT(OB_SURFACE_DISP_X) |
           OB_SURFACE_BIT(OB_SURFACE_DISP_Y) | VELOCITY | OB_SURFACE_BIT(OB_SURFACE_JACOBIAN_FD);
}

/* How many planes lie before this field's. */
static size_t planes_before(const ob_surface *surface, ob_surface_field field)
{
    return (size_t)__builtin_popcount(surface->fields & (OB_SURFACE_BIT(field) - 1));
}

static ob_status prepare_window(ob_surface *surface, const ob_surface_config *config,
                                ob_error *error)
{
    ob_sea *sea = surface->sea, *rising = surface->rising ? surface->rising : sea;
    ob_program_spec spec = ob_sampling_program(sea, config->interpolation, "surface/window.cl");
    ob_program_define(&spec, "WANTED", surface->fields & ~FOAM);
    ob_launch_spec combine = {
        .name = "combine_window",
        .items = (size_t)config->window.columns,
        .layers = (size_t)config->window.rows,
        .args = {OB_SEA_ARG(sea, OB_FIELDS), OB_SEA_ARG(rising, OB_FIELDS),
                 OB_BUFFER_ARG(surface->grid), OB_BUFFER_ARG(surface->cells_per_metre),
                 OB_BUFFER_ARG(surface->planes), OB_ARG(cl_int, config->window.columns)},
    };
    OB_TRY(ob_program_get(sea->device, &spec, &combine.program, error));
    return ob_launch_add(sea->device, &surface->combine, &combine, error);
}

static ob_status build(ob_surface *surface, const ob_surface_config *config, ob_error *error)
{
    ob_sea *sea = surface->sea;
    const size_t plane = surface->samples * ob_sea_real_bytes(sea);
    const size_t foam = surface->fields & FOAM ? plane : 0;
    const size_t sizes[] = {planes_before(surface, OB_SURFACE_FOAM) * plane, foam, foam};
    if (surface->fields & VELOCITY)
        OB_TRY(ob_sea_create_derivative(sea, &surface->rising, error));
    if (ob_buffers_require(sea->device, sizes, OB_COUNT(sizes), plane, error) != OB_OK) {
        ob_error_prefix(error, "a surface of %d x %d samples: ", config->window.columns,
                        config->window.rows);
        return OB_TOO_LARGE;
    }
    OB_TRY(ob_buffer_create(sea->device, sizes[0], &surface->planes, error));
    OB_TRY(ob_sampling_grid(sea, &config->window, &surface->grid, error));
    OB_TRY(ob_sampling_cells_per_metre(sea, &surface->cells_per_metre, error));
    if (foam)
        OB_TRY(ob_foam_create(sea, config, &surface->grid, &surface->foam, error));
    return sizes[0] ? prepare_window(surface, config, error) : OB_OK;
}

ob_status ob_surface_create(ob_sea *sea, const ob_surface_config *config, ob_surface **surface,
                            ob_error *error)
{
    const unsigned impossible =
        config->fields & ~ob_surface_possible_fields(sea->config.run.layout);
    if (impossible)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the surface's %s needs the displacement's derivatives: use --layout full",
                       ob_surface_fields[__builtin_ctz(impossible)].name);
    OB_TRY(ob_sea_require_fields(sea, OB_LINEAR_FIELDS, "surface", error));
    OB_TRY(OB_ALLOCATE(*surface, 1, error));
    **surface = (ob_surface){
        .sea = sea,
        .fields = config->fields,
        .samples = (size_t)config->window.columns * (size_t)config->window.rows,
    };
    const ob_status status = build(*surface, config, error);
    if (status != OB_OK)
        ob_surface_destroy(surface);
    return status;
}

void ob_surface_destroy(ob_surface **surface)
{
    ob_surface *ending = *surface;
    if (!ending)
        return;
    ob_device *device = ending->sea->device;
    clFinish(device->queue);
    ob_launch_clear(&ending->combine);
    ob_foam_destroy(ending->sea, &ending->foam);
    ob_buffer_destroy(device, &ending->grid);
    ob_buffer_destroy(device, &ending->cells_per_metre);
    ob_buffer_destroy(device, &ending->planes);
    ob_sea_destroy(&ending->rising);
    free(ending);
    *surface = NULL;
}

ob_status ob_surface_advance(ob_surface *surface, int64_t ticks, ob_error *error)
{
    ob_sea *sea = surface->sea;
    OB_TRY(surface->fields & FOAM ? ob_foam_advance(sea, &surface->foam, ticks, error)
                                  : ob_sea_enqueue_frame(sea, ticks, error));
    if (surface->rising)
        OB_TRY(ob_sea_enqueue_frame(surface->rising, ticks, error));
    return ob_launch_enqueue(sea->device, &surface->combine, 0, surface->combine.count, 0, error);
}

ob_status ob_surface_poison(ob_surface *surface, ob_error *error)
{
    return ob_buffer_poison(surface->sea->device, &surface->planes, 0, surface->planes.bytes,
                            error);
}

const ob_buffer *ob_surface_buffer(const ob_surface *surface, ob_surface_field field, size_t *first)
{
    *first = field == OB_SURFACE_FOAM ? 0 : planes_before(surface, field) * surface->samples;
    return field == OB_SURFACE_FOAM ? &surface->foam.covers : &surface->planes;
}

ob_status ob_surface_read(ob_surface *surface, ob_surface_field field, void *samples,
                          ob_error *error)
{
    if (!(surface->fields & OB_SURFACE_BIT(field)))
        return OB_FAIL(error, OB_BAD_INPUT, "this surface was made without %s",
                       ob_surface_fields[field].name);
    size_t first = 0;
    const ob_buffer *buffer = ob_surface_buffer(surface, field, &first);
    const size_t real = ob_sea_real_bytes(surface->sea);
    return ob_buffer_read(surface->sea->device, buffer, first * real, surface->samples * real,
                          samples, error);
}
