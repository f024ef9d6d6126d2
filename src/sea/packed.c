/* The staged and local plans, and the frame round a peer's transforms: evolve into packed spectra,
 * transform each where it lies, and assemble the fields. */
#include "sea/internal.h"

#include <stdio.h>

static const struct {
    int transforms, fields[8];
} layouts[] = {
    [OB_LAYOUT_FULL] = {4,
                        {OB_DISP_X, OB_DISP_Y, OB_SLOPE_X, OB_SLOPE_Y, OB_DISP_XX, OB_DISP_YY,
                         OB_HEIGHT, OB_DISP_XY}},
    [OB_LAYOUT_MINIMAL] = {3,
                           {OB_HEIGHT, OB_SLOPE_X, OB_DISP_X, OB_DISP_Y, OB_SLOPE_Y, -1, -1, -1}},
};

const int *ob_packed_fields(const ob_sea *sea)
{
    return layouts[sea->config.run.layout].fields;
}

int ob_packed_transforms(const ob_sea *sea)
{
    return layouts[sea->config.run.layout].transforms;
}

static int local_passes(const ob_sea *sea, ob_fft_pass passes[OB_FFT_MAX_PASSES])
{
    const ob_fft_limits limits = ob_sea_limits(sea);
    return ob_fft_plan_local(sea->params.n, &limits, passes);
}

ob_status ob_packed_size(ob_sea *sea, size_t sizes[OB_SEA_BUFFER_COUNT], ob_error *error)
{
    const size_t complex_bytes = 2 * ob_sea_real_bytes(sea),
                 array = ob_sea_samples(sea) * complex_bytes;
    sea->width = sea->params.n / 2;
    sizes[OB_WORK] = sea->params.cascades * ob_packed_transforms(sea) * array;
    if (sea->config.peer)
        return OB_OK;
    ob_fft_pass passes[OB_FFT_MAX_PASSES];
    const int count =
        sea->config.run.plan == OB_PLAN_LOCAL ? local_passes(sea, passes) : OB_FFT_MAX_PASSES;
    if (count == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--plan local needs %zu bytes of local memory: raise --max-local-bytes",
                       4 * complex_bytes);
    sizes[OB_TWIDDLES] = sea->params.n * complex_bytes;
    sizes[OB_SPARE] = sizes[OB_OTHER_SPARE] = count > 1 ? array : 0;
    return OB_OK;
}

/* One N x N array within a buffer. */
typedef struct {
    ob_sea_buffer buffer;
    int index;
} place;

static place other_spare(place at)
{
    return (place){at.buffer == OB_SPARE ? OB_OTHER_SPARE : OB_SPARE, 0};
}

/* The radix-2 kernels begin with the same arguments; a copy takes no more than those. */
static ob_status add_move(ob_sea *sea, ob_launch_spec launch, place from, place to, int span,
                          int along_y, ob_error *error)
{
    const ob_arg args[] = {OB_SEA_ARG(sea, from.buffer),  OB_ARG(cl_int, from.index),
                           OB_SEA_ARG(sea, to.buffer),    OB_ARG(cl_int, to.index),
                           OB_ARG(cl_int, sea->params.n), OB_SEA_ARG(sea, OB_TWIDDLES),
                           OB_ARG(cl_int, span),          OB_ARG(cl_int, along_y)};
    for (int i = 0; i < (span ? 8 : 5); i++)
        launch.args[i] = args[i];
    return ob_launch_add(sea->device, &sea->frame, &launch, error);
}

static ob_status radix2_program(ob_sea *sea, const ob_fft_pass *pass, cl_program *program,
                                ob_error *error)
{
    ob_program_spec spec = {.files = {"common/real.cl", pass ? "fft/local.cl" : "fft/staged.cl"}};
    ob_sea_define_precision(sea, &spec, 1);
    if (pass) {
        ob_program_define(&spec, "LENGTH", pass->length);
        ob_program_define(&spec, "LOG2_LENGTH", ob_log2(pass->length));
        ob_program_define(&spec, "GROUP_SIZE", pass->group);
    }
    return ob_program_get(sea->device, &spec, program, error);
}

static ob_status add_staged_transform(ob_sea *sea, place home, ob_error *error)
{
    ob_launch_spec copy = {.name = "copy_array", .items = ob_sea_samples(sea)};
    OB_TRY(radix2_program(sea, NULL, &copy.program, error));
    const ob_launch_spec stage = {
        .program = copy.program, .name = "staged_stage", .items = copy.items / 2};
    place at = other_spare(home);
    OB_TRY(add_move(sea, copy, home, at, 0, 0, error));
    for (int along_y = 0; along_y < 2; along_y++) {
        for (int span = 1; span < sea->params.n; span *= 2, at = other_spare(at))
            OB_TRY(add_move(sea, stage, at, other_spare(at), span, along_y, error));
    }
    return add_move(sea, copy, at, home, 0, 0, error);
}

static ob_status add_local_transform(ob_sea *sea, place home, ob_error *error)
{
    ob_fft_pass passes[OB_FFT_MAX_PASSES];
    const int count = local_passes(sea, passes);
    place at = home;
    for (int step = 0; step < 2 * count; step++) {
        const ob_fft_pass *pass = &passes[step % count];
        ob_launch_spec launch = {.name = "local_pass",
                                 .items = ob_sea_samples(sea) / pass->length * pass->group,
                                 .group = (size_t)pass->group};
        OB_TRY(radix2_program(sea, pass, &launch.program, error));
        /* A work-group that holds a whole line can put it back where it was. */
        const place to = step % count == count - 1 ? home : other_spare(at);
        OB_TRY(add_move(sea, launch, at, to, pass->span, step / count, error));
        at = to;
    }
    return OB_OK;
}

static ob_status packed_program(ob_sea *sea, cl_program *program, ob_error *error)
{
    ob_program_spec spec = {
        .files = {"common/real.cl", "sea/fields.cl", "sea/evolve.cl", "sea/packed.cl"}};
    ob_sea_define_precision(sea, &spec, 1);
    ob_program_define(&spec, "FP16_STORAGE", sea->config.run.storage == OB_STORAGE_FP16);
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
        OB_TRY(ob_sea_write_twiddles(sea, OB_TWIDDLES, 0, NULL, error));
        for (place home = {OB_WORK, 0}; home.index < cascades * ob_packed_transforms(sea);
             home.index++)
            OB_TRY(sea->config.run.plan == OB_PLAN_STAGED ? add_staged_transform(sea, home, error)
                                                          : add_local_transform(sea, home, error));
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
