#include "models/sea/surface/reference.h"

#include "core/memory.h"
#include "reference/sea/reference.h"

#include <stdlib.h>

static size_t modes_of(const ob_sea_params *params)
{
    return (size_t)params->n * (size_t)params->n;
}

size_t surface_reference_bytes(const ob_sea_params *params)
{
    return ref_surface_bytes(params) +
           modes_of(params) * (params->cascades * sizeof(double complex) + sizeof(double));
}

static ob_status take_cascade(surface_reference *reference, ob_sea *sea, int cascade,
                              double *variance, ob_error *error)
{
    const ob_sea_params *params = reference->params;
    OB_TRY(OB_ALLOCATE(reference->h0[cascade], modes_of(params), error));
    double complex *h0 = reference->h0[cascade];
    OB_TRY(sea ? ob_sea_read_h0(sea, cascade, h0, error)
               : ref_modes(params, cascade, variance, h0, error));
    for (size_t i = 0; i < modes_of(params); i++)
        variance[i] = 2 * creal(h0[i] * conj(h0[i]));
    ob_surface_sizes_add(&reference->sizes, params, cascade, variance);
    return OB_OK;
}

ob_status surface_reference_create(const ob_sea_params *params, ob_sea *sea,
                                   ob_interpolation interpolation, surface_reference *reference,
                                   ob_error *error)
{
    *reference = (surface_reference){.params = params, .interpolation = interpolation};
    OB_TRY(ob_host_require(surface_reference_bytes(params), error));
    double *variance = NULL;
    ob_status status = OB_ALLOCATE(variance, modes_of(params), error);
    for (int cascade = 0; cascade < params->cascades && status == OB_OK; cascade++)
        status = take_cascade(reference, sea, cascade, variance, error);
    free(variance);
    OB_TRY(status);
    return ref_surface_create(params, (const double complex *const *)reference->h0, interpolation,
                              &reference->surface, error);
}

void surface_reference_destroy(surface_reference *reference)
{
    ref_surface_destroy(&reference->surface);
    for (int cascade = 0; cascade < OB_MAX_CASCADES; cascade++)
        free(reference->h0[cascade]);
    *reference = (surface_reference){0};
}
