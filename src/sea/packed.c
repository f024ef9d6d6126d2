/* The staged and local plans: evolve into packed spectra, transform each where it lies, and
 * assemble the fields. */
#include "sea/packed.h"

#include "fft/transform.h"
#include "sea/peer.h"

#include <stdio.h>

unsigned ob_packed_wanted(const ob_sea *sea)
{
    unsigned wanted = 0;
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        wanted |= (unsigned)ob_sea_has_field(sea, field) << field;
    return wanted;
}

const int *ob_packed_fields(const ob_sea *sea)
{
    return sea->packed_fields;
}

int ob_packed_count(const ob_sea *sea)
{
    return __builtin_popcount(ob_fields_transformed(ob_packed_wanted(sea)));
}

int ob_packed_transforms(const ob_sea *sea)
{
    return (ob_packed_count(sea) + 1) / 2;
}

static void pack_fields(ob_sea *sea)
{
    static const int order[] = {OB_DISP_X,  OB_DISP_Y,  OB_SLOPE_X, OB_SLOPE_Y,
                                OB_DISP_XX, OB_DISP_YY, OB_HEIGHT,  OB_DISP_XY};
    for (int i = 0, count = 0; i < OB_LINEAR_FIELD_COUNT; i++) {
        sea->packed_fields[i] = NO_FIELD;
        if (ob_fields_transformed(ob_packed_wanted(sea)) >> order[i] & 1)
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
    const size_t n = (size_t)sea->params.n, row = sea->config.peer ? n + 2 * OB_PEER_PADDING : n;
    const size_t array = 2 * n * row * ob_sea_real_bytes(sea);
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

ob_program_spec ob_packed_program(const ob_sea *sea, const char *file, unsigned written)
{
    ob_program_spec spec = {.files = {file}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_sea_define_storage(sea, &spec);
    ob_program_define(&spec, "TRANSFORMS", ob_packed_transforms(sea));
    ob_program_define(&spec, "WRITTEN", written);
    const int *f = ob_packed_fields(sea);
    char pairs[128];
    snprintf(pairs, sizeof pairs, "-DPAIRS=%d,%d,%d,%d,%d,%d,%d,%d", f[0], f[1], f[2], f[3], f[4],
             f[5], f[6], f[7]);
    ob_program_option(&spec, pairs);
    return spec;
}

ob_status ob_packed_add_evolve(ob_sea *sea, const ob_program_spec *spec, const char *kernel,
                               ob_cascade_batch batch, ob_error *error)
{
    ob_launch_spec evolve = {
        .name = kernel,
        .items = (size_t)2 * batch.live * batch.live,
        .layers = (size_t)batch.count,
        .group = (size_t)2 * OB_LIVE_STEP * OB_LIVE_STEP,
        .takes_time = true,
        .args = {OB_SEA_ARG(sea, OB_PAIRS), OB_SEA_ARG(sea, OB_RATES), OB_SEA_ARG(sea, OB_REACHES),
                 OB_SEA_ARG(sea, OB_GAINS), OB_SEA_ARG(sea, OB_WORK), OB_ARG(cl_int, sea->params.n),
                 OB_ARG(cl_int, batch.first), OB_ARG(cl_int, batch.live)},
    };
    OB_TRY(ob_program_get(sea->device, spec, &evolve.program, error));
    return ob_launch_add(sea->device, &sea->frame, &evolve, error);
}

ob_status ob_packed_add_assemble(ob_sea *sea, const ob_program_spec *spec, const char *kernel,
                                 ob_cascade_batch batch, ob_error *error)
{
    ob_launch_spec assemble = {
        .name = kernel,
        .items = ob_sea_samples(sea),
        .layers = (size_t)batch.count,
        .args = {OB_SEA_ARG(sea, OB_WORK), OB_SEA_ARG(sea, OB_GAINS), OB_SEA_ARG(sea, OB_FIELDS),
                 OB_ARG(cl_int, sea->params.n), OB_ARG(cl_int, batch.first)},
    };
    OB_TRY(ob_program_get(sea->device, spec, &assemble.program, error));
    return ob_launch_add(sea->device, &sea->frame, &assemble, error);
}

/* A cascade at a time and every column, as a port does it. A peer lists its own launches. */
ob_status ob_packed_prepare(ob_sea *sea, ob_error *error)
{
    if (sea->config.peer)
        return OB_OK;
    const ob_program_spec spec = ob_packed_program(sea, "sea/packed.cl", ob_packed_wanted(sea));
    ob_cascade_batch batch = {.count = 1, .live = sea->params.n / 2};
    for (batch.first = 0; batch.first < sea->params.cascades; batch.first++)
        OB_TRY(ob_packed_add_evolve(sea, &spec, "evolve_packed", batch, error));
    sea->evolve_launches = sea->frame.count;

    const ob_fft_params transform = transform_of(sea);
    const ob_buffer *own = sea->buffers;
    const ob_fft_buffers buffers = {
        &own[OB_WORK], &own[OB_TWIDDLES], {&own[OB_SPARE], &own[OB_OTHER_SPARE]}};
    OB_TRY(ob_fft_plan(sea->device, &transform, &buffers, &sea->frame, error));

    for (batch.first = 0; batch.first < sea->params.cascades; batch.first++)
        OB_TRY(ob_packed_add_assemble(sea, &spec, "assemble", batch, error));
    return OB_OK;
}
