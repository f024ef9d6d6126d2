#include "models/sea/surface/tolerance.h"

#include <math.h>

/* Capillarity is left out: these are only sizes. */
void ob_surface_sizes_add(ob_surface_sizes *sizes, const ob_sea_params *params, int cascade,
                          const double *variance)
{
    const int n = params->n, half = n / 2;
    const double tile = params->tiles[cascade], dk = 2 * M_PI / tile;
    for (int i = 0; i < n * n; i++) {
        const int mode[2] = {i % n - half, i / n - half};
        const double k = hypot(mode[0], mode[1]) * dk;
        if (k == 0 || !(variance[i] > 0) || isinf(variance[i]))
            continue;
        const double tanh_kd = tanh(k * params->depth);
        const double disp = variance[i] * pow(params->choppiness / tanh_kd, 2);
        sizes->height += variance[i];
        sizes->velocity += variance[i] * params->gravity * k * tanh_kd;
        sizes->stretch += disp * k * k;
        sizes->difference += disp * pow(n / tile, 2) / 2;
        for (int axis = 0; axis < 2; axis++) {
            sizes->disp[axis] += disp * pow(mode[axis] * dk / k, 2);
            sizes->slope[axis] += variance[i] * pow(mode[axis] * dk, 2);
        }
    }
}

double ob_window_phase(const ob_sea_params *params, const ob_window *window)
{
    const double nyquist = M_PI * params->n / params->tiles[params->cascades - 1];
    return nyquist * hypot(window->width, window->height) / 4;
}

double ob_normal_weight(double jacobian, double normal_z)
{
    /* Bounded, so that no value of J excuses any error. */
    return fmax(fmin(fabs(jacobian / normal_z), 1), 1e-3);
}

static double size_of(const ob_surface_sizes *sizes, ob_surface_field field,
                      const ob_foam_params *foam)
{
    switch (field) {
    case OB_SURFACE_HEIGHT:
        return sqrt(sizes->height);
    case OB_SURFACE_DISP_X:
    case OB_SURFACE_DISP_Y:
        return sqrt(sizes->disp[field - OB_SURFACE_DISP_X]);
    case OB_SURFACE_NORMAL_X:
    case OB_SURFACE_NORMAL_Y:
        return fmin(sqrt(sizes->slope[field - OB_SURFACE_NORMAL_X]), 1);
    case OB_SURFACE_NORMAL_Z:
        /* A quotient near 1 is a few roundings of 1 out, however small its departure. */
        return 0.25;
    case OB_SURFACE_VELOCITY_Z:
        return sqrt(sizes->velocity);
    case OB_SURFACE_JACOBIAN_FD:
        return sqrt(fmax(sizes->stretch, sizes->difference));
    case OB_SURFACE_FOAM:
        /* The steps' own rounding, and J's error through the ramp. */
        return 0.5 + sqrt(sizes->stretch) / foam->width;
    default:
        return sqrt(sizes->stretch);
    }
}

ob_tolerance ob_surface_tolerance(ob_tolerance of_maps, const ob_surface_sizes *sizes,
                                  ob_surface_field field, const ob_foam_params *foam)
{
    of_maps.rms_floor = fmax(of_maps.rms_floor, size_of(sizes, field, foam));
    return of_maps;
}
