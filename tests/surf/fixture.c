#include "surf/fixture.h"

#include <stdlib.h>

static ob_error error;

surf_prescribed *fixture_prescribe(surf_prescription plan)
{
    static surf_prescribed prescribed;
    surf_prescribed_close(&prescribed);
    ASSERT_OK(
        surf_prescribed_open(&prescribed, fixture_device(), &(ob_shore_config){0}, &plan, &error));
    return &prescribed;
}

void fixture_run(surf_prescribed *prescribed, double seconds)
{
    for (long step = lround(seconds * prescribed->plan.rate); step > 0; step--)
        ASSERT_OK(surf_prescribed_step(prescribed, &error));
}

void fixture_hold(surf_prescribed *prescribed, double seconds)
{
    ASSERT_OK(surf_prescribed_step(prescribed, &error));
    for (long step = lround(seconds * prescribed->plan.rate); step > 1; step--)
        ASSERT_OK(ob_surf_enqueue_step(prescribed->surf, &error));
}

const double *fixture_read(ob_surf *surf, ob_surf_field field)
{
    static double *values[OB_SURF_FIELD_COUNT];
    free(values[field]);
    const size_t count =
        ob_surf_extent_size(ob_surf_get_view(surf).params, ob_surf_fields[field].extent);
    ASSERT_OK(OB_ALLOCATE(values[field], count, &error));
    ASSERT_OK(ob_surf_read(surf, field, values[field], &error));
    return values[field];
}

fixture_coast fixture_open_coast(ob_shore_preset preset, double coarsen)
{
    fixture_coast coast = {0};
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = coarsen;
    ASSERT_OK(ob_shore_case_create(preset, &options, &coast.preset, &error));
    coast.preset.params.grid_count = 1;
    ASSERT_OK(ob_shore_create(fixture_device(), &coast.preset.params, &(ob_shore_config){0},
                              &coast.shore, &error));
    coast.params = ob_surf_defaults(&coast.preset.params);
    return coast;
}

void fixture_close_coast(fixture_coast *coast)
{
    ob_surf_destroy(&coast->surf);
    ob_shore_destroy(&coast->shore);
    ob_shore_case_destroy(&coast->preset);
}
