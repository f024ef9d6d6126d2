/* The tolerances of the combined surface and of point queries: docs/guide/surface.md. */
#pragma once

#include "norms/norms.h"
#include "params/params.h"
#include "params/surface.h"

/* Mean squares over the whole sea, which a small window's own would not be. Start from {0}. */
typedef struct {
    double height, velocity, disp[2], slope[2];
    double stretch;    /* of J - 1 */
    double difference; /* of displacement over a cascade's sample spacing */
} ob_surface_sizes;

/* Takes in one cascade's height variance by mode, N x N and centred. */
void ob_surface_sizes_add(ob_surface_sizes *sizes, const ob_sea_params *params, int cascade,
                          const double *variance);

/* The phase, in radians, whose uncertainty matches that of the window's positions in double. */
double ob_window_phase(const ob_sea_params *params, const ob_window *window);

/* The tolerance of the maps, with the floor that suits a field made from them. */
ob_tolerance ob_surface_tolerance(ob_tolerance of_maps, const ob_surface_sizes *sizes,
                                  ob_surface_field field, const ob_foam_params *foam);

static inline bool ob_surface_is_normal(ob_surface_field field)
{
    return field >= OB_SURFACE_NORMAL_X && field <= OB_SURFACE_NORMAL_Z;
}

/* The share of a normal's error that counts. A normal is a vector over its length, J/normal_z.
 * Near a fold that is short, and the error grows by as much. */
double ob_normal_weight(double jacobian, double normal_z);
