/* Which field a channel is, and at what gain, given the height. */
#include "diagnose/physics/relation.h"
#include "core/memory.h"

/* Relative rms. Wide for fp32, as it has to cover a tile size that is given to a few digits. */
#define CONSISTENT 1e-3

/* Many ports leave coth(kd) out of the displacement, so deep water is the second choice. */
bool dg_grid_choice(const dg_survey *survey, ob_field field, int choice, dg_grid *grid)
{
    const bool as_deep = choice >= DG_STENCIL_COUNT;
    *grid = (dg_grid){survey->input->n, dg_survey_dk(survey),
                      as_deep ? INFINITY : survey->claim->depth, choice % DG_STENCIL_COUNT};
    return (grid->stencil == DG_SPECTRAL || dg_is_derivative(field)) &&
           (!as_deep || (dg_is_choppy(field) && isfinite(survey->claim->depth)));
}

static bool is_in(dg_mode mode, int quadrants)
{
    return quadrants == 0 || quadrants * mode.n * mode.m > 0;
}

/* Sets the gain, and returns the misfit, of the modes whose kx ky has the sign `quadrants`, or of
 * all for 0. */
static double fit_strong(const dg_survey *survey, int quadrants, dg_relation *relation)
{
    const int n = survey->input->n;
    double both = 0, model = 0, data = 0;
    for (int i = 0; i < survey->strong.count; i++) {
        const dg_mode mode = survey->strong.modes[i];
        if (!is_in(mode, quadrants))
            continue;
        const int at = mode.m * n + dg_wrap(mode.n, n);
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
    relation->tolerance = size > 0 ? CONSISTENT + noise / size : INFINITY;
    relation->holds = relation->misfit <= relation->tolerance;
    relation->is_hidden = size <= data->noise;
    relation->offset =
        dg_survey_offset(&data->summary, ob_fields[relation->field].rest_value, data->noise);
}

/* On the Nyquist lines a derivative has no agreed phase, but it has a greatest size. */
static double nyquist_excess(const dg_survey *survey, const dg_relation *relation)
{
    const int n = survey->input->n;
    double sum = 0;
    for (int i = 0; n % 2 == 0 && i < 2 * n; i++) {
        const int x = i < n ? i : n / 2, y = i < n ? n / 2 : i - n;
        const double complex factor =
            relation->gain * dg_factor(&relation->grid, relation->field,
                                       (dg_mode){dg_signed(x, n), dg_signed(y, n)});
        sum += pow(
            fmax(0, cabs(survey->other[y * n + x]) - cabs(factor * survey->height[y * n + x])), 2);
    }
    return sqrt(sum);
}

/* The rms figures off the Nyquist lines. */
static void sum_misfit(const dg_reading *data, const dg_relation *relation, int quadrants,
                       double *misfit, double *noise)
{
    const dg_survey *survey = data->survey;
    const int n = survey->input->n;
    double left = 0, factors = 0;
#pragma omp parallel for reduction(+ : left, factors) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < (n + 1) / 2; y++)
        for (int x = y ? 0 : 1; x < n; x++) {
            const dg_mode mode = {dg_signed(x, n), y};
            if (dg_on_nyquist(mode, n) || !is_in(mode, quadrants))
                continue;
            const double complex factor =
                relation->gain * dg_factor(&relation->grid, relation->field, mode);
            const double copies = y ? 2 : 1;
            left +=
                copies * dg_power(survey->other[y * n + x] - factor * survey->height[y * n + x]);
            factors += copies * dg_power(factor);
        }
    *misfit = sqrt(left);
    *noise = data->noise + survey->height_noise * sqrt(factors) / n;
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
        if (fits && left <= CONSISTENT * data->summary.deviation + noise) {
            relation->sound_quadrants = quadrants;
            relation->gain = part.gain;
        }
    }
}

/* The height's rounding is amplified at short waves, and could excuse anything there. The strong
 * modes stand clear of it. */
static bool fits_strong(const dg_reading *data, double misfit)
{
    const dg_survey *survey = data->survey;
    double power = 0;
    for (int i = 0; i < survey->strong.count; i++)
        power += survey->strong.strength[i];
    return misfit <=
           CONSISTENT + data->noise / data->summary.deviation + survey->height_noise / sqrt(power);
}

static void relate_linear(const dg_reading *data, ob_field named, dg_relation *relation)
{
    for (int turn = -1; turn < OB_LINEAR_FIELD_COUNT && !relation->holds; turn++)
        for (int choice = 0; choice < DG_GRID_CHOICES && !relation->holds; choice++) {
            dg_relation trial = {.field = turn < 0 ? named : (ob_field)turn};
            if (trial.field == OB_JACOBIAN || turn == (int)named ||
                !dg_grid_choice(data->survey, trial.field, choice, &trial.grid))
                continue;
            const bool is_first = turn < 0 && choice == 0;
            const bool is_likely = fits_strong(data, fit_strong(data->survey, 0, &trial));
            if (!is_likely && !is_first)
                continue;
            confirm_linear(data, &trial);
            trial.holds &= is_likely || trial.is_hidden;
            if (trial.holds || is_first)
                *relation = trial;
        }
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

ob_status dg_survey_relate(dg_survey *survey, int channel, int frame, dg_relation *relation,
                           ob_error *error)
{
    const ob_field named = survey->input->channels[channel].content.field;
    dg_reading data = {.survey = survey};
    OB_TRY(dg_survey_read(survey, channel, frame, survey->other, &data.noise, error));
    data.summary = dg_summarise(survey->samples, survey->input->n);
    *relation = (dg_relation){.field = named};
    if (named == OB_JACOBIAN)
        OB_TRY(dg_relate_jacobian(&data, relation, error));
    relate_linear(&data, named, relation);
    if (named != OB_JACOBIAN && fabs(data.summary.mean - 1) < 0.1)
        OB_TRY(dg_relate_jacobian(&data, relation, error));
    if (!relation->holds && named != OB_JACOBIAN)
        find_sound_quadrants(&data, relation);
    relation->shortfall = find_shortfall(&data, relation);
    return OB_OK;
}
