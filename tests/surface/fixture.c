#include "fixture.h"

#include <stdlib.h>

ob_sea_params fixture_params(void)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = 64;
    return params;
}

fixture fixture_open(ob_sea_params params, ob_source_edit *edit)
{
    ob_error error;
    fixture opened = {.params = params};
    const ob_device_params choice = {.choice = getenv("OCEAN_DEVICE")};
    ASSERT_OK(ob_device_open(&choice, &opened.device, &error));
    const ob_sea_config config = {.run = {.plan = OB_PLAN_FUSED}};
    ASSERT_OK(ob_sea_create(opened.device, &params, &config, &opened.sea, &error));
    opened.device->edit = edit;
    return opened;
}

void fixture_close(fixture *opened)
{
    ob_sea_destroy(&opened->sea);
    ck_assert_uint_eq(opened->device->allocated_bytes, 0);
    ob_device_close(&opened->device);
}

int64_t fixture_ticks(double seconds)
{
    return llround(seconds * OB_TICKS_PER_SECOND);
}

window_fields *fixture_window(const fixture *opened, double east, double north, double side,
                              double seconds)
{
    ob_error error;
    window_fields *fields = calloc(1, sizeof *fields);
    ck_assert_ptr_nonnull(fields);
    const ob_surface_config config = {.window = {east, north, side, side, SIDE, SIDE},
                                      .fields = OB_SURFACE_ALL & ~OB_SURFACE_BIT(OB_SURFACE_FOAM)};
    ob_surface *surface = NULL;
    ASSERT_OK(ob_surface_create(opened->sea, &config, &surface, &error));
    ASSERT_OK(ob_surface_advance(surface, fixture_ticks(seconds), &error));
    for (ob_surface_field field = 0; field < OB_SURFACE_FOAM; field++)
        ASSERT_OK(ob_surface_read(surface, field, fields->of[field], &error));
    ob_surface_destroy(&surface);
    return fields;
}
