/* N x N arrays, [y][x], for any N. */
#pragma once

#include "core/error.h"

#include <complex.h>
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

static inline bool dg_on_nyquist(dg_mode mode, int n)
{
    return 2 * mode.n == -n || 2 * mode.m == -n;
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
ob_status dg_transform(double complex *plane, int n, unsigned axes, int sign, ob_error *error);

/* The amplitudes of the modes along `axes`. A sample that is not finite counts as the mean. */
ob_status dg_analyse(const double *samples, int n, unsigned axes, double complex *modes,
                     ob_error *error);

typedef struct {
    size_t non_finite, first_non_finite;
    double mean, deviation, low, high; /* of the finite samples */
} dg_summary;

dg_summary dg_summarise(const double *samples, int n);

/* The least-squares factors of two planes, beside a constant, over the finite samples of `data`.
 * `second` may be NULL. */
void dg_regress(const double *data, const double *first, const double *second, int n,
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
int dg_octave(dg_mode mode);

/* Where in [low, high] a function with one minimum has it. */
typedef double dg_objective(double x, void *context);
double dg_minimise(dg_objective *objective, void *context, double low, double high);
