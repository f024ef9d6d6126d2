#include "diagnose/derive.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const dg_stencil_names[DG_STENCIL_COUNT] = {
    "spectral derivatives", "central differences", "forward differences", "backward differences",
    "Sobel differences"};

static double complex derivative(const dg_grid *grid, int axis, dg_mode mode)
{
    if (grid->stencil == DG_SPECTRAL)
        return I * (grid->dk[axis] * ((axis ? mode.m : mode.n) + grid->bin_offset));
    const double angles[] = {2 * M_PI * mode.n / grid->shape.nx,
                             2 * M_PI * mode.m / grid->shape.ny};
    const double per_step = grid->dk[axis] * (axis ? grid->shape.ny : grid->shape.nx) / (2 * M_PI);
    const double complex next = dg_turn(angles[axis]);
    if (grid->stencil == DG_CENTRAL)
        return I * (cimag(next) * per_step);
    if (grid->stencil == DG_SOBEL)
        return I * (cimag(next) * per_step * (1 + cos(angles[!axis])) / 2);
    return per_step * (grid->stencil == DG_FORWARD_DIFFERENCE ? next - 1 : 1 - conj(next));
}

/* With `is_yx`, OB_DISP_XY stands for the other cross derivative. */
static double complex factor_of(const dg_grid *grid, ob_field field, bool is_yx, dg_mode mode)
{
    if (field == OB_HEIGHT)
        return 1;
    const dg_edge_kind edge = dg_is_cut_off(grid, mode) ? grid->edges.kind : DG_EDGE_KEPT;
    const double k = dg_wavenumber(grid, mode), kd = k * grid->depth;
    if (k == 0 || edge == DG_EDGE_FLAT)
        return 0;
    if (field == OB_SLOPE_X || field == OB_SLOPE_Y)
        return derivative(grid, field == OB_SLOPE_Y, mode);
    const double chop = edge == DG_EDGE_UNDIVIDED ? 1 : 1 / (kd < 20 ? k * tanh(kd) : k);
    const double complex along = chop * dg_wave_vector(grid, mode);
    const double complex x = I * creal(along), y = I * cimag(along);
    switch (field) {
    case OB_DISP_X:
        return x;
    case OB_DISP_Y:
        return y;
    case OB_DISP_XX:
        return x * derivative(grid, 0, mode);
    case OB_DISP_YY:
        return y * derivative(grid, 1, mode);
    case OB_DISP_XY:
        return is_yx ? y * derivative(grid, 0, mode) : x * derivative(grid, 1, mode);
    default:
        return x * derivative(grid, 0, mode) + y * derivative(grid, 1, mode);
    }
}

double complex dg_factor(const dg_grid *grid, ob_field field, dg_mode mode)
{
    return factor_of(grid, field, false, mode);
}

ob_field dg_across(ob_field field)
{
    static const ob_field across[OB_FIELD_COUNT] = {OB_HEIGHT,  OB_DISP_Y,  OB_DISP_X,
                                                    OB_SLOPE_Y, OB_SLOPE_X, OB_DISP_YY,
                                                    OB_DISP_XX, OB_DISP_XY, OB_JACOBIAN};
    return across[field];
}

static ob_status synthesise(const dg_grid *grid, const double complex *height, ob_field field,
                            bool is_yx, bool skips_nyquist, double complex *work, double *samples,
                            ob_error *error)
{
    const dg_shape shape = grid->shape;
#pragma omp parallel for num_threads(ob_host_cores()) if (shape.nx > DG_SMALL_N)
    for (int i = 0; i < dg_count(shape); i++)
        work[i] = height[i] == 0 || (skips_nyquist && dg_on_nyquist(dg_mode_at(shape, i), shape))
                      ? 0
                      : height[i] * factor_of(grid, field, is_yx, dg_mode_at(shape, i));
    OB_TRY(dg_transform(work, shape, DG_ALONG_BOTH, DG_INVERSE, error));
    for (int i = 0; i < dg_count(shape); i++)
        samples[i] = creal(work[i]);
    return OB_OK;
}

ob_status dg_derive(const dg_grid *grid, const double complex *height, ob_field field,
                    double complex *work, double *samples, ob_error *error)
{
    return synthesise(grid, height, field, false, false, work, samples, error);
}

ob_status dg_derive_gradients(const dg_grid *grid, const double complex *height, ob_field first,
                              double complex *work, dg_gradients *gradients, ob_error *error)
{
    const size_t count = dg_count(grid->shape);
    double **planes = gradients->planes;
    for (int i = (int)first; i <= DG_DISP_YX; i++) {
        const bool is_yx = i == DG_DISP_YX;
        if (!planes[i])
            OB_TRY(OB_ALLOCATE(planes[i], count, error));
        if (is_yx && grid->stencil == DG_SPECTRAL)
            memcpy(planes[i], planes[OB_DISP_XY], count * sizeof(double));
        else
            OB_TRY(synthesise(grid, height, is_yx ? OB_DISP_XY : (ob_field)i, is_yx,
                              gradients->skips_nyquist && grid->stencil == DG_SPECTRAL, work,
                              planes[i], error));
    }
    return OB_OK;
}

void dg_gradients_release(dg_gradients *gradients)
{
    for (int i = 0; i <= DG_DISP_YX; i++)
        free(gradients->planes[i]);
    *gradients = (dg_gradients){0};
}
