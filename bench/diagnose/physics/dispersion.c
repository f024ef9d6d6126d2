/* The law of frequency that carries one frame into the next. */

#include "core/memory.h"
#include "diagnose/physics/frame_pair.h"

enum { MAX_STEPS = 1500 };

#define SIGMAS 4.5
#define SAME_FREQUENCY 0.005 /* relative; it admits g = 9.8 */

static bool is_counted(const dg_frame_pair *pair, const dg_mode_turn *s)
{
    return pair->octave == DG_ALL_OCTAVES || s->octave == pair->octave;
}

static double misfit_of(double ratio, void *context)
{
    const dg_frame_pair *pair = context;
    double sum = 0;
    for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++)
        if (is_counted(pair, s))
            sum += s->weight * pow(creal(s->turn) - cos(ratio * s->phase), 2);
    return sum;
}

double dg_largest_phase(const dg_frame_pair *pair)
{
    double largest = 0;
    for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++)
        largest = fmax(largest, is_counted(pair, s) ? fabs(s->phase) : 0);
    return largest;
}

/* The ratio of omega to the law's that fits best, within `reach` below `centre` and twice above. */
static double fit_ratio(dg_frame_pair *pair, double centre, double reach)
{
    const double step = fmin(0.5 / dg_largest_phase(pair), reach / 8);
    const int steps = (int)fmin(reach / step, MAX_STEPS / 3.0);
    double best = centre, least = misfit_of(centre, pair);
    for (int i = -steps; i <= 2 * steps; i++) {
        const double misfit = misfit_of(centre + i * step, pair);
        if (misfit < least) {
            least = misfit;
            best = centre + i * step;
        }
    }
    return fabs(dg_minimise(misfit_of, pair, best - step, best + step));
}

/* How well a ratio fits, with errors from the scatter between modes. */
typedef struct {
    double ratio_error;
    double coherence, coherence_error; /* 1 if the turns follow the law, 0 if they ignore it */
    double modes;                      /* how many count, in effect */
} quality;

static quality quality_of(const dg_frame_pair *pair, double ratio)
{
    double curvature = 0, pull = 0, bias = 0, model = 0, both = 0, scatter = 0;
    double weights = 0, squares = 0;
    for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++) {
        if (!is_counted(pair, s))
            continue;
        const double expected = cos(ratio * s->phase), slope = s->phase * sin(ratio * s->phase);
        const double left = s->weight * (creal(s->turn) - expected);
        curvature += s->weight * slope * slope;
        pull += pow(left * slope, 2);
        bias += fabs(slope) * s->noise;
        model += s->weight * expected * expected;
        both += s->weight * creal(s->turn) * expected;
        scatter += pow(left * expected, 2);
        weights += s->weight;
        squares += s->weight * s->weight;
    }
    return (quality){(sqrt(pull) + bias) / curvature, both / model, sqrt(scatter) / model,
                     weights * weights / squares};
}

static bool is_incoherent(quality q)
{
    return q.modes >= 16 && fabs(q.coherence - 1) > SIGMAS * q.coherence_error + 0.1;
}

/* Whether all octaves follow the modes' phases at `ratio`. With `records`, also fills in the ratios
 * that are well known, and says if one is far from 1 without proving a fault. */
static bool octaves_agree(dg_frame_pair *pair, double ratio, bool records, bool *is_doubtful)
{
    bool agree = !is_incoherent(quality_of(pair, ratio));
    for (pair->octave = 0; pair->octave < DG_OCTAVES; pair->octave++) {
        const quality overall = quality_of(pair, ratio);
        if (!(overall.modes >= 16))
            continue;
        /* The cosine of a narrow octave's phases has aliases, which must fit clearly better. */
        const double reach = fmin(ratio / 2 + 0.01, 3 / dg_largest_phase(pair));
        const double near = fit_ratio(pair, ratio, reach / 12),
                     wide = fit_ratio(pair, ratio, reach);
        const double own =
            misfit_of(wide, pair) * (1 + 40 / overall.modes) < misfit_of(near, pair) ||
                    fabs(wide - near) < reach / 6
                ? wide
                : near;
        const quality q = quality_of(pair, own);
        const bool is_known = !is_incoherent(q) && q.ratio_error < 0.025 * own;
        if (records && is_known) {
            pair->survey->result->octaves[pair->octave].frequency_ratio = own;
            *is_doubtful |= fabs(own - 1) > 0.05 + 4 * q.ratio_error;
        }
        /* Few modes understate their scatter. */
        const double sigmas = SIGMAS * (q.modes < 100 ? 2 : 1.25);
        agree &= !is_incoherent(overall) &&
                 !(fabs(own - ratio) > sigmas * q.ratio_error + 4 * SAME_FREQUENCY * ratio);
    }
    pair->octave = DG_ALL_OCTAVES;
    return agree;
}

typedef enum { SCALED, CAPILLARY, DEPTH, NO_ROOT, LOWERED, HALF_BIN, LAW_COUNT } law_kind;

