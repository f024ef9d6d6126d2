/* Values at the cell centres of a regular grid, as [j][i] with i along x. */
#pragma once

#include "params/surf.h"

typedef struct {
    int nx, ny;
    double dx, dy;
    double x0, y0; /* the centre of cell (0, 0) */
} ref_lattice;

typedef struct {
    double x, y;
} ref_pair;

/* The gradient of a vector field: xy is the x component's derivative along y. */
typedef struct {
    double xx, xy, yx, yy;
} ref_gradient;

/* The two components of a vector field. */
typedef struct {
    const double *x, *y;
} ref_vectors;

ref_lattice ref_lattice_of(const ob_surf_params *params);

ref_pair ref_lattice_centre(const ref_lattice *lattice, int cell);

/* Bilinear; beyond the outer centres, the nearest point within them. */
double ref_lattice_sample(const ref_lattice *lattice, const double *values, ref_pair at);
ref_pair ref_lattice_sample_vectors(const ref_lattice *lattice, ref_vectors field, ref_pair at);

/* Central differences, one-sided at the edges. */
ref_pair ref_lattice_slope(const ref_lattice *lattice, const double *values, int cell);
ref_gradient ref_lattice_gradient(const ref_lattice *lattice, ref_vectors field, int cell);
