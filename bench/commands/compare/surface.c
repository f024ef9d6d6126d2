#include "commands/compare/surface.h"

#include "core/memory.h"
#include "scenario/dump/surface.h"

#include <stdlib.h>

static ob_status read_sizes(const ob_h5_reader *file, const ob_sea_params *params,
                            ob_surface_sizes *sizes, ob_error *error)
{
    const size_t modes = (size_t)params->n * (size_t)params->n;
    double *variance = NULL;
    ob_status status = OB_ALLOCATE(variance, modes, error);
    for (int cascade = 0; cascade < params->cascades && status == OB_OK; cascade++) {
        status =
            ob_h5_read(file, "variance", (ob_h5_span){cascade * modes, modes}, variance, error);
        if (status == OB_OK)
            ob_surface_sizes_add(sizes, params, cascade, variance);
    }
    free(variance);
    return status;
}

ob_status surface_pair_read(ob_h5_reader *const files[SIDES], const ob_sea_params *params,
                            surface_pair *pair, ob_error *error)
{
    pair->is_in_both = ob_dump_has_surface(files[OLD]) && ob_dump_has_surface(files[NEW]);
    if (!pair->is_in_both)
        return OB_OK;
    ob_surface_settings other = {0};
    OB_TRY(ob_dump_read_surface_settings(files[OLD], &pair->settings, error));
    OB_TRY(ob_dump_read_surface_settings(files[NEW], &other, error));
    const ob_option *differing = ob_surface_options_differ(&pair->settings, &other);
    if (differing)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s against %s: their surfaces differ in --%s; dump both with the options "
                       "in the first one's attribute surface",
                       ob_h5_reader_path(files[OLD]), ob_h5_reader_path(files[NEW]),
                       differing->name);
    return read_sizes(files[OLD], params, &pair->sizes, error);
}
