/* Which field a channel is, and at what gain, given the height. */
#include "core/memory.h"
#include "diagnose/physics/survey.h"

/* Relative rms. Wide for fp32, as it has to cover a tile size that is given to a few digits. */
#define CONSISTENT 1e-3

enum { GRID_CHOICES = 2 * DG_STENCIL_COUNT };

typedef struct {
    dg_survey *survey;
    dg_summary summary;
    double noise;
} channel_data;

/* Many ports leave coth(kd) out of the displacement, so deep water is the second choice. */
static bool grid_choice(const dg_survey *survey, ob_field field, int choice, dg_grid *grid)
{
    const bool as_deep = choice >= DG_STENCIL_COUNT;
    *grid = (dg_grid){survey->input->n, dg_survey_dk(survey),
                      as_deep ? INFINITY : survey->claim->depth, choice % DG_STENCIL_COUNT};
    return (grid->stencil == DG_SPECTRAL || dg_is_derivative(field)) &&
           (!as_deep || (dg_is_choppy(field) && isfinite(survey->claim->depth)));
}

/* Sets the gain, and returns the misfit. */
static double fit_strong(const dg_survey *survey, dg_relation *relation)
{
    const int n = survey->input->n;
    double both = 0, model = 0, data = 0;
    for (int i = 0; i < survey->strong.count; i++) {
        const dg_mode mode = survey->strong.modes[i];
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

static void conclude(const channel_data *data, double left, double noise, dg_relation *relation)
{
    const double size = data->summary.deviation;
    relation->misfit = size > 0 ? left / size : 0;
    relation->tolerance = size > 0 ? CONSISTENT + noise / size : INFINITY;
    relation->holds = relation->misfit <= relation->tolerance;
    relation->is_blind = size <= data->noise;
    relation->offset =
        dg_survey_offset(&data->summary, ob_fields[relation->field].rest_value, data->noise);
}

/* On the Nyquist lines a derivative has no agreed sign, so they are left out. */
static void confirm_linear(const channel_data *data, dg_relation *relation)
{
    const dg_survey *survey = data->survey;
    const int n = survey->input->n;
    double left = 0, factors = 0;
#pragma omp parallel for reduction(+ : left, factors) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < (n + 1) / 2; y++)
        for (int x = y ? 0 : 1; x < n; x++) {
            const dg_mode mode = {dg_signed(x, n), y};
            if (dg_on_nyquist(mode, n))
                continue;
            const double complex factor =
                relation->gain * dg_factor(&relation->grid, relation->field, mode);
            const double copies = y ? 2 : 1;
            left +=
                copies * dg_power(survey->other[y * n + x] - factor * survey->height[y * n + x]);
            factors += copies * dg_power(factor);
        }
    conclude(data, sqrt(left), data->noise + survey->height_noise * sqrt(factors) / n, relation);
}

/* The height's rounding is amplified at short waves, and could excuse anything there. The strong
 * modes stand clear of it. */
static bool fits_strong(const channel_data *data, double misfit)
{
    const dg_survey *survey = data->survey;
    double power = 0;
    for (int i = 0; i < survey->strong.count; i++)
        power += survey->strong.strength[i];
    return misfit <=
           CONSISTENT + data->noise / data->summary.deviation + survey->height_noise / sqrt(power);
}

static void relate_linear(const channel_data *data, ob_field named, dg_relation *relation)
{
    for (int turn = -1; turn < OB_LINEAR_FIELD_COUNT && !relation->holds; turn++)
        for (int choice = 0; choice < GRID_CHOICES && !relation->holds; choice++) {
            dg_relation trial = {.field = turn < 0 ? named : (ob_field)turn};
            if (trial.field == OB_JACOBIAN || turn == (int)named ||
                !grid_choice(data->survey, trial.field, choice, &trial.grid))
                continue;
            const bool is_first = turn < 0 && choice == 0;
            const bool is_likely = fits_strong(data, fit_strong(data->survey, &trial));
            if (!is_likely && !is_first)
                continue;
            confirm_linear(data, &trial);
            trial.holds &= is_likely || trial.is_blind;
            if (trial.holds || is_first)
                *relation = trial;
        }
}

/* Least squares of y = lambda t + lambda^2 d, from the sums of their products. */
typedef struct {
    double yy, yt, yd, tt, td, dd;
} moments;

static moments moments_of(const channel_data *data)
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

static ob_status relate_jacobian(const channel_data *data, dg_relation *relation, ob_error *error)
{
    dg_survey *survey = data->survey;
    const int n = survey->input->n;
    for (int choice = 0; choice < GRID_CHOICES && !relation->holds; choice++) {
        dg_relation trial = {.field = OB_JACOBIAN};
        if (!grid_choice(survey, OB_JACOBIAN, choice, &trial.grid))
            continue;
        OB_TRY(dg_derive_jacobian(&trial.grid, survey->height, survey->work, survey->trace,
                                  survey->determinant, error));
        moments sums = moments_of(data);
        const double first = sums.tt > 0 ? sums.yt / sums.tt : 0, reach = fabs(first) / 2;
        trial.gain = dg_minimise(jacobian_error, &sums, first - reach, first + reach);
        conclude(data, sqrt(fmax(0, jacobian_error(trial.gain, &sums))) / n,
                 data->noise + inherited_noise(survey, trial.gain, sqrt(sums.tt) / n), &trial);
        trial.is_blind |= trial.holds && trial.tolerance > 0.5;
        trial.gain /= survey->input->port.scale;
        if (trial.holds || (choice == 0 && relation->field == OB_JACOBIAN))
            *relation = trial;
    }
    return OB_OK;
}

ob_status dg_survey_relate(dg_survey *survey, int channel, int frame, dg_relation *relation,
                           ob_error *error)
{
    const ob_field named = survey->input->channels[channel].content.field;
    channel_data data = {.survey = survey};
    OB_TRY(dg_survey_read(survey, channel, frame, survey->other, &data.noise, error));
    data.summary = dg_summarise(survey->samples, survey->input->n);
    *relation = (dg_relation){.field = named};
    if (named == OB_JACOBIAN)
        OB_TRY(relate_jacobian(&data, relation, error));
    relate_linear(&data, named, relation);
    if (named != OB_JACOBIAN && fabs(data.summary.mean - 1) < 0.1)
        OB_TRY(relate_jacobian(&data, relation, error));
    return OB_OK;
}
