#include "sea/probe/stream.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEIGHT_STEPS = 48, MOST_ITERATIONS = 30, LONG_WAVE_DEPTHS = 12 };
enum { MOST_UNKNOWNS = 2 * OB_MAX_HARMONICS + 4 };

/* Above this share of the breaking height Newton's method may settle on a crest whose water is far
 * too fast, although the surface conditions hold. */
#define HIGHEST_SHARE 0.97

/* The unknowns are these three, then B1 to BN, then the N + 1 elevations. */
enum { WAVENUMBER, FLUX, HEAD, FIRST_POTENTIAL };

/* In units in which g and the linear wave's k are 1. */
typedef struct {
    int n, count; /* of harmonics, and of unknowns */
    double depth, omega, current, height;
    double x[MOST_UNKNOWNS];
    double system[MOST_UNKNOWNS][MOST_UNKNOWNS + 1]; /* the Jacobian, then the residual */
} problem;

double ob_breaking_height(double wavelength, double depth)
{
    const double l = wavelength / depth;
    return wavelength * (0.141063 + l * (0.0095721 + l * 0.0077829)) /
           (1 + l * (0.0788340 + l * (0.0317567 + l * 0.0093407)));
}

static int first_elevation(const problem *p)
{
    return FIRST_POTENTIAL + p->n;
}

/* The misses of the two surface conditions at one point, and their derivatives by the potentials
 * and then by the elevation. */
typedef struct {
    double miss[2], slopes[2][OB_MAX_HARMONICS + 1];
} conditions;

static conditions conditions_at(const problem *p, double k, double phase, double eta)
{
    const double speed = p->omega / k - p->current, *potentials = p->x + FIRST_POTENTIAL;
    double by_u[OB_MAX_HARMONICS], by_w[OB_MAX_HARMONICS];
    double stream = -speed * eta, u = -speed, w = 0, du = 0, dw = 0;
    conditions found = {0};
    for (int j = 0; j < p->n; j++) {
        const double jk = (j + 1) * k, cosine = cos((j + 1) * phase), sine = sin((j + 1) * phase);
        const double rising = exp(jk * eta), falling = exp(-jk * (eta + 2 * p->depth));
        const double scale = 1 + exp(-2 * jk * p->depth);
        const double along = (rising + falling) / scale, upward = (rising - falling) / scale;
        found.slopes[0][j] = upward * cosine;
        by_u[j] = jk * along * cosine;
        by_w[j] = jk * upward * sine;
        stream += potentials[j] * upward * cosine;
        u += potentials[j] * by_u[j];
        w += potentials[j] * by_w[j];
        du += potentials[j] * jk * jk * upward * cosine;
        dw += potentials[j] * jk * jk * along * sine;
    }
    for (int j = 0; j < p->n; j++)
        found.slopes[1][j] = u * by_u[j] + w * by_w[j];
    found.slopes[0][p->n] = u;
    found.slopes[1][p->n] = u * du + w * dw + 1;
    found.miss[0] = stream + p->x[FLUX];
    found.miss[1] = (u * u + w * w) / 2 + eta - p->x[HEAD];
    return found;
}

/* Returns the largest residual. */
static double linearise(problem *p)
{
    const int n = p->n, first = first_elevation(p), residual = p->count;
    const double k = p->x[WAVENUMBER], nudge = 1e-7, *eta = p->x + first;
    memset(p->system, 0, sizeof p->system);
    double *mean = p->system[2 * n + 2], *height = p->system[2 * n + 3], worst = 0;
    for (int m = 0; m <= n; m++) {
        const conditions here = conditions_at(p, k, m * M_PI / n, eta[m]);
        const conditions nudged = conditions_at(p, k + nudge, m * M_PI / n, eta[m]);
        for (int which = 0; which < 2; which++) {
            double *row = p->system[2 * m + which];
            memcpy(row + FIRST_POTENTIAL, here.slopes[which], n * sizeof *row);
            row[WAVENUMBER] = (nudged.miss[which] - here.miss[which]) / nudge;
            row[which ? HEAD : FLUX] = which ? -1 : 1;
            row[first + m] = here.slopes[which][n];
            row[residual] = here.miss[which];
        }
        mean[first + m] = (m % n ? 1.0 : 0.5) / n;
        mean[residual] += mean[first + m] * eta[m];
    }
    height[first] = 1;
    height[first + n] = -1;
    height[residual] = eta[0] - eta[n] - p->height;
    for (int row = 0; row < p->count; row++)
        worst = isfinite(p->system[row][residual]) ? fmax(worst, fabs(p->system[row][residual]))
                                                   : INFINITY;
    return worst;
}

/* Gaussian elimination with partial pivoting. */
static void take_newton_step(problem *p)
{
    const int count = p->count;
    double *rows[MOST_UNKNOWNS], step[MOST_UNKNOWNS];
    for (int i = 0; i < MOST_UNKNOWNS; i++)
        rows[i] = p->system[i];
    for (int column = 0; column < count; column++) {
        for (int i = column + 1; i < count; i++) {
            double *row = rows[i];
            if (fabs(row[column]) > fabs(rows[column][column])) {
                rows[i] = rows[column];
                rows[column] = row;
            }
        }
        for (int i = column + 1; i < count; i++) {
            const double factor = rows[i][column] / rows[column][column];
            for (int j = column; j <= count; j++)
                rows[i][j] -= factor * rows[column][j];
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        step[i] = rows[i][count];
        for (int j = i + 1; j < count; j++)
            step[i] -= rows[i][j] * step[j];
        step[i] /= rows[i][i];
        p->x[i] -= step[i];
    }
}

/* A long wave can also settle on a shape with several crests, which is not the wave asked for. */
static bool has_one_crest(const problem *p)
{
    const double *eta = p->x + first_elevation(p);
    double lowest = eta[0];
    for (int m = 1; m <= p->n; m++) {
        if (eta[m] > lowest + 0.01 * p->height)
            return false;
        lowest = fmin(lowest, eta[m]);
    }
    return true;
}

static bool converges(problem *p)
{
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        const double miss = linearise(p);
        if (isinf(miss))
            return false;
        /* The step after one that is so near leaves only rounding. */
        take_newton_step(p);
        if (miss < 1e-9 * p->height + 1e-14)
            return p->x[WAVENUMBER] > 0 && has_one_crest(p);
    }
    return false;
}

