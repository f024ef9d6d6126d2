/* The steady wave of Rienecker and Fenton (1981). The solver works in units in which g and the
 * linear wave's k are 1. */
#include "core/memory.h"
#include "reference/sea/design.h"
#include "reference/sea/design/term.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/wave.h"

#include <math.h>
#include <stdlib.h>

enum { HEIGHT_STEPS = 64, NEWTON_TRIES = 20, MOST = 2 * REF_STREAM_MOST_HARMONICS + 4 };

/* The unknowns are these three, B1 to BN, and eta_0 to eta_N. R is kept less c^2/2, so that a low
 * wave keeps its digits. */
enum { WAVENUMBER, FLUX, BERNOULLI, SCALARS };

typedef struct {
    double x[MOST];
} unknowns;

typedef struct {
    int n;
    double depth, omega, following;
    double rows[MOST][MOST + 1]; /* Newton's equations, with the residual after the last column */
} solver;

static int b_index(int harmonic)
{
    return SCALARS + harmonic - 1;
}

static int eta_index(const solver *s, int point)
{
    return SCALARS + s->n + point;
}

static int count_of(const solver *s)
{
    return eta_index(s, s->n) + 1;
}

static double end_weight(const solver *s, int index)
{
    return index == 0 || index == s->n ? 0.5 : 1;
}

/* The two surface conditions at one point, and their derivatives along its elevation and each B. */
typedef struct {
    double value[2], by_eta[2], by_b[REF_STREAM_MOST_HARMONICS + 1][2];
} conditions;

static conditions conditions_at(const solver *s, const unknowns *at, double phase, double eta)
{
    const double k = at->x[WAVENUMBER], c = s->omega / k - s->following;
    double psi[REF_STREAM_MOST_HARMONICS + 1], u[OB_COUNT(psi)], w[OB_COUNT(psi)];
    double psi_sum = 0, u_sum = 0, w_sum = 0, u_rise = 0, w_rise = 0;
    for (int j = 1; j <= s->n; j++) {
        const double jk = j * k, b = at->x[b_index(j)];
        const ref_decay decay = ref_decay_at(jk, eta, s->depth);
        psi[j] = decay.s * cos(j * phase);
        u[j] = jk * decay.c * cos(j * phase);
        w[j] = jk * decay.s * sin(j * phase);
        psi_sum += b * psi[j];
        u_sum += b * u[j];
        w_sum += b * w[j];
        u_rise += b * jk * jk * psi[j];
        w_rise += b * jk * jk * decay.c * sin(j * phase);
    }
    conditions found = {
        .value = {psi_sum - c * eta + at->x[FLUX],
                  (u_sum * u_sum + w_sum * w_sum) / 2 - c * u_sum + eta - at->x[BERNOULLI]},
        .by_eta = {u_sum - c, (u_sum - c) * u_rise + w_sum * w_rise + 1},
    };
    for (int j = 1; j <= s->n; j++) {
        found.by_b[j][0] = psi[j];
        found.by_b[j][1] = (u_sum - c) * u[j] + w_sum * w[j];
    }
    return found;
}

/* Returns the largest residual. The derivative along k is a difference, which leaves the root
 * exact. */
static double linearise(solver *s, const unknowns *at, double height)
{
    const int count = count_of(s);
    const double nudge = 1e-8;
    unknowns shorter = *at;
    shorter.x[WAVENUMBER] += nudge;
    for (int row = 0; row < count; row++)
        for (int column = 0; column <= count; column++)
            s->rows[row][column] = 0;
    double *mean = s->rows[count - 2], *range = s->rows[count - 1];
    for (int m = 0; m <= s->n; m++) {
        const double phase = m * M_PI / s->n, eta = at->x[eta_index(s, m)];
        const conditions here = conditions_at(s, at, phase, eta);
        const conditions there = conditions_at(s, &shorter, phase, eta);
        for (int which = 0; which < 2; which++) {
            double *row = s->rows[2 * m + which];
            row[WAVENUMBER] = (there.value[which] - here.value[which]) / nudge;
            row[FLUX] = which == 0 ? 1 : 0;
            row[BERNOULLI] = which == 1 ? -1 : 0;
            for (int j = 1; j <= s->n; j++)
                row[b_index(j)] = here.by_b[j][which];
            row[eta_index(s, m)] = here.by_eta[which];
            row[count] = here.value[which];
        }
        mean[eta_index(s, m)] = end_weight(s, m) / s->n;
        mean[count] += end_weight(s, m) / s->n * eta;
    }
    range[eta_index(s, 0)] = 1;
    range[eta_index(s, s->n)] = -1;
    range[count] = at->x[eta_index(s, 0)] - at->x[eta_index(s, s->n)] - height;
    double worst = 0;
    for (int row = 0; row < count; row++)
        worst = fmax(worst, isfinite(s->rows[row][count]) ? fabs(s->rows[row][count]) : INFINITY);
    return worst;
}

