#include "optics/waves.h"

#include <float.h>
#include <math.h>

size_t ob_pyramid_bytes(int n)
{
    return (4 * (size_t)n * (size_t)n - 1) / 3 * sizeof(cl_float4);
}

size_t ob_filtered_waves_bytes(const ob_sea *sea)
{
    return (size_t)sea->params.cascades * MAP_COUNT * ob_pyramid_bytes(sea->params.n);
}

static ob_status upload_scales(ob_sea *sea, const ob_seascape *seascape, ob_buffer *buffer,
                               ob_error *error)
{
    const ob_sea_params *params = &sea->params;
    ob_sea_scales shape = {
        .foam_corner = {{(float)seascape->foam_east, (float)seascape->foam_north}},
        .foam_per_metre = seascape->foam_n ? (float)(1 / seascape->foam_side) : 0,
        .hs = (float)seascape->hs,
        .depth = (float)fmin(params->depth, FLT_MAX),
        .foam_n = seascape->foam_n,
    };
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        shape.per_metre[cascade] = (float)(1 / params->tiles[cascade]);
        shape.level_of_metre[cascade] = (float)log2(params->n / params->tiles[cascade]);
    }
    return ob_optics_upload(sea->device, &shape, sizeof shape, buffer, error);
}

static ob_status add_levels(ob_device *device, cl_program program, const ob_buffer *pyramids, int n,
                            ob_launch_list *list, ob_error *error)
{
    for (int level = 1; n >> level; level++) {
        const size_t side = (size_t)(n >> level);
        const ob_launch_spec halve = {
            .program = program,
            .name = "halve_level",
            .items = side * side,
            .layers = pyramids->bytes / ob_pyramid_bytes(n),
            .group = ob_optics_group(device),
            .args = {OB_BUFFER_ARG(*pyramids), OB_ARG(cl_int, n), OB_ARG(cl_int, level)},
        };
        OB_TRY(ob_launch_add(device, list, &halve, error));
    }
    return OB_OK;
}

ob_status ob_filtered_waves_add(ob_sea *sea, const ob_seascape *seascape, const ob_buffer *covers,
                                ob_drawing *drawing, ob_error *error)
{
    ob_device *device = sea->device;
    ob_buffer *pyramids = &drawing->buffers[OB_DRAWN_WAVE_PYRAMIDS];
    ob_buffer *whitecaps = &drawing->buffers[OB_DRAWN_FOAM_PYRAMID];
    ob_program_spec spec = {.files = {"optics/pack.cl"}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_program_define(&spec, "FP16_STORAGE", sea->config.run.storage == OB_STORAGE_FP16);
    ob_program_define(&spec, "N", sea->params.n);
    cl_program program = NULL;
    OB_TRY(ob_program_get(device, &spec, &program, error));

    OB_TRY(upload_scales(sea, seascape, &drawing->buffers[OB_DRAWN_SCALES], error));
    OB_TRY(ob_buffer_create(device, ob_filtered_waves_bytes(sea), pyramids, error));
    const ob_launch_spec cascades = {
        .program = program,
        .name = "pack_cascades",
        .items = ob_sea_samples(sea),
        .layers = (size_t)sea->params.cascades,
        .args = {OB_SEA_ARG(sea, OB_FIELDS), OB_BUFFER_ARG(*pyramids)},
    };
    OB_TRY(ob_launch_add(device, &drawing->frame, &cascades, error));
    OB_TRY(add_levels(device, program, pyramids, sea->params.n, &drawing->frame, error));
    if (!covers)
        return OB_OK;

    OB_TRY(ob_buffer_create(device, ob_pyramid_bytes(seascape->foam_n), whitecaps, error));
    const ob_launch_spec foam = {
        .program = program,
        .name = "pack_foam",
        .items = (size_t)seascape->foam_n * (size_t)seascape->foam_n,
        .args = {OB_BUFFER_ARG(*covers), OB_BUFFER_ARG(*whitecaps)},
    };
    OB_TRY(ob_launch_add(device, &drawing->frame, &foam, error));
    return add_levels(device, program, whitecaps, seascape->foam_n, &drawing->frame, error);
}

ob_program_spec ob_filtered_waves_program(const ob_sea *sea, const char *file)
{
    ob_program_spec spec = {.files = {file}};
    ob_program_define(&spec, "N", sea->params.n);
    ob_program_define(&spec, "CASCADES", sea->params.cascades);
    return spec;
}
