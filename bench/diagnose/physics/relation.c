/* Which field a channel is, and at what gain, given the height. */
#include "diagnose/physics/relation.h"
#include "core/memory.h"

#define NEARLY 0.03 /* a misfit of the strong modes that noise may cause */

/* Many ports leave coth(kd) out of the displacement, so deep water is the second choice. */
bool dg_grid_choice(const dg_survey *survey, ob_field field, int choice, dg_grid *grid)
{
    const bool as_deep = choice >= DG_STENCIL_COUNT;
    const bool is_deep = survey->input->port.no_coth || isinf(survey->grid.depth);
    *grid = survey->grid;
    grid->depth = as_deep || is_deep ? INFINITY : grid->depth;
    grid->stencil = choice % DG_STENCIL_COUNT;
    return (grid->stencil == DG_SPECTRAL || dg_is_derivative(field)) &&
           (!as_deep || (dg_is_choppy(field) && !is_deep));
}

static bool is_in(dg_mode mode, int quadrants)
{
    return quadrants == 0 || quadrants * mode.n * mode.m > 0;
}

/* Sets the gain, and returns the misfit, of the modes whose kx ky has the sign `quadrants`, or of
 * all for 0. */
static double fit_strong(const dg_survey *survey, int quadrants, dg_relation *relation)
{
    double both = 0, model = 0, data = 0;
    for (int i = 0; i < survey->strong.count; i++) {
        const dg_mode mode = survey->strong.modes[i];
        if (!is_in(mode, quadrants))
            continue;
        const int at = dg_index_of(survey->grid.shape, mode);
        const double complex expected =
            dg_factor(&relation->grid, relation->field, mode) * survey->height[at];
        both += creal(survey->other[at] * conj(expected));
        model += dg_power(expected);
        data += dg_power(survey->other[at]);
    }
    relation->gain = model > 0 ? both / model : 0;
    return both != 0 ? sqrt(fmax(0, 1 - both / model * (both / data))) : 1;
}

void dg_relation_conclude(const dg_reading *data, double left, double noise, dg_relation *relation)
{
    const double size = data->summary.deviation;
    relation->misfit = size > 0 ? left / size : 0;
    relation->tolerance = size > 0 ? DG_CONSISTENT + noise / size : INFINITY;
    relation->holds = relation->misfit <= relation->tolerance;
    relation->is_hidden = size <= data->noise;
    if (relation->field == OB_JACOBIAN || relation->formula != DG_PLAIN ||
        data->content.kind == DG_NORMAL)
        relation->is_hidden |=
            relation->holds && relation->tolerance > 0.5 && relation->misfit > 0.1;
    relation->offset =
        dg_survey_offset(&data->summary, ob_fields[relation->field].rest_value, data->noise);
}

/* On a Nyquist line a derivative has no agreed phase, but it has a greatest size. Where H is not
 * Hermitian there, that holds only for the line as a whole, and to within chance. */
static double nyquist_excess(const dg_survey *survey, const dg_relation *relation)
{
    const dg_shape shape = survey->grid.shape;
    double sum = 0;
    for (int axis = 0; axis < 2; axis++) {
        double excess = 0, held = 0, due = 0, squares = 0;
        for (int i = 0; (axis ? shape.ny : shape.nx) % 2 == 0 && i < (axis ? shape.nx : shape.ny);
             i++) {
            const int at = axis ? shape.ny / 2 * shape.nx + i : i * shape.nx + shape.nx / 2;
            const double most =
                cabs(relation->gain *
                     dg_factor(&relation->grid, relation->field, dg_mode_at(shape, at)) *
                     survey->height[at]);
            excess += pow(fmax(0, cabs(survey->other[at]) - most), 2);
            held += dg_power(survey->other[at]);
            due += most * most;
            squares += pow(most, 4);
        }
        sum += held > due * exp(fmin(5.5 * sqrt(squares) / due, 2.5)) ? excess : 0;
    }
    return sqrt(sum);
}

