#include "models/shore/faults.h"

const char *const shore_fault_names[] = {"none", "naive-slope", NULL};

/* It goes into kernels/shore/flux.cl ahead of the hydrostatic reconstruction, and returns first. */
#define RECONSTRUCTION "const bundle drop = l.eta - r.eta"
static const char naive_slope[] =
    "l.h = max(NONE, l.h);"
    "r.h = max(NONE, r.h);"
    "flux naive = hll(l, r, how);"
    "const bundle rise = right.middle.z - left.middle.z;"
    "naive.across_left += GRAVITY / 2 * (l.h * l.h + left.middle.h * rise);"
    "naive.across_right += GRAVITY / 2 * (r.h * r.h - right.middle.h * rise);"
    "return naive;" RECONSTRUCTION;

ob_status shore_create_on_device(ob_device *device, const ob_shore_params *params,
                                 const ob_shore_config *config, shore_fault fault,
                                 ob_shore **created, ob_error *error)
{
    if (fault == SHORE_NO_FAULT)
        return ob_shore_create(device, params, config, created, error);
    ob_source_edit edit = {.find = RECONSTRUCTION, .replace = naive_slope};
    ob_source_edit *const earlier = device->edit;
    device->edit = &edit;
    const ob_status status = ob_shore_create(device, params, config, created, error);
    device->edit = earlier;
    if (status != OB_OK || edit.applied > 0)
        return status;
    ob_shore_destroy(created);
    return OB_FAIL(error, OB_DEVICE_FAILED, "--fault: the kernels no longer have the line '%s'",
                   edit.find);
}

ob_status shore_create_reference(const ob_shore_params *params, shore_fault fault,
                                 ref_shore **created, ob_error *error)
{
    OB_TRY(ref_shore_create(params, created, error));
    if (fault == SHORE_NAIVE_SLOPE)
        ref_shore_use_naive_slope(*created);
    return OB_OK;
}
