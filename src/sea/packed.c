/* The staged and local plans, and the frame round a peer's transforms: evolve into packed spectra,
 * transform each where it lies, and assemble the fields. */
#include "fft/transform.h"
#include "sea/internal.h"

#include <stdio.h>

const int *ob_packed_fields(const ob_sea *sea)
{
    return sea->packed_fields;
}

int ob_packed_transforms(const ob_sea *sea)
{
    int count = 0;
    while (2 * count < OB_LINEAR_FIELD_COUNT && sea->packed_fields[2 * count] != NO_FIELD)
        count++;
    return count;
}

static void pack_fields(ob_sea *sea)
{
    static const int order[] = {OB_DISP_X,  OB_DISP_Y,  OB_SLOPE_X, OB_SLOPE_Y,
                                OB_DISP_XX, OB_DISP_YY, OB_HEIGHT,  OB_DISP_XY};
    unsigned given = 0;
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        given |= (unsigned)ob_sea_has_field(sea, field) << field;
    for (int i = 0, count = 0; i < OB_LINEAR_FIELD_COUNT; i++) {
        sea->packed_fields[i] = NO_FIELD;
        if (ob_fields_transformed(given) >> order[i] & 1)
            sea->packed_fields[count++] = order[i];
    }
}

static ob_fft_params transform_of(const ob_sea *sea)
{
    return (ob_fft_params){sea->params.n, ob_sea_is_double(sea),
                           sea->config.run.plan == OB_PLAN_LOCAL};
}

ob_status ob_packed_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT], ob_error *error)
{
    const size_t array = 2 * ob_sea_samples(sea) * ob_sea_real_bytes(sea);
    pack_fields(sea);
    sea->width = sea->params.n / 2;
    sizes[OB_WORK] = sea->params.cascades * ob_packed_transforms(sea) * array;
    if (sea->config.peer)
        return OB_OK;
    const ob_fft_params transform = transform_of(sea);
    OB_TRY(ob_fft_size(sea->device, &transform, &sizes[OB_TWIDDLES], &sizes[OB_SPARE], error));
    sizes[OB_OTHER_SPARE] = sizes[OB_SPARE];
    return OB_OK;
}

static ob_status packed_program(ob_sea *sea, cl_program *program, ob_error *error)
{
    ob_program_spec spec = {.files = {"sea/packed.cl"}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_sea_define_storage(sea, &spec);
    ob_program_define(&spec, "TRANSFORMS", ob_packed_transforms(sea));
    const int *f = ob_packed_fields(sea);
    char pairs[128];
    snprintf(pairs, sizeof pairs, "-DPAIRS=%d,%d,%d,%d,%d,%d,%d,%d", f[0], f[1], f[2], f[3], f[4],
             f[5], f[6], f[7]);
    ob_program_option(&spec, pairs);
    return ob_program_get(sea->device, &spec, program, error);
}

ob_status ob_packed_prepare(ob_sea *sea, ob_error *error)
{
    const int n = sea->params.n, cascades = sea->params.cascades;
    /* A port dispatches a cascade at a time; a library's user batches them all. */
    const int batch = sea->config.peer ? cascades : 1;
    cl_program program = NULL;
    OB_TRY(packed_program(sea, &program, error));

    for (int first = 0; first < cascades; first += batch) {
        const ob_launch_spec evolve = {
            .program = program,
            .name = "evolve_packed",
            .items = ob_sea_samples(sea) / 2,
            .layers = (size_t)batch,
            .takes_time = true,
            .args = {OB_SEA_ARG(sea, OB_PAIRS), OB_SEA_ARG(sea, OB_RATES),
                     OB_SEA_ARG(sea, OB_REACHES), OB_SEA_ARG(sea, OB_GAINS),
                     OB_SEA_ARG(sea, OB_WORK), OB_ARG(cl_int, n), OB_ARG(cl_int, first)},
        };
        OB_TRY(ob_launch_add(sea->device, &sea->frame, &evolve, error));
    }
    sea->evolve_launches = sea->frame.count;

    if (!sea->config.peer) {
        const ob_fft_params transform = transform_of(sea);
        const ob_buffer *own = sea->buffers;
        const ob_fft_buffers buffers = {
            &own[OB_WORK], &own[OB_TWIDDLES], {&own[OB_SPARE], &own[OB_OTHER_SPARE]}};
        OB_TRY(ob_fft_plan(sea->device, &transform, &buffers, &sea->frame, error));
    }

    for (int first = 0; first < cascades; first += batch) {
        const ob_launch_spec assemble = {
            .program = program,
            .name = "assemble",
            .items = ob_sea_samples(sea),
            .layers = (size_t)batch,
            .args = {OB_SEA_ARG(sea, OB_WORK), OB_SEA_ARG(sea, OB_GAINS),
                     OB_SEA_ARG(sea, OB_FIELDS), OB_ARG(cl_int, n), OB_ARG(cl_int, first)},
        };
        OB_TRY(ob_launch_add(sea->device, &sea->frame, &assemble, error));
    }
    return OB_OK;
}