double dg_gradient_noise(const dg_survey *survey, const dg_grid *grid, double nyquist_weight)
{
    const bool is_skipped = survey->gradients.skips_nyquist && grid->stencil == DG_SPECTRAL;
    const double nyquist = is_skipped ? 2 * survey->beside_nyquist : survey->nyquist;
    const double k_edge = fmax(grid->dk[0] * grid->shape.nx, grid->dk[1] * grid->shape.ny) / 2;
    return k_edge / tanh(k_edge * survey->grid.depth) *
           (survey->height_noise +
            (grid->stencil == DG_SPECTRAL ? 2 : 1) * nyquist_weight * sqrt(nyquist));
}

/* The rms figures off the Nyquist lines. */
static void sum_misfit(const dg_reading *data, const dg_relation *relation, int quadrants,
                       double *misfit, double *noise)
{
    const dg_survey *survey = data->survey;
    const dg_shape shape = survey->grid.shape;
    double left = 0, factors = 0;
#pragma omp parallel for reduction(+ : left, factors) num_threads(ob_host_cores()) if (shape.nx > DG_SMALL_N)
    for (int i = 0; i < (shape.ny + 1) / 2 * shape.nx; i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        if (!dg_is_free(mode, shape) || !is_in(mode, quadrants))
            continue;
        const double complex factor =
            relation->gain * dg_factor(&relation->grid, relation->field, mode);
        left += 2 * dg_power(survey->other[i] - factor * survey->height[i]);
        factors += 2 * dg_power(factor);
    }
    *misfit = sqrt(left);
    *noise = data->noise + survey->height_noise * sqrt(factors / dg_count(shape));
}

static void confirm_linear(const dg_reading *data, dg_relation *relation)
{
    double left, noise;
    sum_misfit(data, relation, 0, &left, &noise);
    dg_relation_conclude(data, left, noise, relation);
    const double leak = nyquist_excess(data->survey, relation) / data->summary.deviation;
    relation->leak = leak > relation->tolerance ? leak : 0;
}

/* A port that gets the k of its negative modes wrong is still right in one pair of quadrants. */
static void find_sound_quadrants(const dg_reading *data, dg_relation *relation)
{
    for (int quadrants = -1; quadrants <= 1; quadrants += 2) {
        dg_relation part = *relation;
        double left, noise;
        const bool fits = fit_strong(data->survey, quadrants, &part) < relation->misfit / 4;
        sum_misfit(data, &part, quadrants, &left, &noise);
        if (fits && left <= DG_CONSISTENT * data->summary.deviation + noise) {
            relation->sound_quadrants = quadrants;
            relation->gain = part.gain;
        }
    }
}

/* A filtered read at a texel's corner moves a map by half a sample. It also smooths it, so only the
 * part that is out of phase can tell. */
static void find_half_shift(const dg_survey *survey, dg_relation *relation)
{
    const dg_shape shape = survey->grid.shape;
    double left[9] = {0};
    for (int i = 0; i < dg_count(shape); i += dg_count(shape) / 4096 | 1) {
        const dg_mode mode = dg_mode_at(shape, i);
        const double complex expected =
            dg_factor(&survey->grid, relation->field, mode) * survey->height[i];
        for (int s = 0; s < 9 && dg_is_free(mode, shape) && expected != 0; s++) {
            const int x = s % 3 - 1, y = s / 3 - 1;
            const double angle =
                M_PI * ((double)x * mode.n / shape.nx + (double)y * mode.m / shape.ny);
            left[s] += pow(cimag(survey->other[i] * conj(expected) * dg_turn(angle)), 2) /
                       dg_power(expected);
        }
    }
    int best = 4;
    for (int s = 0; s < 9; s++)
        best = left[s] < fmin(left[best], left[4] / 2) ? s : best;
    relation->half_shift[0] = best % 3 - 1;
    relation->half_shift[1] = best / 3 - 1;
}

/* The height's rounding is amplified at short waves, and could excuse anything there. The strong
 * modes stand clear of it. */
