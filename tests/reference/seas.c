#include "seas.h"

ob_sea_params small_params(int n)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = n;
    return params;
}

static void fill_modes_from_list(test_sea *sea)
{
    ob_error error;
    for (int i = 0; i < sea->params.cascades; i++) {
        ASSERT_OK(OB_ALLOCATE(sea->modes[i], (size_t)sea->params.n * sea->params.n, &error));
        ref_components_to_h0(&sea->params, &sea->list, i, sea->modes[i]);
        sea->h0[i] = sea->modes[i];
    }
}

test_sea sea_drawn(const ob_sea_params *params)
{
    ob_error error;
    test_sea sea = {.params = *params};
    if (params->waves != OB_WAVES_FFT) {
        ASSERT_OK(ref_components_draw(params, &sea.list, &error));
        fill_modes_from_list(&sea);
        return sea;
    }
    for (int i = 0; i < params->cascades; i++)
        sea.h0[i] = sea.modes[i] = amplitudes_of(params, i);
    ASSERT_OK(ref_components_from_h0(params, sea.h0, &sea.list, &error));
    return sea;
}

test_sea sea_of_one_wave(const ob_sea_params *params, int n, int m, double amplitude)
{
    ob_error error;
    test_sea sea = {.params = *params};
    ASSERT_OK(ref_components_create(1, &sea.list, &error));
    sea.list.items[0] = ref_lattice_wave(params, 0, n, m);
    sea.list.items[0].amplitude = amplitude;
    fill_modes_from_list(&sea);
    return sea;
}

void sea_free(test_sea *sea)
{
    for (int i = 0; i < OB_MAX_CASCADES; i++)
        free(sea->modes[i]);
    ref_components_free(&sea->list);
}

int64_t ticks_of(double seconds)
{
    return llround(seconds * OB_TICKS_PER_SECOND);
}

ref_surface *surface_at(const test_sea *sea, ob_interpolation interpolation, double seconds)
{
    ob_error error;
    ref_surface *surface = NULL;
    ASSERT_OK(ref_surface_create(&sea->params, sea->h0, interpolation, &surface, &error));
    ref_surface_evolve(surface, ticks_of(seconds));
    return surface;
}

double surface_value(ref_surface *surface, ob_surface_field field, double x, double y)
{
    double value = NAN;
    ref_surface_field(surface, &(ob_window){x, y, 1, 1, 1, 1}, field, &value);
    return value;
}

exact_sum sum_at(const test_sea *sea, double x, double y, double seconds)
{
    exact_sum sum;
    ref_components_at(&sea->params, &sea->list, x, y, ticks_of(seconds), sum.field);
    return sum;
}

reading probe_at(const test_sea *sea, ob_probe probe, double seconds)
{
    reading values = {0};
    ref_probe_read(&sea->params, &sea->list, &probe, ticks_of(seconds), values.field);
    return values;
}
