#include "optics/beach.h"

#include "core/memory.h"
#include "optics/waves.h"

#include <math.h>
#include <stdlib.h>

/* These and the grid mirror kernels/optics/beach_layout.cl. */
enum { MAP_PLANES = 5, PHASES = 65, OUTLINE_POINTS = 201, TABLE_COLUMNS = 145, TABLE_ROWS = 37 };

typedef struct {
    cl_int nx, ny;
    cl_float2 origin, spacing;
} beach_grid;

enum { MAPS, LAYERS, DISTANCES, OUTLINES, DEPTHS, COLOURS, PIXELS, BUFFER_COUNT };

struct ob_beach_picture {
    ob_sea *ripples;
    beach_grid grid;
    ob_filtered_waves waves;
    ob_buffer scene, buffers[BUFFER_COUNT];
    ob_launch_list frame;
};

#define OWN(which) OB_BUFFER_ARG(picture->buffers[which])

/* The highest of the cells around a place, on a coast that the side walls mirror. */
static double bed_near(const ob_shore_grid *grid, double x, double y)
{
    const double column = fmin(fmax((x - grid->x0) / grid->dx, 0), grid->nx - 1);
    const double mirrored = fabs(remainder((y - grid->y0) / grid->dy + 0.5, 2 * grid->ny)) - 0.5;
    const double row = fmin(fmax(mirrored, 0), grid->ny - 1);
    double highest = -INFINITY;
    for (int j = (int)floor(row); j <= (int)ceil(row); j++)
        for (int i = (int)floor(column); i <= (int)ceil(column); i++)
            highest = fmax(highest, grid->bed[j * grid->nx + i]);
    return highest;
}

ob_status ob_beach_picture_check(const ob_shore_grid *grid, const ob_picture_params *params,
                                 ob_error *error)
{
    OB_TRY(ob_picture_params_check(params, error));
    const double *eye = params->camera.position, bed = bed_near(grid, eye[0], eye[1]);
    if (eye[2] <= bed && bed > 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--camera: Z = %g m is inside the ground, which is %.2f m high there; raise "
                       "the camera",
                       eye[2], bed);
    if (eye[2] <= 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--camera: Z = %g m is inside the ground or the water; the beach is drawn "
                       "from the air, so raise the camera above 0",
                       eye[2]);
    return OB_OK;
}

static ob_status create_buffers(ob_beach_picture *picture, const ob_picture_params *params,
                                ob_error *error)
{
    ob_device *device = picture->ripples->device;
    const size_t rays =
        (size_t)(params->samples * params->width) * params->samples * params->height;
    const size_t sizes[] = {
        [MAPS] = sizeof(cl_float4) * MAP_PLANES * picture->grid.nx * picture->grid.ny,
        [LAYERS] = sizeof(cl_float4) * PHASES * TABLE_COLUMNS,
        [DISTANCES] = sizeof(cl_float) * PHASES * TABLE_ROWS * TABLE_COLUMNS,
        [OUTLINES] = sizeof(cl_float2) * PHASES * OUTLINE_POINTS,
        [DEPTHS] = sizeof(cl_float) * rays,
        [COLOURS] = sizeof(cl_float) * 3 * rays,
        [PIXELS] = ob_scene_pixel_bytes(params),
        [BUFFER_COUNT] = ob_filtered_waves_bytes(picture->ripples),
    };
    OB_TRY(ob_optics_require(device, sizes, OB_COUNT(sizes), sizes[PIXELS], "--size or --samples",
                             error));
    for (int i = 0; i < BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(device, sizes[i], &picture->buffers[i], error));
    OB_TRY(ob_scene_upload(device, params, &picture->scene, error));
    return ob_filtered_waves_create(picture->ripples, &(ob_seascape){0}, NULL, &picture->waves,
                                    error);
}

/* Tabulates the section once, and lists the packing of each frame. */
static ob_status prepare_maps(ob_beach_picture *picture, const ob_beach *beach, ob_error *error)
{
    ob_device *device = picture->ripples->device;
    const ob_program_spec spec = {.files = {"common/real.cl", "optics/light.cl", "optics/noise.cl",
                                            "surf/fields.cl", "surf/section.cl",
                                            "optics/beach_layout.cl", "optics/beach_maps.cl"}};
    cl_program program = NULL;
    OB_TRY(ob_program_get(device, &spec, &program, error));
    const size_t group = ob_optics_group(device);
    const ob_launch_spec tables[] = {
        {program, "trace_outlines", OUTLINE_POINTS, PHASES, group, .args = {OWN(OUTLINES)}},
        {program, "tabulate_distances", TABLE_ROWS * TABLE_COLUMNS, PHASES, group,
         .args = {OWN(OUTLINES), OWN(DISTANCES)}},
        {program, "tabulate_layers", TABLE_COLUMNS, PHASES, group, .args = {OWN(LAYERS)}},
    };
    for (int i = 0; i < OB_COUNT(tables); i++)
        OB_TRY(ob_launch_once(device, &tables[i], error));

    const ob_shore_view water = ob_shore_get_view(beach->shore, OB_SHORE_PARENT);
    const ob_surf_view surf = ob_surf_get_view(beach->surf);
    const ob_launch_spec pack = {
        program,
        "pack_beach",
        (size_t)picture->grid.nx,
        (size_t)picture->grid.ny,
        group,
        .args = {
            {sizeof picture->grid, &picture->grid},
            OB_BUFFER_ARG(*water.cells),
            OB_ARG(cl_int4, {OB_SHORE_DEPTH * water.plane_size + water.origin,
                             OB_SHORE_BED_PLANE * water.plane_size + water.origin, water.pitch}),
            OB_BUFFER_ARG(*surf.cells),
            OB_ARG(cl_int, surf.plane_size),
            OB_BUFFER_ARG(*surf.fronts),
            OB_ARG(cl_int, surf.params->lanes),
            OWN(MAPS)}};
    return ob_launch_add(device, &picture->frame, &pack, error);
}