static bool fits_strong(const dg_reading *data, double misfit)
{
    const dg_survey *survey = data->survey;
    double power = 0;
    for (int i = 0; i < survey->strong.count; i++)
        power += survey->strong.strength[i];
    return misfit <= DG_CONSISTENT + data->noise / data->summary.deviation +
                         survey->height_noise / sqrt(power);
}

static void relate_linear(const dg_reading *data, ob_field named, dg_relation *relation)
{
    for (int turn = -1; turn < OB_LINEAR_FIELD_COUNT && !relation->holds; turn++)
        for (int choice = 0; choice < DG_GRID_CHOICES && !dg_is_settled(relation); choice++) {
            dg_relation trial = {.field = turn < 0 ? named : (ob_field)turn};
            if (trial.field == OB_JACOBIAN || turn == (int)named ||
                !dg_grid_choice(data->survey, trial.field, choice, &trial.grid))
                continue;
            const bool is_first = turn < 0 && choice == 0;
            const double misfit = fit_strong(data->survey, 0, &trial);
            const bool is_likely = fits_strong(data, misfit);
            if (!is_likely && !is_first && misfit > NEARLY)
                continue;
            confirm_linear(data, &trial);
            trial.holds &= is_likely || trial.is_hidden;
            if ((trial.holds && !relation->holds) || is_first ||
                trial.misfit < relation->misfit / 2)
                *relation = trial;
        }
}

/* Differences that do not wrap round the tile are right but in its outermost samples. */
static ob_status try_interior(const dg_reading *data, dg_relation *relation, ob_error *error)
{
    dg_survey *survey = data->survey;
    const dg_shape shape = survey->grid.shape;
    for (int i = 0; i < dg_count(shape); i++)
        survey->residual[i] = dg_on_border(shape, i) ? NAN : survey->samples[i];
    const double size = dg_summarise(survey->residual, shape).deviation;
    for (int choice = DG_CENTRAL; choice < DG_STENCIL_COUNT && !relation->is_wrong_at_border;
         choice++) {
        dg_grid grid;
        double gains[2], left = 0;
        dg_grid_choice(survey, relation->field, choice, &grid);
        OB_TRY(dg_derive(&grid, survey->height, relation->field, survey->work, survey->expected,
                         error));
        dg_regress(survey->residual, survey->expected, NULL, shape, gains);
        for (int i = 0; i < dg_count(shape); i++)
            left += isfinite(survey->residual[i])
                        ? pow(survey->residual[i] - gains[0] * survey->expected[i], 2)
                        : 0;
        relation->is_wrong_at_border =
            sqrt(left / dg_count(shape)) < fmin(relation->tolerance, relation->misfit / 4) * size;
        relation->grid = relation->is_wrong_at_border ? grid : relation->grid;
        relation->gain = relation->is_wrong_at_border ? gains[0] : relation->gain;
    }
    return OB_OK;
}

static double find_shortfall(const dg_reading *data, const dg_relation *relation)
{
    const dg_survey *survey = data->survey;
    double power = 0, largest = 0;
    for (int i = 0; i < survey->strong.count; i++) {
        const double factor =
            cabs(dg_factor(&relation->grid, relation->field, survey->strong.modes[i]));
        power += 2 * factor * factor * survey->strong.strength[i];
        largest = fmax(largest, factor);
    }
    return (sqrt(power) - largest * survey->height_noise) / (data->summary.deviation + data->noise);
}

