#include "optics/beach.h"

#include "core/memory.h"
#include "optics/waves.h"

#include <math.h>
#include <stdlib.h>

struct ob_beach_picture {
    ob_sea *ripples;
    ob_beach_grid grid;
    ob_drawing drawing;
};

#define OWN(name) OB_DRAWN_ARG(picture->drawing, name)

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
    const size_t sizes[OB_DRAWN_BUFFER_COUNT] = {
        [OB_DRAWN_PIXELS] = ob_scene_pixel_bytes(params),
        [OB_DRAWN_TONES] = ob_scene_tone_bytes(params),
        [OB_DRAWN_WAVE_PYRAMIDS] = ob_filtered_waves_bytes(picture->ripples),
        [OB_DRAWN_BEACH_MAPS] =
            sizeof(cl_float4) * BEACH_PLANES * picture->grid.nx * picture->grid.ny,
        [OB_DRAWN_LAYERS] = sizeof(cl_float4) * TABLE_PHASES * TABLE_COLUMNS,
        [OB_DRAWN_DISTANCES] = sizeof(cl_float) * TABLE_PHASES * TABLE_ROWS * TABLE_COLUMNS,
        [OB_DRAWN_OUTLINES] = sizeof(cl_float2) * TABLE_PHASES * (OUTLINE_STEPS + 1),
        [OB_DRAWN_BED_DEPTHS] = sizeof(cl_float) * rays,
        [OB_DRAWN_BED_COLOURS] = sizeof(cl_float) * 3 * rays,
    };
    ob_drawing *drawing = &picture->drawing;
    OB_TRY(ob_optics_require(device, sizes, OB_COUNT(sizes), sizes[OB_DRAWN_PIXELS],
                             "--size or --samples", error));
    OB_TRY(ob_drawing_begin(device, params, drawing, error));
    for (int i = OB_DRAWN_BEACH_MAPS; i < OB_DRAWN_BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(device, sizes[i], &drawing->buffers[i], error));
    return ob_filtered_waves_add(picture->ripples, &(ob_seascape){0}, NULL, drawing, error);
}

/* Tabulates the section once, and lists the packing of each frame. */
static ob_status prepare_maps(ob_beach_picture *picture, const ob_beach *beach, ob_error *error)
{
    ob_device *device = picture->ripples->device;
    const ob_program_spec spec = {.files = {"optics/beach_maps.cl"}};
    cl_program program = NULL;
    OB_TRY(ob_program_get(device, &spec, &program, error));
    const size_t group = ob_optics_group(device);
    const ob_launch_spec tables[] = {
        {program, "trace_outlines", OUTLINE_STEPS + 1, TABLE_PHASES, group,
         .args = {OWN(OUTLINES)}},
        {program, "tabulate_distances", TABLE_ROWS * TABLE_COLUMNS, TABLE_PHASES, group,
         .args = {OWN(OUTLINES), OWN(DISTANCES)}},
        {program, "tabulate_layers", TABLE_COLUMNS, TABLE_PHASES, group, .args = {OWN(LAYERS)}},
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
            OWN(BEACH_MAPS)}};
    return ob_launch_add(device, &picture->drawing.frame, &pack, error);
}

static ob_status prepare_passes(ob_beach_picture *picture, const ob_picture_params *params,
                                ob_error *error)
{
    ob_device *device = picture->ripples->device;
    const ob_program_spec spec = ob_filtered_waves_program(picture->ripples, "optics/beach.cl");
    ob_launch_spec pass = {
        .name = "draw_bed",
        .items = (size_t)params->samples * params->width,
        .layers = (size_t)params->samples * params->height,
        .group = ob_optics_group(device),
        .args = {OWN(SCENE),
                 OWN(SCALES),
                 OWN(WAVE_PYRAMIDS),
                 {sizeof picture->grid, &picture->grid},
                 OWN(BEACH_MAPS),
                 OWN(LAYERS),
                 OWN(DISTANCES),
                 OWN(OUTLINES),
                 OWN(BED_DEPTHS),
                 OWN(BED_COLOURS),
                 OWN(PIXELS),
                 OWN(TONES)},
    };
    OB_TRY(ob_program_get(device, &spec, &pass.program, error));
    OB_TRY(ob_launch_add(device, &picture->drawing.frame, &pass, error));
    pass.name = "draw_beach";
    pass.items = (size_t)params->width;
    pass.layers = (size_t)params->height;
    return ob_launch_add(device, &picture->drawing.frame, &pass, error);
}

static ob_status build(ob_beach_picture *picture, const ob_beach *beach,
                       const ob_picture_params *params, ob_error *error)
{
    const ob_surf_params *grid = ob_surf_get_view(beach->surf).params;
    picture->grid = (ob_beach_grid){grid->nx,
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
    ob_drawing_release(&picture->drawing);
    free(picture);
    *handle = NULL;
}

ob_status ob_beach_picture_enqueue(ob_beach_picture *picture, int64_t ticks, ob_error *error)
{
    const ob_launch_list *frame = &picture->drawing.frame;
    OB_TRY(ob_sea_enqueue_frame(picture->ripples, ticks, error));
    return ob_launch_enqueue(picture->ripples->device, frame, 0, frame->count, 0, error);
}

const ob_drawing *ob_beach_picture_drawing(const ob_beach_picture *picture)
{
    return &picture->drawing;
}