typedef struct {
    dg_frame_pair *pair;
    law_kind kind;
    double value, misfit;
} law;

static double omega_by(const law *guess, const dg_mode_turn *s)
{
    const dg_survey *survey = guess->pair->survey;
    ref_water water = ref_water_of(survey->claim->sea);
    dg_grid grid = survey->grid;
    const double k = dg_wavenumber(&grid, s->mode);
    switch (guess->kind) {
    case SCALED:
        return guess->value * s->omega;
    case CAPILLARY:
        return s->omega * sqrt(1 + pow(k / guess->value, 2));
    case DEPTH:
        water.depth = guess->value;
        return ref_omega(&water, k);
    case NO_ROOT:
        return s->omega * s->omega;
    case LOWERED: {
        const double period = survey->claim->sea->loop_period, exact = ref_omega(&water, k);
        return period > 0 ? floor(exact * period / (2 * M_PI)) * 2 * M_PI / period
                          : exact - guess->value;
    }
    default: /* The offset is on the k along which the wave runs. */
        grid.bin_offset =
            guess->value * copysign(1, -cimag(s->turn) * sin(s->omega * guess->pair->seconds));
        return ref_omega(&water, dg_wavenumber(&grid, s->mode));
    }
}

/* Leaves the law's phases in the modes. */
static double law_misfit(double logarithm, void *context)
{
    law *guess = context;
    guess->value = copysign(exp(logarithm), guess->value);
    for (dg_mode_turn *s = guess->pair->modes; s < guess->pair->modes + guess->pair->count; s++)
        s->phase = omega_by(guess, s) * guess->pair->seconds;
    return guess->misfit = misfit_of(1, guess->pair);
}

static law fit_law(dg_frame_pair *pair, law_kind kind, double ratio)
{
    enum { STEPS = 48 };
    const double dk = dg_least_dk(&pair->survey->grid),
                 top = dg_nyquist_wavenumber(&pair->survey->grid);
    const double ranges[LAW_COUNT][2] = {{ratio, ratio}, {dk / 2, 20 * top}, {0.1 / top, 30 / dk},
                                         {1, 1},         {1e-3, 0.5},        {0.5, 0.5}};
    const double low = log(ranges[kind][0]), step = (log(ranges[kind][1]) - low) / STEPS;
    law best = {.misfit = INFINITY}, trial = {pair, kind, 1, 0};
    for (int i = 0; i <= (step > 0 ? STEPS : kind == HALF_BIN); i++) {
        trial.value = kind == HALF_BIN && i ? -1 : 1;
        best = law_misfit(low + i * step, &trial) < best.misfit || i == 0 ? trial : best;
    }
    const double at = log(fabs(best.value));
    law_misfit(step > 0 ? dg_minimise(law_misfit, &best, at - step, at + step) : at, &best);
    return best;
}

static dg_text describe_law(const law *found)
{
    const dg_survey *survey = found->pair->survey;
    const double x = found->value, period = survey->claim->sea->loop_period;
    switch (found->kind) {
    case SCALED:
        return dg_format("omega is %.4g times sqrt(g k tanh(k d)), as with g = %.4g, a tile of "
                         "%.4g m or another --time",
                         x, survey->claim->sea->gravity * x * x, survey->input->tile[0] / (x * x));
    case CAPILLARY:
        return fabs(x - 1) < 0.1
                   ? dg_format("omega is sqrt(1 + k^2) times too high, as when a capillary term "
                               "(k/km)^2 is written k*k/km*km")
                   : dg_format("omega is sqrt(1 + (k/%.3g)^2) times sqrt(g k tanh(k d)), as with "
                               "--surface-tension %.2g",
                               x, survey->claim->sea->gravity * OB_WATER_DENSITY / (x * x));
    case DEPTH:
        return x * dg_least_dk(&survey->grid) > 3
                   ? dg_format("the waves move as in deep water")
                   : dg_format("the waves move as in water %.3g m deep", x);
    case NO_ROOT:
        return dg_format("omega is g k tanh(k d), without the square root");
    case LOWERED:
        return period > 0 ? dg_format("omega is rounded down for the loop, not to the nearest")
                          : dg_format("omega is %.2g rad/s too low, as when it is rounded down for "
                                      "a --loop-period near %.2g s",
                                      x, M_PI / x);
    default:
        return dg_format("omega takes k from the mode numbers %c 1/2", x > 0 ? '+' : '-');
    }
}

/* Water has a capillary term, with km near 370 rad/m, and a loop may round either way. */
static bool is_legitimate(const law *found)
{
    const ob_sea_params *sea = found->pair->survey->claim->sea;
    return (found->kind == CAPILLARY && sea->surface_tension == 0 &&
            fabs(found->value / 370 - 1) < 0.15) ||
           (found->kind == LOWERED && sea->loop_period > 0);
}

/* The share of the variance in the modes whose phases are no longer the claimed ones. */
static double share_off(const dg_frame_pair *pair)
{
    double off = 0, total = 0;
    for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++) {
        off += fabs(s->phase / (s->omega * pair->seconds) - 1) > SAME_FREQUENCY
                   ? s->copies * s->power
                   : 0;
        total += s->copies * s->power;
    }
    return off / total;
}

