/* The choppiness at which a channel is the Jacobian of the height. */
#include "diagnose/physics/relation.h"

#define UNRELATED 0.9 /* a misfit that no other stencil or depth would mend */

/* Least squares of y = lambda t + lambda^2 d, from the sums of their products. */
typedef struct {
    double yy, yt, yd, tt, td, dd;
    double mean_d; /* which is taken off d */
} moments;

static moments moments_of(const dg_reading *data, dg_formula formula)
{
    const dg_survey *survey = data->survey;
    const int count = dg_count(survey->grid.shape);
    double mean = 0;
    for (int i = 0; formula != DG_PLAIN && i < count; i++)
        mean += dg_formula_determinant(&survey->gradients, i, formula) / count;
    moments sum = {.mean_d = mean};
    for (int i = 0; i < count; i++) {
        const double y = survey->samples[i] - data->summary.mean;
        const double t = dg_formula_trace(&survey->gradients, i),
                     d = dg_formula_determinant(&survey->gradients, i, formula) - mean;
        if (isfinite(y))
            sum = (moments){sum.yy + y * y,
                            sum.yt + y * t,
                            sum.yd + y * d,
                            sum.tt + t * t,
                            sum.td + t * d,
                            sum.dd + d * d,
                            mean};
    }
    return sum;
}

static double jacobian_error(double lambda, void *context)
{
    const moments *m = context;
    return m->yy + lambda * (-2 * m->yt +
                             lambda * (m->tt - 2 * m->yd + lambda * (2 * m->td + lambda * m->dd)));
}

/* Returns the mean that the formula adds to a right Jacobian, relative to the channel. */
static double fit_formula(const dg_reading *data, dg_relation *trial)
{
    const dg_survey *survey = data->survey;
    const int count = dg_count(survey->grid.shape);
    moments sums = moments_of(data, trial->formula);
    const double first = sums.tt > 0 ? sums.yt / sums.tt : 0, reach = fabs(first) / 2;
    const double lambda = dg_minimise(jacobian_error, &sums, first - reach, first + reach);
    const double inherited = fabs(lambda) * (1 + 2 * fabs(lambda) * sqrt(sums.tt / count)) *
                             dg_gradient_noise(survey, &trial->grid, 1);
    dg_relation_conclude(data, sqrt(fmax(0, jacobian_error(lambda, &sums)) / count),
                         data->noise + inherited, trial);
    trial->offset =
        dg_survey_offset(&data->summary, 1 + lambda * lambda * sums.mean_d, data->noise);
    trial->gain = lambda / survey->input->port.scale;
    return lambda * lambda * sums.mean_d / data->summary.deviation;
}

/* A wrong cross term can hide within the tolerance. It has a variance of twice its mean squared,
 * and is named if the misfit falls by about that much, or if the mean is its mean. */
static void try_cross_terms(const dg_reading *data, dg_relation *relation)
{
    const double plain = relation->misfit;
    for (dg_formula formula = DG_CROSS_ADDED; plain > 1e-5 && formula < DG_FORMULA_COUNT;
         formula++) {
        dg_relation trial = *relation;
        trial.formula = formula;
        const double mean = fit_formula(data, &trial), variance = 2 * mean * mean,
                     fall = plain * plain - pow(trial.misfit, 2);
        const bool has_shape =
            fall > 0.4 * variance && fall < 3 * variance &&
            fall > (0.05 + 60.0 / dg_count(data->survey->grid.shape)) * pow(trial.misfit, 2);
        const bool has_mean = fabs(relation->offset / data->summary.deviation / mean - 1) < 0.25;
        if (trial.misfit < relation->misfit && (has_shape || has_mean) &&
            (trial.holds || trial.misfit < plain / 2)) {
            *relation = trial;
            relation->cross_error = sqrt(1.5 * variance);
        }
    }
}

ob_status dg_relate_jacobian(const dg_reading *data, dg_relation *relation, ob_error *error)
{
    dg_survey *survey = data->survey;
    for (int choice = 0; choice < DG_GRID_CHOICES && !dg_is_settled(relation); choice++) {
        dg_relation trial = {.field = OB_JACOBIAN};
        if (!dg_grid_choice(survey, OB_JACOBIAN, choice, &trial.grid))
            continue;
        OB_TRY(dg_derive_gradients(&trial.grid, survey->height, OB_DISP_XX, survey->work,
                                   &survey->gradients, error));
        fit_formula(data, &trial);
        try_cross_terms(data, &trial);
        if ((trial.holds && !relation->holds) ||
            (relation->field == OB_JACOBIAN &&
             (choice == 0 || trial.misfit < relation->misfit / 2)))
            *relation = trial;
        if (trial.misfit > UNRELATED)
            break;
    }
    return OB_OK;
}