static ob_status relate_field(const dg_reading *data, dg_relation *relation, ob_error *error)
{
    const ob_field named = data->content.field;
    if (named == OB_JACOBIAN)
        OB_TRY(dg_relate_jacobian(data, relation, error));
    relate_linear(data, named, relation);
    if (named != OB_JACOBIAN && fabs(data->summary.mean - 1) < 0.1)
        OB_TRY(dg_relate_jacobian(data, relation, error));
    if (!relation->holds && dg_is_derivative(named) && named != OB_JACOBIAN &&
        relation->misfit < 0.9)
        OB_TRY(try_interior(data, relation, error));
    const bool is_plain =
        relation->holds &&
        relation->misfit < fmin(0.6 * relation->tolerance, dg_rounding_misfit(relation)) &&
        fabs(fabs(relation->gain) - 1) < 0.01;
    if (dg_is_slope(data->content) && !is_plain && !relation->is_hidden &&
        !relation->is_wrong_at_border)
        OB_TRY(dg_relate_formulas(data, relation, error));
    if (!relation->holds && named != OB_JACOBIAN && relation->formula == DG_PLAIN)
        find_sound_quadrants(data, relation);
    relation->shortfall = find_shortfall(data, relation);
    return OB_OK;
}

ob_status dg_survey_relate(dg_survey *survey, int channel, int frame, dg_relation *relation,
                           ob_error *error)
{
    dg_reading data = {.survey = survey, .content = survey->input->channels[channel].content};
    const ob_field named = data.content.field;
    OB_TRY(dg_survey_read(survey, channel, frame, survey->other, &data.noise, error));
    data.summary = dg_summarise(survey->samples, survey->grid.shape);
    *relation = (dg_relation){.field = named};
    OB_TRY(data.content.kind == DG_NORMAL ? dg_relate_formulas(&data, relation, error)
                                          : relate_field(&data, relation, error));
    if (!relation->holds && !relation->is_wrong_at_border && named != OB_HEIGHT)
        find_half_shift(survey, relation);
    return OB_OK;
}
/* So few samples add little to the rms. */
static bool stands_out_at_border(const double *residual, dg_shape shape)
{
    double squares[2] = {0}, counts[2] = {0};
    for (int i = 0; i < dg_count(shape); i++) {
        squares[dg_on_border(shape, i)] += residual[i] * residual[i];
        counts[dg_on_border(shape, i)]++;
    }
    return squares[1] / counts[1] > 25 * squares[0] / counts[0];
}

ob_status dg_survey_study(dg_survey *survey, int channel, int frame, dg_relation *relation,
                          ob_error *error)
{
    const dg_input *input = survey->input;
    const dg_content content = input->channels[channel].content;
    const dg_channel_planes *planes = &survey->result->planes[channel];
    const bool is_drawn = planes->expected && frame == input->frame_count - 1;

    const bool is_rounding = relation->misfit < dg_rounding_misfit(relation);
    const bool may_hide_border = relation->holds && !relation->is_hidden &&
                                 relation->grid.stencil != DG_SPECTRAL &&
                                 relation->misfit > DG_CONSISTENT;
    if ((is_rounding || relation->is_hidden) && !is_drawn && !may_hide_border)
        return OB_OK;
    OB_TRY(dg_relation_subtract(survey, content, relation, error));
    if (may_hide_border && stands_out_at_border(survey->residual, survey->grid.shape)) {
        relation->holds = false;
        relation->is_wrong_at_border = true;
    }
    if (!is_rounding && !relation->is_hidden)
        OB_TRY(dg_study_remainder(
            survey->residual, survey->expected, survey->grid.shape, DG_ALONG_BOTH,
            (double complex *const[]){survey->other, survey->work}, &relation->remainder, error));
    relation->is_wrong_at_border |= relation->remainder.is_at_border;
    if (!is_drawn)
        return OB_OK;
    const double scale =
        content.kind == DG_FIELD && content.field != OB_JACOBIAN ? input->port.scale : 1;
    for (int i = 0; i < dg_count(survey->grid.shape); i++)
        planes->remainder[i] = scale * survey->residual[i];
    dg_relation right = *relation;
    right.field = content.field;
    right.gain = dg_is_choppy(right.field) ? fabs(relation->gain) : 1;
    right.formula = right.formula >= DG_CROSS_ADDED ? DG_PLAIN : right.formula;
    OB_TRY(dg_relation_subtract(survey, content, &right, error));
    for (int i = 0; i < dg_count(survey->grid.shape); i++)
        planes->expected[i] = scale * survey->expected[i];
    return OB_OK;
}
