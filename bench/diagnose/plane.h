/* Arrays of samples or modes, [y][x], of any shape. */
#pragma once

#include "core/complex.h"
#include "core/error.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum { DG_ALONG_X = 1, DG_ALONG_Y = 2, DG_ALONG_BOTH = 3 };
enum { DG_FORWARD = -1, DG_INVERSE = 1 };

/* Up to this size, threads cost more than they save. */
enum { DG_SMALL_N = 128 };

typedef struct {
    int n, m;
} dg_mode;

typedef struct {
    int nx, ny;
} dg_shape;

static inline dg_shape dg_square(int n)
{
    return (dg_shape){n, n};
}

static inline int dg_count(dg_shape shape)
{
    return shape.nx * shape.ny;
}

static inline int dg_wrap(int index, int n)
{
    const int rest = index % n;
    return rest < 0 ? rest + n : rest;
}

/* The mode at an index of a transform's output. Index N/2 is mode -N/2. */
static inline int dg_signed(int index, int n)
{
    return 2 * index < n ? index : index - n;
}

static inline dg_mode dg_mode_at(dg_shape shape, int index)
{
    return (dg_mode){dg_signed(index % shape.nx, shape.nx), dg_signed(index / shape.nx, shape.ny)};
}

static inline int dg_index_of(dg_shape shape, dg_mode mode)
{
    return dg_wrap(mode.m, shape.ny) * shape.nx + dg_wrap(mode.n, shape.nx);
}

static inline bool dg_on_border(dg_shape shape, int sample)
{
    return sample % shape.nx % (shape.nx - 1) == 0 || sample / shape.nx % (shape.ny - 1) == 0;
}

static inline bool dg_on_nyquist(dg_mode mode, dg_shape shape)
{
    return 2 * mode.n == -shape.nx || 2 * mode.m == -shape.ny;
}

/* True of one of k and -k, off the Nyquist lines: the modes in which a real plane is free. */
static inline bool dg_is_free(dg_mode mode, dg_shape shape)
{
    return (mode.m > 0 || (mode.m == 0 && mode.n > 0)) && !dg_on_nyquist(mode, shape);
}

static inline double dg_power(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static inline double complex dg_turn(double angle)
{
    return cos(angle) + I * sin(angle);
}

/* Plain sums in place, with mode 0 at index 0. */
ob_status dg_transform(double complex *plane, dg_shape shape, unsigned axes, int sign,
                       ob_error *error);

/* The amplitudes of the modes along `axes`. A sample that is not finite counts as the mean. */
ob_status dg_analyse(const double *samples, dg_shape shape, unsigned axes, double complex *modes,
                     ob_error *error);

typedef struct {
    size_t non_finite, first_non_finite;
    double mean, deviation, low, high; /* of the finite samples */
} dg_summary;

dg_summary dg_summarise(const double *samples, dg_shape shape);

/* The least-squares factors of two planes, beside a constant, over the finite samples of `data`.
 * `second` may be NULL. */
void dg_regress(const double *data, const double *first, const double *second, dg_shape shape,
                double factors[2]);

/* Keeps the strongest modes that it is offered, strongest first. Start from {.capacity = ...}. */
enum { DG_MAX_RANKED = 128 };
typedef struct {
    int capacity, count;
    dg_mode modes[DG_MAX_RANKED];
    double strength[DG_MAX_RANKED];
} dg_ranking;

void dg_ranking_offer(dg_ranking *ranking, dg_mode mode, double strength);

/* Octave j holds the modes of radius 2^j up to 2^(j+1); octave 0 also holds the mean. */
enum { DG_OCTAVES = 13 };
int dg_octave(double radius);

/* Where in [low, high] a function with one minimum has it. */
typedef double dg_objective(double x, void *context);
double dg_minimise(dg_objective *objective, void *context, double low, double high);
