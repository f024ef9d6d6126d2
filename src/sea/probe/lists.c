#include "sea/probe/lists.h"

#include "core/complex.h"
#include "core/memory.h"
#include "sea/dispersion.h"

#include <math.h>
#include <stdlib.h>

/* Half of the sixth decimal of a frequency, and a little more. */
#define WRITTEN_ROUNDING 6e-7

/* The share of itself by which a frequency may have been moved to suit single precision. */
#define SINGLE_ROUNDING 2.5e-7

/* Fewer could be harmonics by chance, and gain nothing by it. */
enum { LEAST_PERIODIC_WAVES = 16 };

ob_status ob_components_listed(const ob_sea_params *params, const ob_listed_wave *waves,
                               size_t count, ob_components *list, ob_error *error)
{
    OB_TRY(ob_components_allocate(count, list, error));
    for (size_t i = 0; i < count; i++) {
        const double k = ob_wavenumber(params, waves[i].omega);
        list->items[i] = (ob_component){.kx = k * cos(waves[i].heading),
                                        .ky = k * sin(waves[i].heading),
                                        .amplitude = waves[i].amplitude,
                                        .phase = waves[i].phase,
                                        .steepness = params->choppiness / ob_tanh_kd(params, k),
                                        .omega = waves[i].omega,
                                        .cascade = OB_NO_CASCADE};
        list->expected[i] = pow(waves[i].amplitude, 2) / 2;
    }
    return OB_OK;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The least gap is a first guess, which each higher frequency then sharpens. */
static double common_step(const double *omegas, size_t count)
{
    double step = omegas[0], products = 0, squares = 0;
    for (size_t i = 1; i < count; i++)
        if (omegas[i] - omegas[i - 1] > 10 * WRITTEN_ROUNDING)
            step = fmin(step, omegas[i] - omegas[i - 1]);
    for (size_t i = 1; i < count; i++) {
        const double steps = round((omegas[i] - omegas[0]) / step);
        step = steps > 0 ? (omegas[i] - omegas[0]) / steps : step;
    }
    for (size_t i = 0; i < count; i++) {
        const double harmonic = round(omegas[i] / step);
        products += harmonic * omegas[i];
        squares += harmonic * harmonic;
    }
    return products / squares;
}

/* How far the worst frequency lies from a harmonic, over what rounding explains. */
static double misfit(const double *omegas, size_t count, double period)
{
    const double step = 2 * M_PI / period, written = fmin(WRITTEN_ROUNDING, 1e-3 * step);
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        /* Without the bounds in steps, any list would fit a step that is fine enough. */
        const double moved = fmin(SINGLE_ROUNDING * omegas[i], 0.01 * step);
        worst = fmax(worst, fabs(remainder(omegas[i], step)) / (written + moved));
    }
    return worst;
}

ob_status ob_listed_period(const ob_listed_wave *waves, size_t count, double *period,
                           ob_error *error)
{
    *period = 0;
    if (count < LEAST_PERIODIC_WAVES)
        return OB_OK;
    double *omegas = NULL;
    OB_TRY(OB_ALLOCATE(omegas, count, error));
    for (size_t i = 0; i < count; i++)
        omegas[i] = waves[i].omega;
    qsort(omegas, count, sizeof *omegas, ascending);
    const double fitted = 2 * M_PI / common_step(omegas, count);
    const double least = misfit(omegas, count, fitted);
    *period = least <= 1 ? fitted : 0;
    /* A round period must fit about as well, or it would move frequencies that were exact. */
    for (int parts = 1000; parts >= 1; parts /= 10) {
        const double round_one = round(fitted * parts) / parts;
        if (round_one > 0 && misfit(omegas, count, round_one) <= fmin(1, 3 * least + 1e-6))
            *period = round_one;
    }
    free(omegas);
    return OB_OK;
}

ob_status ob_listed_snap(ob_listed_wave *waves, size_t count, double period, ob_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const double turns = waves[i].omega * period / (2 * M_PI);
        if (fabs(turns - round(turns)) > 1e-3 + SINGLE_ROUNDING * turns || turns < 0.5)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--record-length: wave %zu, of %.8g rad/s, makes %.4f turns in %g s, so "
                           "the sea does not repeat then; give the list's own period, or none",
                           i + 1, waves[i].omega, turns, period);
        waves[i].omega = 2 * M_PI * round(turns) / period;
    }
    return OB_OK;
}

/* Newton's method from the wavenumber in still water, or 0 if the wave is blocked. The frequency is
 * concave in k, so the steps never pass the least root from below. */
static double wavenumber_on_current(const ob_sea_params *params, double omega, double following,
                                    double k)
{
    for (int i = 0; i < 200; i++) {
        const double sigma = ob_omega(params, k);
        const double slope = ob_group_ratio(params, k) * sigma / k + following;
        if (!(slope > 0))
            return 0;
        const double step = (omega - sigma - k * following) / slope;
        k += step;
        if (fabs(step) < 1e-12 * k)
            break;
    }
    return k;
}

double ob_components_on_current(const ob_sea_params *params, const ob_design_params *design,
                                ob_components *list)
{
    double all = 0, blocked = 0;
    for (size_t i = 0; i < list->count; i++) {
        ob_component *wave = &list->items[i];
        const double still = hypot(wave->kx, wave->ky);
        const double following =
            (wave->kx * design->current_x + wave->ky * design->current_y) / still;
        const double k = wavenumber_on_current(params, wave->omega, following, still);
        all += list->expected[i];
        if (k > 0) {
            wave->kx *= k / still;
            wave->ky *= k / still;
        } else {
            blocked += list->expected[i];
            wave->amplitude = list->expected[i] = 0;
        }
    }
    return blocked > 0 ? blocked / all : 0;
}

static double travel(const ob_component *wave, const ob_focus *focus)
{
    return wave->kx * focus->x + wave->ky * focus->y - wave->omega * focus->time;
}

/* What the random sea has at the focus, if it stays. */
static double complex at_focus(const ob_component *wave, const ob_focus *focus)
{
    const double phase = travel(wave, focus) + wave->phase;
    return focus->is_constrained ? wave->amplitude * CMPLX(cos(phase), sin(phase)) : 0;
}

void ob_components_focus(const ob_focus *focus, ob_components *list)
{
    double m0 = 0, m2 = 0, height = 0, rate = 0;
    for (size_t i = 0; i < list->count; i++) {
        const ob_component *wave = &list->items[i];
        m0 += list->expected[i];
        m2 += list->expected[i] * wave->omega * wave->omega;
        height += creal(at_focus(wave, focus));
        rate += wave->omega * cimag(at_focus(wave, focus));
    }
    for (size_t i = 0; i < list->count; i++) {
        ob_component *wave = &list->items[i];
        const double complex added =
            CMPLX((focus->crest - height) / m0, rate == 0 ? 0 : -rate * wave->omega / m2);
        const double complex c = at_focus(wave, focus) + list->expected[i] * added;
        wave->amplitude = cabs(c);
        wave->phase = remainder(carg(c) - travel(wave, focus), 2 * M_PI);
    }
}
