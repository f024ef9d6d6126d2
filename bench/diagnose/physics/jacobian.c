/* The choppiness at which a channel is the Jacobian of the height. */
#include "diagnose/physics/relation.h"

#define UNRELATED 0.9 /* a misfit that no other stencil or depth would mend */

/* Least squares of y = lambda t + lambda^2 d, from the sums of their products. */
typedef struct {
    double yy, yt, yd, tt, td, dd;
} moments;

static moments moments_of(const dg_reading *data)
{
    const dg_survey *survey = data->survey;
    const int count = survey->input->n * survey->input->n;
    moments sum = {0};
    for (int i = 0; i < count; i++) {
        const double y = survey->samples[i] - data->summary.mean;
        const double t = survey->trace[i], d = survey->determinant[i];
        if (isfinite(y))
            sum = (moments){sum.yy + y * y, sum.yt + y * t, sum.yd + y * d,
                            sum.tt + t * t, sum.td + t * d, sum.dd + d * d};
    }
    return sum;
}

static double jacobian_error(double lambda, void *context)
{
    const moments *m = context;
    return m->yy + lambda * (-2 * m->yt +
                             lambda * (m->tt - 2 * m->yd + lambda * (2 * m->td + lambda * m->dd)));
}

/* What the Jacobian may inherit from the height's rounding and from its Nyquist lines. */
static double inherited_noise(const dg_survey *survey, double lambda, double trace_rms)
{
    const int n = survey->input->n;
    double nyquist = 0;
    for (int i = 0; n % 2 == 0 && i < n; i++)
        nyquist +=
            dg_power(survey->height[n / 2 * n + i]) + dg_power(survey->height[i * n + n / 2]);
    const double k_edge = dg_survey_dk(survey) * n / 2;
    return fabs(lambda) * (1 + 2 * fabs(lambda) * trace_rms) * k_edge /
           tanh(k_edge * survey->claim->depth) * (survey->height_noise + 2 * sqrt(nyquist));
}

ob_status dg_relate_jacobian(const dg_reading *data, dg_relation *relation, ob_error *error)
{
    dg_survey *survey = data->survey;
    const int n = survey->input->n;
    for (int choice = 0; choice < DG_GRID_CHOICES && !relation->holds; choice++) {
        dg_relation trial = {.field = OB_JACOBIAN};
        if (!dg_grid_choice(survey, OB_JACOBIAN, choice, &trial.grid))
            continue;
        OB_TRY(dg_derive_jacobian(&trial.grid, survey->height, survey->work, survey->trace,
                                  survey->determinant, error));
        moments sums = moments_of(data);
        const double first = sums.tt > 0 ? sums.yt / sums.tt : 0, reach = fabs(first) / 2;
        trial.gain = dg_minimise(jacobian_error, &sums, first - reach, first + reach);
        dg_relation_conclude(data, sqrt(fmax(0, jacobian_error(trial.gain, &sums))) / n,
                             data->noise + inherited_noise(survey, trial.gain, sqrt(sums.tt) / n),
                             &trial);
        trial.is_hidden |= trial.holds && trial.tolerance > 0.5;
        trial.gain /= survey->input->port.scale;
        if (trial.holds || (choice == 0 && relation->field == OB_JACOBIAN))
            *relation = trial;
        if (trial.misfit > UNRELATED)
            break;
    }
    return OB_OK;
}
