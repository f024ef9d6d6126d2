/* V, the integral of Psi over the part of a cell that its cascade owns. Points are counted in
 * sixteenths of a cell, so that the band test is exact. */
#include "reference/sea/reference.h"
#include "reference/sea/spectrum.h"

#include <math.h>
#include <stdlib.h>

/* Out to this mode number Psi bends too much within a cell for its centre to stand for it. */
enum { LAST_FINE_MODE = 32 };

typedef struct {
    const ref_spectrum *spectrum;
    double dk;
    int64_t inner, outer; /* the band is inner <= x^2 + y^2 < outer */
} lattice;

static int64_t threshold(double k, double dk)
{
    const double sixteenths = 16 * k / dk;
    return (int64_t)ceil(sixteenths * sixteenths);
}

static int64_t squared_radius(int64_t x, int64_t y)
{
    return x * x + y * y;
}

static bool in_band(const lattice *grid, int x, int y)
{
    return squared_radius(x, y) >= grid->inner && squared_radius(x, y) < grid->outer;
}

static double psi_in_band(const lattice *grid, int x, int y)
{
    return in_band(grid, x, y) ? ref_psi(grid->spectrum, x * grid->dk / 16, y * grid->dk / 16) : 0;
}

/* Whether some but not all of the cell's 64 midpoints are in the band. */
static bool is_astride_edge(const lattice *grid, int n, int m)
{
    const int x = 16 * abs(n), y = 16 * abs(m);
    const int64_t nearest = squared_radius(x ? x - 7 : 1, y ? y - 7 : 1);
    const int64_t farthest = squared_radius(x + 7, y + 7);
    if (farthest < grid->inner || nearest >= grid->outer)
        return false;
    if (nearest >= grid->inner && farthest < grid->outer)
        return false;
    for (int j = -7; j <= 7; j += 2)
        for (int i = -7; i <= 7; i += 2)
            if (in_band(grid, x + i, y + j))
                return true;
    return false; /* a band so thin that it passes between the points */
}

static double mean_psi(const lattice *grid, int n, int m)
{
    const bool fine = abs(n) <= LAST_FINE_MODE && abs(m) <= LAST_FINE_MODE;
    if (!fine && !is_astride_edge(grid, n, m))
        return psi_in_band(grid, 16 * n, 16 * m);
    double sum = 0;
    for (int j = -7; j <= 7; j += 2)
        for (int i = -7; i <= 7; i += 2)
            sum += psi_in_band(grid, 16 * n + i, 16 * m + j);
    return sum / 64;
}

ob_status ref_variance(const ob_sea_params *params, int cascade, double *variance, ob_error *error)
{
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(params, &spectrum, error));
    lattice grid = {&spectrum, ref_mode_spacing(params, cascade), 0, INT64_MAX};
    if (params->bands == OB_BANDS_SPLIT) {
        double k_min = 0, k_max = 0;
        ref_band(params, cascade, &k_min, &k_max);
        grid.inner = threshold(k_min, grid.dk);
        grid.outer = threshold(k_max, grid.dk);
    }

    const int half = params->n / 2;
#pragma omp parallel for schedule(dynamic)
    for (int m = -half; m < half; m++) {
        double *row = variance + (m + half) * params->n + half;
        for (int n = -half; n < half; n++) {
            const bool is_dc = n == 0 && m == 0, is_nyquist = n == -half || m == -half;
            row[n] = is_dc || is_nyquist ? 0 : mean_psi(&grid, n, m) * grid.dk * grid.dk;
        }
    }
    return OB_OK;
}