static ob_status prepare_passes(ob_beach_picture *picture, const ob_picture_params *params,
                                ob_error *error)
{
    static const char *const files[] = {"surf/fields.cl", "optics/beach_layout.cl",
                                        "optics/beach_shape.cl", "optics/beach.cl"};
    ob_device *device = picture->ripples->device;
    ob_program_spec spec = ob_filtered_waves_program(picture->ripples);
    for (int i = 0; i < OB_COUNT(files); i++)
        ob_optics_add_file(&spec, files[i]);
    ob_launch_spec pass = {
        .name = "draw_bed",
        .items = (size_t)params->samples * params->width,
        .layers = (size_t)params->samples * params->height,
        .group = ob_optics_group(device),
        .args = {OB_BUFFER_ARG(picture->scene),
                 OB_BUFFER_ARG(picture->waves.shape),
                 OB_BUFFER_ARG(picture->waves.pyramids),
                 {sizeof picture->grid, &picture->grid},
                 OWN(MAPS),
                 OWN(LAYERS),
                 OWN(DISTANCES),
                 OWN(OUTLINES),
                 OWN(DEPTHS),
                 OWN(COLOURS),
                 OWN(PIXELS)},
    };
    OB_TRY(ob_program_get(device, &spec, &pass.program, error));
    OB_TRY(ob_launch_add(device, &picture->frame, &pass, error));
    pass.name = "draw_beach";
    pass.items = (size_t)params->width;
    pass.layers = (size_t)params->height;
    return ob_launch_add(device, &picture->frame, &pass, error);
}

static ob_status build(ob_beach_picture *picture, const ob_beach *beach,
                       const ob_picture_params *params, ob_error *error)
{
    const ob_surf_params *grid = ob_surf_get_view(beach->surf).params;
    picture->grid = (beach_grid){grid->nx,
                                 grid->ny,
                                 {{(float)grid->x0, (float)grid->y0}},
                                 {{(float)grid->dx, (float)grid->dy}}};
    OB_TRY(create_buffers(picture, params, error));
    OB_TRY(prepare_maps(picture, beach, error));
    return prepare_passes(picture, params, error);
}

ob_status ob_beach_picture_create(const ob_beach *beach, const ob_picture_params *params,
                                  ob_beach_picture **created, ob_error *error)
{
    OB_TRY(ob_picture_params_check(params, error));
    if (ob_shore_get_config(beach->shore)->precision != OB_FP32 ||
        ob_surf_get_view(beach->surf).params->sea != OB_SHORE_EAST)
        return OB_FAIL(error, OB_BAD_INPUT, "only an fp32 shore with its sea in the east is drawn");
    OB_TRY(OB_ALLOCATE(*created, 1, error));
    (*created)->ripples = beach->ripples;
    const ob_status status = build(*created, beach, params, error);
    if (status != OB_OK)
        ob_beach_picture_destroy(created);
    return status;
}

void ob_beach_picture_destroy(ob_beach_picture **handle)
{
    ob_beach_picture *picture = *handle;
    if (!picture)
        return;
    ob_device *device = picture->ripples->device;
    clFinish(device->queue);
    ob_launch_clear(&picture->frame);
    ob_filtered_waves_destroy(device, &picture->waves);
    ob_buffer_destroy(device, &picture->scene);
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy(device, &picture->buffers[i]);
    free(picture);
    *handle = NULL;
}

ob_status ob_beach_picture_enqueue(ob_beach_picture *picture, int64_t ticks, ob_error *error)
{
    ob_device *device = picture->ripples->device;
    const ob_launch_list *filter = &picture->waves.filter;
    OB_TRY(ob_sea_enqueue_frame(picture->ripples, ticks, error));
    OB_TRY(ob_launch_enqueue(device, filter, 0, filter->count, 0, error));
    return ob_launch_enqueue(device, &picture->frame, 0, picture->frame.count, 0, error);
}

ob_status ob_beach_picture_read(ob_beach_picture *picture, void *pixels, ob_error *error)
{
    const ob_buffer *drawn = &picture->buffers[PIXELS];
    return ob_buffer_read(picture->ripples->device, drawn, 0, drawn->bytes, pixels, error);
}
