#include "fft/transform.h"

#include "cl/program.h"
#include "fft/twiddles.h"

typedef struct {
    ob_device *device;
    const ob_fft_params *params;
    const ob_fft_buffers *buffers;
    ob_launch_list *launches;
} planning;

/* One array within a buffer. */
typedef struct {
    const ob_buffer *buffer;
    int index;
} place;

ob_fft_limits ob_fft_limits_of(const ob_device *device, bool is_double)
{
    return (ob_fft_limits){device->info.max_work_group, device->info.local_bytes,
                           is_double ? sizeof(double) : sizeof(float)};
}

static size_t samples(const ob_fft_params *params)
{
    return (size_t)params->n * (size_t)params->n;
}

ob_status ob_fft_size(const ob_device *device, const ob_fft_params *params, size_t *twiddles,
                      size_t *spare, ob_error *error)
{
    const ob_fft_limits limits = ob_fft_limits_of(device, params->is_double);
    const size_t complex_bytes = 2 * limits.real_bytes;
    ob_fft_pass passes[OB_FFT_MAX_PASSES];
    const int count = params->in_local_memory ? ob_fft_plan_local(params->n, &limits, passes)
                                              : ob_log2(params->n);
    if (count == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--plan local needs %zu bytes of local memory: raise --max-local-bytes",
                       4 * complex_bytes);
    *twiddles = params->n * complex_bytes;
    *spare = count > 1 ? samples(params) * complex_bytes : 0;
    return OB_OK;
}

static place other_spare(const planning *plan, place at)
{
    return (place){plan->buffers->spares[at.buffer == plan->buffers->spares[0]], 0};
}

/* The kernels begin with the same arguments; a copy, which has no span, takes no more than those.
 */
static ob_status add_move(const planning *plan, ob_launch_spec launch, place from, place to,
                          int span, int along_y, ob_error *error)
{
    const ob_arg args[] = {OB_BUFFER_ARG(*from.buffer),
                           OB_ARG(cl_int, from.index),
                           OB_BUFFER_ARG(*to.buffer),
                           OB_ARG(cl_int, to.index),
                           OB_ARG(cl_int, plan->params->n),
                           OB_BUFFER_ARG(*plan->buffers->twiddles),
                           OB_ARG(cl_int, span),
                           OB_ARG(cl_int, along_y)};
    for (int i = 0; i < (span ? 8 : 5); i++)
        launch.args[i] = args[i];
    return ob_launch_add(plan->device, plan->launches, &launch, error);
}

static ob_status add_staged(const planning *plan, place home, ob_error *error)
{
    ob_program_spec spec = {.files = {"fft/staged.cl"}};
    ob_program_define(&spec, "FP64", plan->params->is_double);
    ob_launch_spec copy = {.name = "copy_array", .items = samples(plan->params)};
    OB_TRY(ob_program_get(plan->device, &spec, &copy.program, error));
    const ob_launch_spec stage = {
        .program = copy.program, .name = "staged_stage", .items = copy.items / 2};
    place at = other_spare(plan, home);
    OB_TRY(add_move(plan, copy, home, at, 0, 0, error));
    for (int along_y = 0; along_y < 2; along_y++) {
        for (int span = 1; span < plan->params->n; span *= 2, at = other_spare(plan, at))
            OB_TRY(add_move(plan, stage, at, other_spare(plan, at), span, along_y, error));
    }
    return add_move(plan, copy, at, home, 0, 0, error);
}

static ob_status add_local(const planning *plan, place home, ob_error *error)
{
    const ob_fft_limits limits = ob_fft_limits_of(plan->device, plan->params->is_double);
    ob_fft_pass passes[OB_FFT_MAX_PASSES];
    const int count = ob_fft_plan_local(plan->params->n, &limits, passes);
    place at = home;
    for (int step = 0; step < 2 * count; step++) {
        const ob_fft_pass *pass = &passes[step % count];
        ob_program_spec spec = {.files = {"fft/local.cl"}};
        ob_program_define(&spec, "FP64", plan->params->is_double);
        ob_program_define(&spec, "LENGTH", pass->length);
        ob_program_define(&spec, "LOG2_LENGTH", ob_log2(pass->length));
        ob_program_define(&spec, "GROUP_SIZE", pass->group);
        ob_launch_spec launch = {.name = "local_pass",
                                 .items = samples(plan->params) / pass->length * pass->group,
                                 .group = (size_t)pass->group};
        OB_TRY(ob_program_get(plan->device, &spec, &launch.program, error));
        /* A work-group that holds a whole line can put it back where it was. */
        const place to = step % count == count - 1 ? home : other_spare(plan, at);
        OB_TRY(add_move(plan, launch, at, to, pass->span, step / count, error));
        at = to;
    }
    return OB_OK;
}

ob_status ob_fft_plan(ob_device *device, const ob_fft_params *params, const ob_fft_buffers *buffers,
                      ob_launch_list *launches, ob_error *error)
{
    const planning plan = {device, params, buffers, launches};
    const size_t array = 2 * samples(params) * (params->is_double ? sizeof(double) : sizeof(float));
    OB_TRY(
        ob_twiddles_write(device, buffers->twiddles, 0, params->n, NULL, params->is_double, error));
    for (place home = {buffers->arrays, 0}; home.index * array < home.buffer->bytes; home.index++)
        OB_TRY((params->in_local_memory ? add_local : add_staged)(&plan, home, error));
    return OB_OK;
}
