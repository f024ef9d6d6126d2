#include "diagnose/samples/strong.h"

/* The most that rounding k, omega, t and their product to fp32 moves a phase, relative to it. */
#define FP32_PHASE_SLIP 0x1p-21

void dg_strong_expect(const dg_strong *strong, const dg_hypothesis *guess, dg_amplitudes *expected)
{
    for (int f = 0; f < strong->frame_count; f++)
        for (int i = 0; i < strong->mode_count; i++) {
            expected->value[f][i] =
                dg_port_mode(strong->port, guess, strong->frames[f], strong->modes[i]);
            expected->size[f][i] = sqrt(dg_power(expected->value[f][i]));
        }
}

double dg_strong_size_misfit(const dg_strong *strong, const dg_view *view,
                             const dg_amplitudes *expected)
{
    double both = 0, data = 0, model = 0;
    for (int f = 0; f < strong->frame_count; f++)
        for (int i = 0; i < strong->mode_count; i++) {
            const double seen = view->seen.size[f][i], wanted = expected->size[f][i];
            both += seen * wanted;
            data += seen * seen;
            model += wanted * wanted;
        }
    return both > 0 ? sqrt(fmax(0, 1 - both / data * (both / model))) : 1;
}

static double complex unshift(const dg_strong *strong, int i, const double shift[2])
{
    const double cycles = strong->modes[i].n * shift[0] + strong->modes[i].m * shift[1];
    return cycles == 0 ? 1 : dg_turn(2 * M_PI * cycles / strong->port->input->n);
}

/* One weighted least-squares step on the phases that remain, taken modulo pi for the gain's sign.
 */
static void refine_shift(const dg_strong *strong, const double complex *cross, double shift[2])
{
    const unsigned axes = strong->port->space_axes;
    double xx = 0, xy = 0, yy = 0, x_phase = 0, y_phase = 0;
    for (int i = 0; i < strong->mode_count; i++) {
        const double complex left = cross[i] * unshift(strong, i, shift);
        const double n = strong->modes[i].n, m = axes & DG_ALONG_Y ? strong->modes[i].m : 0;
        const double weight = sqrt(dg_power(left));
        const double weighted_phase = creal(left) < 0 ? -cimag(left) : cimag(left);
        xx += weight * n * n;
        xy += weight * n * m;
        yy += weight * m * m;
        x_phase += weighted_phase * n;
        y_phase += weighted_phase * m;
    }
    const double ridge = 1e-9 * (xx + yy), determinant = (xx + ridge) * (yy + ridge) - xy * xy;
    if (!(determinant > 0))
        return;
    const double per_radian = strong->port->input->n / (2 * M_PI) / determinant;
    shift[0] -= per_radian * ((yy + ridge) * x_phase - xy * y_phase);
    shift[1] -= per_radian * ((xx + ridge) * y_phase - xy * x_phase);
}

void dg_strong_find_shift(const dg_strong *strong, const dg_view *view,
                          const dg_amplitudes *expected, double shift[2])
{
    double complex cross[DG_STRONG_MODES] = {0};
    for (int f = 0; f < strong->frame_count; f++)
        for (int i = 0; i < strong->mode_count; i++)
            cross[i] += view->seen.value[f][i] * conj(expected->value[f][i]);
    for (int axis = 0; axis < 2; axis++) {
        double complex step = 0;
        for (int i = 0; i < strong->mode_count; i += 3)
            step += cross[i + 1 + axis] * conj(cross[i]);
        const bool is_free = (strong->port->space_axes >> axis & 1) && step != 0;
        shift[axis] = is_free ? -carg(step) * strong->port->input->n / (2 * M_PI) : 0;
    }
    for (int pass = 0; strong->port->space_axes && pass < 2; pass++)
        refine_shift(strong, cross, shift);
}

static double fit_gain(const dg_strong *strong, const dg_amplitudes *seen,
                       const dg_amplitudes *expected)
{
    double both = 0, model = 0;
    for (int f = 0; f < strong->frame_count; f++)
        for (int i = 0; i < strong->mode_count; i++) {
            both += creal(seen->value[f][i] * conj(expected->value[f][i]));
            model += dg_power(expected->value[f][i]);
        }
    return model > 0 ? both / model : 0;
}

static double misfit_at(const dg_strong *strong, const dg_amplitudes *seen,
                        const dg_amplitudes *expected, double gain)
{
    double left = 0, data = 0;
    for (int f = 0; f < strong->frame_count; f++)
        for (int i = 0; i < strong->mode_count; i++) {
            left += dg_power(seen->value[f][i] - gain * expected->value[f][i]);
            data += dg_power(seen->value[f][i]);
        }
    return data > 0 && isfinite(left) ? sqrt(left / data) : 1;
}

