/* A sea as a list of waves, for the device side: docs/models/direct-sums.md. */
#pragma once

#include "params/component.h"
#include "sea/sea.h"

/* Start from a zeroed list, and free it even after a failure. */
typedef struct {
    size_t count;
    ob_component *items;
    double *expected; /* each wave's a^2/2 in the mean over seeds, m2 */
} ob_components;

/* `count` zeroed waves. */
ob_status ob_components_allocate(size_t count, ob_components *list, ob_error *error);
void ob_components_free(ob_components *list);

/* Mode (n, m), which is not (0, 0), with no amplitude yet. */
ob_component ob_component_on_lattice(const ob_sea_params *params, int cascade, int n, int m);

/* The ob_wave_count() waves of `params->waves`, which is Gerstner or sines. */
ob_status ob_components_draw(const ob_sea_params *params, ob_components *list, ob_error *error);

/* A record that repeats after `duration` seconds. */
ob_status ob_components_record(const ob_sea_params *params, double duration, ob_components *list,
                               ob_error *error);

/* The sea's own waves: those of its direct sum, or every mode of its h0 that is not zero. */
ob_status ob_components_of_sea(ob_sea *sea, ob_components *list, ob_error *error);

/* The sum of a^2/2, in m2. */
double ob_components_variance(const ob_components *list);

/* The sum of Q k a. Up to 1 the surface cannot fold. */
double ob_components_steepness(const ob_components *list);

/* The root mean square of the horizontal displacement, in m. */
double ob_components_excursion(const ob_components *list);

/* The vector width of the kernels that sum such a list. */
static inline int ob_components_width(const ob_device *device, const ob_run *run)
{
    const bool for_gpu =
        run->shape == OB_SHAPE_AUTO ? device->info.is_simt : run->shape == OB_SHAPE_GPU;
    return for_gpu ? 1 : 8;
}
