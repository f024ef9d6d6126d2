/* How each field's spectrum follows from the height's. */
#pragma once

#include "diagnose/plane.h"
#include "params/fields.h"

typedef enum {
    DG_SPECTRAL,
    DG_CENTRAL,
    DG_FORWARD_DIFFERENCE,
    DG_BACKWARD_DIFFERENCE,
    DG_STENCIL_COUNT,
} dg_stencil;

extern const char *const dg_stencil_names[DG_STENCIL_COUNT];

typedef struct {
    int n;
    double dk;    /* rad/m */
    double depth; /* m, in the displacement's coth(kd); INFINITY for deep water */
    dg_stencil stencil;
} dg_grid;

/* At a choppiness of 1. For the Jacobian it is that of the linear term, disp_xx + disp_yy. */
double complex dg_factor(const dg_grid *grid, ob_field field, dg_mode mode);

static inline bool dg_is_choppy(ob_field field)
{
    return field != OB_HEIGHT && field != OB_SLOPE_X && field != OB_SLOPE_Y;
}

static inline bool dg_is_derivative(ob_field field)
{
    return field >= OB_SLOPE_X;
}

/* The real part of a field's transform. `height` has mode 0 at index 0, and `work` is N x N. */
ob_status dg_derive(const dg_grid *grid, const double complex *height, ob_field field,
                    double complex *work, double *samples, ob_error *error);

/* The terms of J = 1 + lambda trace + lambda^2 determinant. */
ob_status dg_derive_jacobian(const dg_grid *grid, const double complex *height,
                             double complex *work, double *trace, double *determinant,
                             ob_error *error);