/* Gaussian elimination with partial pivoting. */
static void take_newton_step(solver *s, unknowns *at)
{
    const int count = count_of(s);
    for (int pivot = 0; pivot < count; pivot++) {
        int best = pivot;
        for (int row = pivot; row < count; row++)
            if (fabs(s->rows[row][pivot]) > fabs(s->rows[best][pivot]))
                best = row;
        for (int column = pivot; column <= count; column++) {
            const double moved = s->rows[best][column];
            s->rows[best][column] = s->rows[pivot][column];
            s->rows[pivot][column] = moved;
        }
        for (int row = pivot + 1; row < count; row++) {
            const double factor = s->rows[row][pivot] / s->rows[pivot][pivot];
            for (int column = pivot; column <= count; column++)
                s->rows[row][column] -= factor * s->rows[pivot][column];
        }
    }
    for (int pivot = count - 1; pivot >= 0; pivot--) {
        const double step = s->rows[pivot][count] / s->rows[pivot][pivot];
        at->x[pivot] -= step;
        for (int row = 0; row < pivot; row++)
            s->rows[row][count] -= s->rows[row][pivot] * step;
    }
}

/* The step from a residual of 1e-10 ends at rounding. */
static bool converge(solver *s, unknowns *at, double height)
{
    for (int i = 0; i < NEWTON_TRIES; i++) {
        const double residual = linearise(s, at, height);
        take_newton_step(s, at);
        if (residual < 1e-10 * height)
            return true;
    }
    return false;
}

static double breaking_height(double k, double depth)
{
    const double length = 2 * M_PI / k, l = length / depth;
    return length * (0.141063 + l * (0.0095721 + l * 0.0077829)) /
           (1 + l * (0.0788340 + l * (0.0317567 + l * 0.0093407)));
}

/* Leaves the highest wave solved on the way to `height`, and says whether it got there. The first
 * steps are tiny, or a long wave would turn into several short ones. */
static bool raise_wave(solver *s, double height, unknowns *solved)
{
    const double top = fmin(height, 2 * breaking_height(1, s->depth));
    unknowns growth = {{0}}; /* of each unknown with the height */
    *solved = (unknowns){{[WAVENUMBER] = 1}};
    growth.x[b_index(1)] = 0.5 / (s->omega - s->following);
    for (int m = 0; m <= s->n; m++)
        growth.x[eta_index(s, m)] = 0.5 * cos(m * M_PI / s->n);
    for (int step = 1; step <= HEIGHT_STEPS; step++) {
        const double unit = top / (HEIGHT_STEPS * HEIGHT_STEPS);
        const double reached = unit * step * step, gain = unit * (2 * step - 1);
        unknowns next = *solved;
        for (int i = 0; i < count_of(s); i++)
            next.x[i] += gain * growth.x[i];
        if (!converge(s, &next, reached) ||
            !(reached <= breaking_height(next.x[WAVENUMBER], s->depth)))
            return false;
        for (int i = 0; i < count_of(s); i++)
            growth.x[i] = (next.x[i] - solved->x[i]) / gain;
        *solved = next;
    }
    return top == height && height <= 0.97 * breaking_height(solved->x[WAVENUMBER], s->depth);
}

static double surface_harmonic(const solver *s, const unknowns *at, int j)
{
    double sum = 0;
    for (int m = 0; m <= s->n; m++)
        sum += end_weight(s, m) * at->x[eta_index(s, m)] * cos(j * m * M_PI / s->n);
    return end_weight(s, j) * 2 * sum / s->n;
}