static double surface_harmonic(const problem *p, int j)
{
    const double *eta = p->x + first_elevation(p);
    double sum = 0;
    for (int m = 0; m <= p->n; m++)
        sum += (m % p->n ? 2 : 1) * eta[m] * cos(j * m * M_PI / p->n);
    return sum / (j == p->n ? 2 * p->n : p->n);
}

static bool holds_between_points(const problem *p)
{
    for (int m = 0; m < p->n; m++) {
        const double phase = (m + 0.5) * M_PI / p->n;
        double eta = 0;
        for (int j = 1; j <= p->n; j++)
            eta += surface_harmonic(p, j) * cos(j * phase);
        if (!(fabs(conditions_at(p, p->x[WAVENUMBER], phase, eta).miss[1]) <= 0.01 * p->height))
            return false;
    }
    return true;
}

/* Steps the height up from still water, at first very gently. Each step starts on the line through
 * the two before. Gives the breaking height at the length of the last wave that was solved. */
static bool climb(problem *p, double height, double *limit)
{
    const double speed = p->omega - p->current;
    double solved[MOST_UNKNOWNS] = {[WAVENUMBER] = 1, [HEAD] = speed * speed / 2};
    double trend[MOST_UNKNOWNS] = {[FIRST_POTENTIAL] = 1 / (2 * speed)};
    for (int m = 0; m <= p->n; m++)
        trend[first_elevation(p) + m] = cos(m * M_PI / p->n) / 2;
    *limit = ob_breaking_height(2 * M_PI, p->depth);
    const double unit = fmin(height, 1.5 * *limit) / (HEIGHT_STEPS * HEIGHT_STEPS);
    for (int step = 1; p->height < height; step++) {
        const double next = step < HEIGHT_STEPS ? unit * step * step : height;
        const double gain = next - p->height;
        p->height = next;
        for (int i = 0; i < p->count; i++)
            p->x[i] = solved[i] + gain * trend[i];
        if (!converges(p))
            return false;
        for (int i = 0; i < p->count; i++) {
            trend[i] = (p->x[i] - solved[i]) / gain;
            solved[i] = p->x[i];
        }
        *limit = ob_breaking_height(2 * M_PI / p->x[WAVENUMBER], p->depth);
        if (p->height > *limit)
            return false;
    }
    return height <= HIGHEST_SHARE * *limit && holds_between_points(p);
}

static ob_status solve(problem *p, const ob_sea_params *params, const ob_component *linear,
                       ob_stream_wave *wave, ob_components *harmonics, ob_error *error)
{
    const double k = hypot(linear->kx, linear->ky), height = 2 * linear->amplitude;
    double limit = 0;
    if (!climb(p, height * k, &limit))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--regular: a wave of %g m %s the breaking limit, which is about %.3g m for "
                       "this period and depth; lower the height",
                       height,
                       height * k > limit ? "is beyond"
                                          : "is too steep or too long for the stream function's "
                                            "series, although it is under",
                       limit / k);
    const double speed = p->omega / p->x[WAVENUMBER] - p->current;
    wave->bernoulli = (p->x[HEAD] - speed * speed / 2) * params->gravity / k;
    OB_TRY(ob_components_allocate(p->n, harmonics, error));
    for (int j = 1; j <= p->n; j++) {
        wave->potentials[j - 1] = p->x[FIRST_POTENTIAL + j - 1] * sqrt(params->gravity / k) / k;
        harmonics->items[j - 1] = (ob_component){.kx = j * p->x[WAVENUMBER] * linear->kx,
                                                 .ky = j * p->x[WAVENUMBER] * linear->ky,
                                                 .amplitude = surface_harmonic(p, j) / k,
                                                 .omega = j * linear->omega,
                                                 .cascade = OB_NO_CASCADE};
    }
    return OB_OK;
}

ob_status ob_stream_solve(const ob_sea_params *params, const ob_design_params *design,
                          const ob_component *linear, ob_stream_wave *wave,
                          ob_components *harmonics, ob_error *error)
{
    const double k = hypot(linear->kx, linear->ky), rate = sqrt(params->gravity * k);
    problem *p = NULL;
    OB_TRY(OB_ALLOCATE(p, 1, error));
    p->depth = k * params->depth;
    p->n = 2 * M_PI > LONG_WAVE_DEPTHS * p->depth ? OB_MAX_HARMONICS : OB_MAX_HARMONICS / 2;
    p->count = 2 * p->n + 4;
    p->omega = linear->omega / rate;
    p->current = (linear->kx * design->current_x + linear->ky * design->current_y) / rate;
    const ob_status status = solve(p, params, linear, wave, harmonics, error);
    free(p);
    return status;
}
