#include "diagnose/derive.h"

#include "core/memory.h"

const char *const dg_stencil_names[DG_STENCIL_COUNT] = {
    "spectral derivatives", "central differences", "forward differences", "backward differences"};

/* Differences of the displacement map make its two cross derivatives differ. */
enum { DISP_YX = OB_FIELD_COUNT };

static double complex derivative(const dg_grid *grid, int mode)
{
    if (grid->stencil == DG_SPECTRAL)
        return I * (grid->dk * mode);
    const double per_step = grid->dk * grid->n / (2 * M_PI);
    const double complex next = dg_turn(2 * M_PI * mode / grid->n);
    if (grid->stencil == DG_CENTRAL)
        return I * (cimag(next) * per_step);
    return per_step * (grid->stencil == DG_FORWARD_DIFFERENCE ? next - 1 : 1 - conj(next));
}

static double complex factor_of(const dg_grid *grid, int field, dg_mode mode)
{
    if (field == OB_HEIGHT)
        return 1;
    if (field == OB_SLOPE_X || field == OB_SLOPE_Y)
        return derivative(grid, field == OB_SLOPE_X ? mode.n : mode.m);
    const double radius = sqrt(mode.n * mode.n + mode.m * mode.m);
    if (radius == 0)
        return 0;
    const double kd = grid->dk * radius * grid->depth;
    const double chop = 1 / (kd < 20 ? radius * tanh(kd) : radius);
    const double complex x = I * (chop * mode.n), y = I * (chop * mode.m);
    switch (field) {
    case OB_DISP_X:
        return x;
    case OB_DISP_Y:
        return y;
    case OB_DISP_XX:
        return x * derivative(grid, mode.n);
    case OB_DISP_YY:
        return y * derivative(grid, mode.m);
    case OB_DISP_XY:
        return x * derivative(grid, mode.m);
    case DISP_YX:
        return y * derivative(grid, mode.n);
    default:
        return x * derivative(grid, mode.n) + y * derivative(grid, mode.m);
    }
}

double complex dg_factor(const dg_grid *grid, ob_field field, dg_mode mode)
{
    return factor_of(grid, (int)field, mode);
}

static ob_status synthesise(const dg_grid *grid, const double complex *height, int field,
                            double complex *work, ob_error *error)
{
    const int n = grid->n;
#pragma omp parallel for num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            const dg_mode mode = {dg_signed(x, n), dg_signed(y, n)};
            const double complex value = height[y * n + x];
            work[y * n + x] = value == 0 ? 0 : value * factor_of(grid, field, mode);
        }
    return dg_transform(work, n, DG_ALONG_BOTH, DG_INVERSE, error);
}

ob_status dg_derive(const dg_grid *grid, const double complex *height, ob_field field,
                    double complex *work, double *samples, ob_error *error)
{
    OB_TRY(synthesise(grid, height, (int)field, work, error));
    for (int i = 0; i < grid->n * grid->n; i++)
        samples[i] = creal(work[i]);
    return OB_OK;
}

ob_status dg_derive_jacobian(const dg_grid *grid, const double complex *height,
                             double complex *work, double *trace, double *determinant,
                             ob_error *error)
{
    const int count = grid->n * grid->n;
    OB_TRY(dg_derive(grid, height, OB_DISP_XY, work, determinant, error));
    if (grid->stencil != DG_SPECTRAL)
        OB_TRY(synthesise(grid, height, DISP_YX, work, error));
    for (int i = 0; i < count; i++)
        determinant[i] *= -creal(work[i]);
    OB_TRY(dg_derive(grid, height, OB_DISP_XX, work, trace, error));
    OB_TRY(synthesise(grid, height, OB_DISP_YY, work, error));
    for (int i = 0; i < count; i++) {
        determinant[i] += trace[i] * creal(work[i]);
        trace[i] += creal(work[i]);
    }
    return OB_OK;
}
