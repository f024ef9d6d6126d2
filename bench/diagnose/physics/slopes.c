/* Normals, and slopes that take the displacement into account. */
#include "core/memory.h"
#include "diagnose/physics/relation.h"

enum { FITTED_SAMPLES = 512, ITERATIONS = 7 };

#define UNRELATED 0.8 /* a misfit that no other stencil or depth would mend */

/* The sign of a normal's part is its own: an engine may flip one axis alone. */
static double value_at(const dg_survey *survey, dg_content content, const dg_relation *relation,
                       int i, double *weight)
{
    const double scale = survey->input->port.scale;
    content.field = relation->field;
    return copysign(1, relation->gain) *
           dg_formula_slope(&survey->gradients, i, content, relation->formula,
                            fabs(relation->gain) * (content.kind == DG_NORMAL ? scale : 1),
                            relation->inner_choppiness * scale, weight);
}

ob_status dg_relation_subtract(dg_survey *survey, dg_content content, const dg_relation *relation,
                               ob_error *error)
{
    const dg_shape shape = survey->grid.shape;
    const bool is_jacobian = relation->field == OB_JACOBIAN;
    const bool is_linear =
        !is_jacobian && content.kind == DG_FIELD && relation->formula == DG_PLAIN;
    const double lambda = relation->gain * survey->input->port.scale;
    OB_TRY(is_linear ? dg_derive(&relation->grid, survey->height, relation->field, survey->work,
                                 survey->expected, error)
                     : dg_derive_gradients(&relation->grid, survey->height,
                                           is_jacobian ? OB_DISP_XX : OB_SLOPE_X, survey->work,
                                           &survey->gradients, error));
    for (int i = 0; i < dg_count(shape); i++) {
        double weight = 1;
        survey->expected[i] =
            is_linear     ? relation->gain * survey->expected[i]
            : is_jacobian ? 1 + lambda * (dg_formula_trace(&survey->gradients, i) +
                                          lambda * dg_formula_determinant(&survey->gradients, i,
                                                                          relation->formula))
                          : value_at(survey, content, relation, i, &weight);
        survey->residual[i] = weight * (survey->samples[i] - survey->expected[i]);
    }
    OB_TRY(dg_analyse(survey->residual, shape, DG_ALONG_BOTH, survey->work, error));
    for (int i = 0; i < dg_count(shape); i++)
        survey->work[i] =
            i == 0 || dg_on_nyquist(dg_mode_at(shape, i), shape) ? 0 : survey->work[i];
    OB_TRY(dg_transform(survey->work, shape, DG_ALONG_BOTH, DG_INVERSE, error));
    for (int i = 0; i < dg_count(shape); i++)
        survey->residual[i] = creal(survey->work[i]);
    return OB_OK;
}

/* Sets the misfit of a few samples, and with `moves` takes a Gauss-Newton step in the logarithms of
 * the gain and the choppiness. */
static void fit_step(const dg_reading *data, bool moves, dg_relation *relation)
{
    const dg_survey *survey = data->survey;
    const int count = dg_count(survey->grid.shape);
    const double nudge = 1e-5, rest = data->content.field == OB_HEIGHT;
    dg_relation nudged[2] = {*relation, *relation};
    nudged[0].gain *= 1 + nudge;
    nudged[1].inner_choppiness *= 1 + nudge;
    double left = 0, size = 0, gg = 0, gc = 0, cc = 0, g_left = 0, c_left = 0;
    for (int i = 0; i < count; i += count / FITTED_SAMPLES | 1) {
        double weight, unused;
        const double value = value_at(survey, data->content, relation, i, &weight);
        const double error = data->skips_nyquist
                                 ? weight * (survey->expected[i] - value) + survey->residual[i]
                                 : weight * (survey->samples[i] - value);
        if (!isfinite(error) || dg_on_border(survey->grid.shape, i))
            continue;
        const double g =
            moves
                ? weight * (value_at(survey, data->content, &nudged[0], i, &unused) - value) / nudge
                : 0;
        const double c =
            moves
                ? weight * (value_at(survey, data->content, &nudged[1], i, &unused) - value) / nudge
                : 0;
        left += error * error;
        size += pow(weight * (survey->samples[i] - rest), 2);
        gg += g * g;
        gc += g * c;
        cc += c * c;
        g_left += g * error;
        c_left += c * error;
    }
    relation->misfit = size > 0 ? sqrt(left / size) : 1;
    cc += 1e-9 * gg;
    if (!(gg * cc - gc * gc > 0))
        return;
    relation->gain *= exp(fmax(-1, fmin(1, (cc * g_left - gc * c_left) / (gg * cc - gc * gc))));
    relation->inner_choppiness *=
        exp(fmax(-0.5, fmin(0.5, (gg * c_left - gc * g_left) / (gg * cc - gc * gc))));
}

/* Sets the axis and the sign by the plain slope that the samples follow best. */
static void orient(const dg_reading *data, dg_relation *relation)
{
    const dg_survey *survey = data->survey;
    double agreement[2] = {0};
    for (int i = 0; i < 2 * dg_count(survey->grid.shape); i++)
        agreement[i % 2] +=
            isfinite(survey->samples[i / 2])
                ? copysign(1, survey->samples[i / 2]) *
                      copysign(1, survey->gradients.planes[OB_SLOPE_X + i % 2][i / 2])
                : 0;
    const bool is_y =
        fabs(agreement[1]) > fabs(agreement[0]) + (data->content.field == OB_SLOPE_Y ? -1 : 1) *
                                                      0.05 * dg_count(survey->grid.shape);
    relation->field = is_y ? OB_SLOPE_Y : OB_SLOPE_X;
    relation->gain = copysign(1, agreement[is_y] * (data->content.kind == DG_NORMAL ? -1 : 1));
}