static bool holds_between_points(const solver *s, const unknowns *at, double height)
{
    double harmonics[REF_STREAM_MOST_HARMONICS + 1], lowest = INFINITY;
    for (int j = 1; j <= s->n; j++)
        harmonics[j] = surface_harmonic(s, at, j);
    for (int m = 0; m < s->n; m++) {
        const double phase = (m + 0.5) * M_PI / s->n;
        double eta = 0;
        for (int j = 1; j <= s->n; j++)
            eta += harmonics[j] * cos(j * phase);
        lowest = fmin(lowest, at->x[eta_index(s, m)]);
        if (!(fabs(conditions_at(s, at, phase, eta).value[1]) <= 0.01 * height) ||
            at->x[eta_index(s, m + 1)] > lowest + 0.01 * height)
            return false;
    }
    return true;
}

static ob_status solve(solver *s, const ob_sea_params *params, const ob_component *linear,
                       double height, ref_stream *stream, ob_error *error)
{
    const double k = ref_wave_number(linear), speed = sqrt(params->gravity / k);
    stream->travel_x = linear->kx / k;
    stream->travel_y = linear->ky / k;
    s->n = 2 * M_PI / k > 12 * params->depth ? 64 : 32;
    s->depth = k * params->depth;
    s->omega = linear->omega / (k * speed);
    s->following =
        (stream->travel_x * stream->current_x + stream->travel_y * stream->current_y) / speed;
    unknowns at;
    if (!raise_wave(s, k * height, &at) || !holds_between_points(s, &at, k * height))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "no steady wave of %g m was found; the breaking limit is %.4g m", height,
                       breaking_height(at.x[WAVENUMBER], s->depth) / k);
    stream->harmonics = s->n;
    stream->omega = linear->omega;
    stream->k = k * at.x[WAVENUMBER];
    stream->speed = speed * (s->omega / at.x[WAVENUMBER] - s->following);
    stream->bernoulli = speed * speed * at.x[BERNOULLI];
    for (int j = 1; j <= s->n; j++) {
        stream->elevation[j] = surface_harmonic(s, &at, j) / k;
        stream->potential[j] = at.x[b_index(j)] * speed / k;
    }
    return OB_OK;
}

ob_status ref_stream_solve(const ob_sea_params *params, const ob_design_params *design,
                           ob_regular_wave wave, ref_stream *stream, ob_error *error)
{
    *stream = (ref_stream){
        .depth = params->depth, .current_x = design->current_x, .current_y = design->current_y};
    ref_components list;
    OB_TRY(ref_components_regular(params, wave, &list, error));
    ref_components_on_current(params, design, &list);
    const ob_component linear = list.items[0];
    ref_components_free(&list);
    if (linear.amplitude == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "the wave has no height, or the current blocks it");
    solver *s = NULL;
    OB_TRY(OB_ALLOCATE(s, 1, error));
    const ob_status status = solve(s, params, &linear, wave.height, stream, error);
    free(s);
    return status;
}

static ref_term harmonic_term(const ref_stream *stream, int j, double phase)
{
    return (ref_term){.kx = j * stream->k * stream->travel_x,
                      .ky = j * stream->k * stream->travel_y,
                      .phase = j * phase,
                      .frequency = j * stream->omega,
                      .elevation = stream->elevation[j],
                      .potential = stream->potential[j]};
}

void ref_stream_read(const ref_stream *stream, const ob_probe *probe, int64_t ticks,
                     double values[OB_PROBE_FIELD_COUNT])
{
    const double z = fmax(probe->z, -stream->depth);
    const double along = stream->travel_x * probe->x + stream->travel_y * probe->y;
    const double phase =
        remainder(stream->k * along - stream->omega * ref_looped_time(ticks, 0), 2 * M_PI);
    ref_elevation surface = {0};
    for (int j = 1; j <= stream->harmonics; j++) {
        const ref_term term = harmonic_term(stream, j, phase);
        ref_term_add_elevation(&term, &surface);
    }
    if (!ref_report_surface(&surface, z, stream->depth, values))
        return;
    ref_flow flow = {0};
    for (int j = 1; j <= stream->harmonics; j++) {
        const ref_term term = harmonic_term(stream, j, phase);
        ref_term_add_flow(&term, z, stream->depth, &flow);
    }
    const double u = stream->travel_x * flow.velocity[0] + stream->travel_y * flow.velocity[1];
    const double w = flow.velocity[2];
    flow.pressure = stream->bernoulli + stream->speed * u - (u * u + w * w) / 2;
    ref_report_flow(&flow, stream->current_x, stream->current_y, values);
}
