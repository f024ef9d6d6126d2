/* Periodic interpolation of a tile's N x N map. */
#pragma once

#include "params/surface.h"

/* Along one axis: the weights of four successive samples. */
typedef struct {
    int first;
    double weight[4];
} ref_stencil;

/* At base + offset metres, on a tile of `side` metres. */
ref_stencil ref_stencil_at(ob_interpolation kind, int n, double side, double base, double offset);

/* The same weights, some samples further on. */
ref_stencil ref_stencil_moved(ref_stencil stencil, int samples);

double ref_interpolate(const double *map, int n, const ref_stencil *x, const ref_stencil *y);
