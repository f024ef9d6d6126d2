/* How each field's spectrum follows from the height's. */
#pragma once

#include "diagnose/plane.h"
#include "params/fields.h"

typedef enum {
    DG_SPECTRAL,
    DG_CENTRAL,
    DG_FORWARD_DIFFERENCE,
    DG_BACKWARD_DIFFERENCE,
    DG_SOBEL,
    DG_STENCIL_COUNT,
} dg_stencil;

extern const char *const dg_stencil_names[DG_STENCIL_COUNT];

/* What a port does with the cells whose centres lie outside its band. Our h0 fills those that lie
 * astride an edge. The last three keep them, with omega = 0. */
typedef enum {
    DG_EDGE_KEPT,
    DG_EDGE_DROPPED,
    DG_EDGE_FROZEN,
    DG_EDGE_UNDIVIDED, /* and 1 for 1/k */
    DG_EDGE_FLAT,      /* and 0 for k */
    DG_EDGE_KINDS,
} dg_edge_kind;

typedef struct {
    dg_edge_kind kind;
    double k_low, k_high;
} dg_band_edges;

typedef struct {
    dg_shape shape;
    double dk[2]; /* rad/m, along x and y */
    double depth; /* m, in the displacement's coth(kd); INFINITY for deep water */
    dg_stencil stencil;
    double bin_offset; /* that a port adds to both mode numbers when it forms k */
    dg_band_edges edges;
} dg_grid;

/* kx + i ky. */
static inline double complex dg_wave_vector(const dg_grid *grid, dg_mode mode)
{
    return CMPLX(grid->dk[0] * (mode.n + grid->bin_offset),
                 grid->dk[1] * (mode.m + grid->bin_offset));
}

static inline double dg_wavenumber(const dg_grid *grid, dg_mode mode)
{
    return sqrt(dg_power(dg_wave_vector(grid, mode)));
}

static inline double dg_cell_area(const dg_grid *grid)
{
    return grid->dk[0] * grid->dk[1];
}

static inline double dg_least_dk(const dg_grid *grid)
{
    return grid->dk[0] < grid->dk[1] ? grid->dk[0] : grid->dk[1];
}

/* In waves to the tile's longer side. */
static inline double dg_radius(const dg_grid *grid, dg_mode mode)
{
    return dg_wavenumber(grid, mode) / dg_least_dk(grid);
}

/* The radius of the largest circle within the Nyquist lines, in rad/m. */
static inline double dg_nyquist_wavenumber(const dg_grid *grid)
{
    return fmin(grid->dk[0] * grid->shape.nx, grid->dk[1] * grid->shape.ny) / 2;
}

static inline bool dg_is_cut_off(const dg_grid *grid, dg_mode mode)
{
    return grid->edges.kind != DG_EDGE_KEPT && (dg_wavenumber(grid, mode) < grid->edges.k_low ||
                                                dg_wavenumber(grid, mode) > grid->edges.k_high);
}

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

/* The field with x and y exchanged. */
ob_field dg_across(ob_field field);

/* The real part of a field's transform. `height` has mode 0 at index 0; `work` is as large. */
ob_status dg_derive(const dg_grid *grid, const double complex *height, ob_field field,
                    double complex *work, double *samples, ob_error *error);

/* Differences of the displacement map make its two cross derivatives differ. */
enum { DG_DISP_YX = OB_JACOBIAN };

/* The slopes and the displacement's derivatives at a choppiness of 1. Start from {0}. */
typedef struct {
    double *planes[DG_DISP_YX + 1];
    bool skips_nyquist; /* in spectral derivatives, as the height has another field's there */
} dg_gradients;

/* Fills those from `first` on: OB_SLOPE_X, or OB_DISP_XX. */
ob_status dg_derive_gradients(const dg_grid *grid, const double complex *height, ob_field first,
                              double complex *work, dg_gradients *gradients, ob_error *error);
void dg_gradients_release(dg_gradients *gradients);
