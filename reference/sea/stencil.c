#include "reference/sea/stencil.h"

#include <math.h>

ref_stencil ref_stencil_at(ob_interpolation kind, int n, double side, double base, double offset)
{
    const double u = (fmod(base, side) + offset) * n / side, cell = floor(u), f = u - cell;
    /* A non-finite position gives non-finite weights, and needs only some valid index. */
    const int first = isfinite(cell) ? (int)fmod(cell, n) - 1 : 0;
    switch (kind) {
    case OB_BILINEAR:
        return (ref_stencil){first, {0, 1 - f, f, 0}};
    case OB_CATMULL_ROM:
        return (ref_stencil){first,
                             {f * (-1 + f * (2 - f)) / 2, (2 + f * f * (-5 + 3 * f)) / 2,
                              f * (1 + f * (4 - 3 * f)) / 2, f * f * (f - 1) / 2}};
    }
    return (ref_stencil){first, {NAN}};
}

ref_stencil ref_stencil_moved(ref_stencil stencil, int samples)
{
    stencil.first += samples;
    return stencil;
}

double ref_interpolate(const double *map, int n, const ref_stencil *x, const ref_stencil *y)
{
    const unsigned mask = (unsigned)n - 1;
    double sum = 0;
    for (int j = 0; j < 4; j++) {
        const double *row = map + ((unsigned)(y->first + j) & mask) * (unsigned)n;
        double along = 0;
        for (int i = 0; i < 4; i++)
            along += x->weight[i] * row[(unsigned)(x->first + i) & mask];
        sum += y->weight[j] * along;
    }
    return sum;
}
