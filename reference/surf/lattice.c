#include "reference/surf/lattice.h"

#include "reference/scalar.h"

ref_lattice ref_lattice_of(const ob_surf_params *params)
{
    return (ref_lattice){params->nx, params->ny, params->dx, params->dy, params->x0, params->y0};
}

ref_pair ref_lattice_centre(const ref_lattice *lattice, int cell)
{
    const int i = cell % lattice->nx, j = cell / lattice->nx;
    return (ref_pair){lattice->x0 + i * lattice->dx, lattice->y0 + j * lattice->dy};
}

double ref_lattice_sample(const ref_lattice *lattice, const double *values, ref_pair at)
{
    const double a = ref_clamp((at.x - lattice->x0) / lattice->dx, 0, lattice->nx - 1);
    const double b = ref_clamp((at.y - lattice->y0) / lattice->dy, 0, lattice->ny - 1);
    const int west = (int)floor(a), east = (int)ceil(a);
    const double *south = values + (int)floor(b) * lattice->nx;
    const double *north = values + (int)ceil(b) * lattice->nx;
    return ref_mix(ref_mix(south[west], south[east], a - west),
                   ref_mix(north[west], north[east], a - west), b - floor(b));
}

ref_pair ref_lattice_sample_vectors(const ref_lattice *lattice, ref_vectors field, ref_pair at)
{
    return (ref_pair){ref_lattice_sample(lattice, field.x, at),
                      ref_lattice_sample(lattice, field.y, at)};
}

static double difference(const double *here, int index, int count, int stride, double spacing)
{
    const int back = index > 0, ahead = index < count - 1;
    if (!back && !ahead)
        return 0;
    return (here[ahead * stride] - here[-back * stride]) / ((back + ahead) * spacing);
}

ref_pair ref_lattice_slope(const ref_lattice *lattice, const double *values, int cell)
{
    const int nx = lattice->nx;
    return (ref_pair){difference(values + cell, cell % nx, nx, 1, lattice->dx),
                      difference(values + cell, cell / nx, lattice->ny, nx, lattice->dy)};
}

ref_gradient ref_lattice_gradient(const ref_lattice *lattice, ref_vectors field, int cell)
{
    const ref_pair of_x = ref_lattice_slope(lattice, field.x, cell);
    const ref_pair of_y = ref_lattice_slope(lattice, field.y, cell);
    return (ref_gradient){of_x.x, of_x.y, of_y.x, of_y.y};
}