static void unshift_view(const dg_strong *strong, const dg_view *view, const double shift[2],
                         dg_amplitudes *seen)
{
    for (int i = 0; i < strong->mode_count; i++) {
        const double complex turn = unshift(strong, i, shift);
        for (int f = 0; f < strong->frame_count; f++)
            seen->value[f][i] = view->seen.value[f][i] * turn;
    }
}

double dg_strong_misfit(const dg_strong *strong, const dg_view *view, const dg_amplitudes *expected,
                        const double shift[2], double *gain)
{
    dg_amplitudes seen;
    unshift_view(strong, view, shift, &seen);
    *gain = fit_gain(strong, &seen, expected);
    return misfit_at(strong, &seen, expected, *gain);
}

void dg_strong_space_shift(const dg_strong *strong, const dg_layout *layout, double shift[2])
{
    for (int axis = 0; axis < 2; axis++)
        shift[axis] = strong->port->space_axes >> axis & 1 ? layout->shift[axis] : 0;
}

void dg_strong_fit(const dg_strong *strong, const dg_view *view, const dg_amplitudes *expected,
                   dg_hypothesis *guess)
{
    const int n = strong->port->input->n;
    double found[2];
    dg_strong_find_shift(strong, view, expected, found);
    /* Likely shifts go first, and a later one must do clearly better. */
    const int choices[][2] = {
        {0, 0},
        {guess->layout.shift[0], guess->layout.shift[1]},
        {-view->layout.flip[0], -view->layout.flip[1]},
        {n / 2, n / 2},
        {(int)lround(fmod(found[0], n)), (int)lround(fmod(found[1], n))},
    };
    guess->misfit = INFINITY;
    for (size_t c = 0; c < sizeof choices / sizeof *choices; c++) {
        dg_layout layout = view->layout;
        for (int axis = 0; axis < 2; axis++)
            if (strong->port->space_axes >> axis & 1)
                layout.shift[axis] = dg_wrap(choices[c][axis], n);
        double shift[2], gain;
        dg_strong_space_shift(strong, &layout, shift);
        const double misfit = dg_strong_misfit(strong, view, expected, shift, &gain);
        if (misfit < 0.8 * guess->misfit - 1e-6) {
            guess->layout = layout;
            guess->gain = gain;
            guess->misfit = misfit;
        }
    }
}

typedef struct {
    double complex seen, in_phase, quadrature;
} slipping_mode;

static double complex slipped(const slipping_mode *mode, double slip)
{
    return mode->in_phase * cos(slip) + mode->quadrature * sin(slip);
}

static double slip_error(double slip, void *context)
{
    const slipping_mode *mode = context;
    return dg_power(mode->seen - slipped(mode, slip));
}

static double best_slip(slipping_mode *mode, double limit)
{
    const int steps = 1 + (int)(limit / 0.1);
    double best = 0;
    for (int i = -steps; i <= steps; i++)
        if (slip_error(limit * i / steps, mode) < slip_error(best, mode))
            best = limit * i / steps;
    const double reach = limit / steps;
    return dg_minimise(slip_error, mode, fmax(best - reach, -limit), fmin(best + reach, limit));
}

double dg_strong_slip_phases(const dg_strong *strong, const dg_view *view, dg_hypothesis *guess,
                             bool refit)
{
    dg_amplitudes seen, in_phase, quadrature, expected;
    double shift[2];
    dg_strong_space_shift(strong, &guess->layout, shift);
    unshift_view(strong, view, shift, &seen);
    dg_hypothesis ahead = *guess;
    ahead.motion.extra_phase = M_PI / 2;
    dg_strong_expect(strong, guess, &in_phase);
    dg_strong_expect(strong, &ahead, &quadrature);
    for (int pass = 0; pass < (refit ? 3 : 1); pass++) {
        for (int f = 0; f < strong->frame_count; f++)
            for (int i = 0; i < strong->mode_count; i++) {
                const double phase =
                    dg_port_omega(strong->port, strong->modes[i]) * dg_strong_age(strong, f);
                slipping_mode mode = {seen.value[f][i] / guess->gain, in_phase.value[f][i],
                                      quadrature.value[f][i]};
                const double limit = fmin(FP32_PHASE_SLIP * phase, M_PI);
                expected.value[f][i] = slipped(&mode, best_slip(&mode, limit));
            }
        if (refit)
            guess->gain = fit_gain(strong, &seen, &expected);
    }
    return misfit_at(strong, &seen, &expected, guess->gain);
}