/* Names every law that the data cannot tell from the best. Returns whether there is one. */
static bool name_law(dg_frame_pair *pair, double ratio)
{
    dg_result *result = pair->survey->result;
    const unsigned channel = 1U << pair->survey->height_channel;
    law laws[LAW_COUNT], *best = NULL;
    for (law_kind kind = 0; kind < LAW_COUNT; kind++) {
        laws[kind] = fit_law(pair, kind, ratio);
        const double left = fit_ratio(pair, 1, 0.02);
        if (!octaves_agree(pair, 1, false, NULL) ||
            fabs(left - 1) > SIGMAS * quality_of(pair, 1).ratio_error + SAME_FREQUENCY)
            laws[kind].misfit = INFINITY;
        else if (!best || laws[kind].misfit < best->misfit)
            best = &laws[kind];
    }
    if (!best) {
        dg_report(
            result, OB_FAULT_DISPERSION, channel, NAN,
            dg_format(
                "neither omega = sqrt(g k tanh(k d)) nor a usual mistake in it carries one frame "
                "into the next; see to --time, --tile-size, --depth and --loop-period"));
        return false;
    }
    law_misfit(log(fabs(best->value)), best);
    const double bar = best->misfit * (1 + 20 / quality_of(pair, 1).modes);
    dg_text list = describe_law(best);
    int others = 0;
    for (const law *other = laws; other < laws + LAW_COUNT; other++) {
        if (other->misfit <= bar && is_legitimate(other)) {
            dg_remark(&result->notes, describe_law(other));
            return true;
        }
        if (other->misfit <= bar && other != best && ++others)
            dg_append(&list, "; or ", describe_law(other).text);
    }
    dg_weigh(dg_report(result,
                       best->kind == HALF_BIN && !others ? OB_FAULT_HALF_BIN : OB_FAULT_DISPERSION,
                       channel, best->kind == SCALED ? ratio : NAN, list),
             share_off(pair));
    return true;
}

/* Beyond the range that is searched lie a tile in centimetres, and mode numbers that stand for k.
 */
static double fit_any_ratio(dg_frame_pair *pair)
{
    const double unscaled = 1 / sqrt(dg_least_dk(&pair->survey->grid));
    const double ranges[][2] = {{2.5, 2.5}, {10, 0.02}, {unscaled, 0.002 * unscaled}};
    double best = fit_ratio(pair, 1, 1);
    for (int i = 0; i < OB_COUNT(ranges); i++) {
        const double trial = fit_ratio(pair, ranges[i][0], ranges[i][1]);
        best = misfit_of(trial, pair) < misfit_of(best, pair) ? trial : best;
    }
    return best;
}

double dg_judge_dispersion(dg_frame_pair *pair)
{
    dg_result *result = pair->survey->result;
    if (pair->count == 0 || dg_largest_phase(pair) == 0) {
        dg_remark(&result->undecidable, dg_format("the motion: no wave stands clear of the "
                                                  "rounding in two frames of different times"));
        return NAN;
    }
    const double near = fit_ratio(pair, 1, 0.05), other = fit_any_ratio(pair);
    /* Short steps have no aliases. In a sea that runs both ways most of the misfit is chance. */
    const double bar = dg_largest_phase(pair) * fmax(other, 1) < M_PI
                           ? 1
                           : fmax(0.8, 1 / (1 + 60 / quality_of(pair, near).modes));
    const double ratio = misfit_of(other, pair) < bar * misfit_of(near, pair) ? other : near;
    if (ratio < 0.01 && dg_largest_phase(pair) > 0.01) {
        dg_report(result, OB_FAULT_DISPERSION, 1U << pair->survey->height_channel, 0,
                  dg_format("the sea does not move"));
        return NAN;
    }
    bool is_doubtful = false;
    const bool agree = octaves_agree(pair, ratio, true, &is_doubtful);
    const double limit = SIGMAS * quality_of(pair, ratio).ratio_error + SAME_FREQUENCY;
    result->frequency_ratio = agree && (limit < 0.15 || fabs(ratio - 1) > limit) ? ratio : NAN;
    is_doubtful |= fabs(ratio - 1) > 0.1 + 0.7 * limit;
    if (!agree || fabs(ratio - 1) > limit)
        return name_law(pair, ratio) ? 1 : NAN;
    result->is_doubtful |= is_doubtful;
    if (is_doubtful || isnan(result->frequency_ratio)) {
        dg_remark(&result->undecidable,
                  dg_format(is_doubtful
                                ? "the motion: omega is measured far from the dispersion relation, "
                                  "yet that proves no fault; give frames further apart"
                                : "the motion: the frames are too close, or the waves too few"));
        return NAN;
    }
    dg_remark(&result->notes,
              dg_format("omega follows the dispersion relation within %.2g %%", 100 * limit));
    return ratio;
}
