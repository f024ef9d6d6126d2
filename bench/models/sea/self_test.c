/* One frame against the reference, before a command trusts the kernels with a result. */
#include "models/sea/hooks.h"

/* Above this N one cascade is compared, since the kernels treat them all alike. */
enum { LARGEST_WHOLE_TEST = 512 };

static const ob_times odd_time = {.count = 1, .listed = {1.2345678}};

static ob_status test_parts(part_check job, unsigned parts, ob_error *error)
{
    check_rows rows = check_rows_create(NULL);
    job.rows = &rows;
    ob_status status = sea_check_parts(&job, parts, error);
    if (status == OB_OK)
        status = model_judge_self_test(&rows, error);
    check_rows_clear(&rows);
    return status;
}

ob_status sea_self_test(const cli_call *call, ob_device *device, const ob_sea_params *params,
                        const ob_sea_config *config, unsigned parts, ob_error *error)
{
    ob_sea_config fitted = *config;
    model_variant variant = sea_variant(params, &fitted);
    sea_case small;
    sea_case_init(&small, params, &odd_time);
    small.current.variants = &variant;
    small.current.variant_count = 1;
    small.current.first_cascade = params->n > LARGEST_WHOLE_TEST ? params->cascades - 1 : 0;
    ob_status status = model_self_test(&sea_model, call, device, &small.current, error);

    part_check job = {device, params, &odd_time, .run = fitted.run};
    if (status == OB_OK && parts)
        status = ob_sea_create(device, params, config, &job.sea, error);
    if (status == OB_OK && parts)
        status = test_parts(job, parts, error);
    ob_sea_destroy(&job.sea);

    if (status == OB_DEVICE_FAILED && config->run.storage == OB_STORAGE_FP16)
        ob_error_prefix(error, "fp16 ends at 65504, so try --storage native first: ");
    if (status != OB_TOO_LARGE)
        return status;
    ob_warn(call->warnings, "the kernels were not self-tested, for want of memory: %s",
            error->message);
    return OB_OK;
}

ob_status sea_self_test_case(const model_case *current, ob_error *error)
{
    return sea_self_test(current->run->call, current->run->device, &sea_case_of(current)->params,
                         current->variants->config, 0, error);
}

ob_status surface_self_test(ob_device *device, const ob_sea_params *params, ob_sea *sea,
                            const ob_surface_config *used, ob_error *error)
{
    const part_check job = {device,      params, &odd_time, sea, ob_sea_get_config(sea)->run,
                            .used = used};
    return test_parts(job, 1U << PART_SURFACE, error);
}

ob_status probe_self_test(const cli_call *call, const ob_instrument_setup *used, ob_error *error)
{
    const ob_sea_params params = ob_sea_params_default();
    const bool is_choppy = used->design.theory == OB_THEORY_CHOPPY &&
                           !(used->hull && used->hull->model == OB_HULL_WATERPLANE);
    return test_parts(
        (part_check){used->device, &params, &odd_time, .run = call->run, .probes = used},
        1U << (is_choppy ? PART_PROBE : PART_DESIGN), error);
}