static dg_relation fit_formulas(const dg_reading *data, dg_relation start)
{
    static const double choppinesses[] = {1, 0.4, 1.8, -1};
    dg_relation best = {.misfit = INFINITY};
    if (start.field != OB_HEIGHT)
        orient(data, &start);
    for (start.formula = data->content.kind == DG_FIELD; start.formula < DG_CROSS_ADDED;
         start.formula++)
        for (int i = 0; i < (start.formula == DG_PLAIN ? 1 : OB_COUNT(choppinesses)); i++) {
            dg_relation trial = start;
            trial.inner_choppiness = choppinesses[i];
            for (int step = 0; step <= ITERATIONS; step++)
                fit_step(data, step < ITERATIONS, &trial);
            if (trial.misfit < (trial.formula == best.formula ? 0.95 : 0.7) * best.misfit)
                best = trial;
            if (best.misfit < 1e-5)
                return best;
        }
    return best;
}

/* Leaves the best one subtracted. `plain` is the channel's relation as a linear field. */
static ob_status find_formula(const dg_reading *data, const dg_relation *plain, dg_relation *found,
                              ob_error *error)
{
    dg_survey *survey = data->survey;
    dg_relation best = {.field = data->content.field, .grid = survey->grid, .gain = 1, .misfit = 1};
    for (int choice = 0; choice < DG_GRID_CHOICES && best.misfit > 1e-4; choice++) {
        dg_relation start = {.field = data->content.field, .gain = 1};
        if (!dg_grid_choice(survey, OB_JACOBIAN, choice, &start.grid) ||
            (plain->holds && start.grid.stencil != plain->grid.stencil))
            continue;
        OB_TRY(dg_derive_gradients(&start.grid, survey->height, OB_SLOPE_X, survey->work,
                                   &survey->gradients, error));
        const dg_relation trial = fit_formulas(data, start);
        best = trial.misfit < (choice ? 0.8 : 1) * best.misfit ? trial : best;
        if (data->content.kind != DG_NORMAL && best.misfit > UNRELATED)
            break;
    }
    *found = best;
    return dg_relation_subtract(survey, data->content, found, error);
}

/* The residual has no Nyquist lines, so those of the gradients enter only through products.
 * Differences of the height are known there too. */
static double inherited_noise(const dg_reading *data, const dg_relation *relation)
{
    const dg_survey *survey = data->survey;
    const double scale = survey->input->port.scale;
    const double gain = fabs(relation->gain) * (data->content.kind == DG_NORMAL ? scale : 1);
    const double tilt =
        hypot(dg_summarise(survey->gradients.planes[OB_SLOPE_X], survey->grid.shape).deviation,
              dg_summarise(survey->gradients.planes[OB_SLOPE_Y], survey->grid.shape).deviation);
    if (relation->grid.stencil != DG_SPECTRAL && relation->formula == DG_PLAIN)
        return gain * dg_gradient_noise(survey, &relation->grid, 0);
    if (data->content.field == OB_HEIGHT)
        return gain * dg_gradient_noise(survey, &relation->grid, 1) * fmin(1, 2 * tilt * gain);
    const double products =
        (data->content.kind == DG_NORMAL ? 2 * pow(tilt * gain, 2) : 0) +
        (relation->formula != DG_PLAIN ? 2 * tilt * fabs(relation->inner_choppiness) * scale : 0);
    return gain * dg_gradient_noise(survey, &relation->grid, fmin(1, products));
}

ob_status dg_relate_formulas(const dg_reading *data, dg_relation *relation, ob_error *error)
{
    dg_survey *survey = data->survey;
    const bool is_normal = data->content.kind == DG_NORMAL;
    dg_relation best;
    dg_reading weighted = *data;
    OB_TRY(find_formula(data, relation, &best, error));
    /* What lies on the Nyquist lines has misled that fit. */
    weighted.skips_nyquist = best.misfit > DG_CONSISTENT && best.misfit < UNRELATED &&
                             survey->nyquist * survey->grid.shape.nx > pow(survey->height_noise, 2);
    if (weighted.skips_nyquist)
        OB_TRY(find_formula(&weighted, relation, &best, error));
    double squares = 0;
    for (int i = 0; data->content.field != OB_HEIGHT && best.formula != DG_PLAIN &&
                    i < dg_count(survey->grid.shape);
         i++) {
        double weight;
        value_at(survey, data->content, &best, i, &weight);
        squares += isfinite(survey->samples[i]) ? pow(weight * survey->samples[i], 2) : 0;
        weighted.summary.deviation = sqrt(squares / (i + 1));
    }
    weighted.noise *= weighted.summary.deviation < data->summary.deviation
                          ? weighted.summary.deviation / data->summary.deviation
                          : 1;
    const double inherited = inherited_noise(data, &best);
    dg_relation_conclude(&weighted, dg_summarise(survey->residual, survey->grid.shape).deviation,
                         weighted.noise + inherited, &best);
    best.offset = best.formula == DG_PLAIN
                      ? dg_survey_offset(&data->summary,
                                         dg_summarise(survey->expected, survey->grid.shape).mean,
                                         data->noise + inherited)
                      : 0;
    if (is_normal ||
        (best.formula != DG_PLAIN && best.misfit < (best.holds ? 0.7 : 0.3) * relation->misfit))
        *relation = best;
    return OB_OK;
}
