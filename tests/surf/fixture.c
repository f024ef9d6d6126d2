#include "surf/fixture.h"

#include <stdlib.h>

static ob_error error;

ob_device *fixture_device(void)
{
    static ob_device *device;
    if (!device)
        ASSERT_OK(
            ob_device_open(&(ob_device_params){.choice = getenv("OCEAN_DEVICE")}, &device, &error));
    return device;
}

surf_tank *fixture_tank(surf_tank_plan plan)
{
    static surf_tank tank;
    surf_tank_close(&tank);
    ASSERT_OK(surf_tank_open(&tank, fixture_device(), &(ob_shore_config){0}, &plan, &error));
    return &tank;
}

void fixture_run(surf_tank *tank, double seconds)
{
    for (long step = lround(seconds * tank->plan.rate); step > 0; step--)
        ASSERT_OK(surf_tank_step(tank, &error));
}

void fixture_hold(surf_tank *tank, double seconds)
{
    ASSERT_OK(surf_tank_step(tank, &error));
    for (long step = lround(seconds * tank->plan.rate); step > 1; step--)
        ASSERT_OK(ob_surf_enqueue_step(tank->surf, &error));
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
