/* The multiple of the dispersion relation that carries one frame into the next. */
#include "diagnose/physics/frame_pair.h"

enum { MAX_STEPS = 1500 };

#define SIGMAS 4.5
#define SAME_FREQUENCY 0.005 /* relative; it admits g = 9.8 */

static bool is_counted(const dg_frame_pair *pair, const dg_mode_turn *s)
{
    return pair->octave == DG_ALL_OCTAVES || dg_octave(s->mode) == pair->octave;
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

/* Fills in the octaves' ratios. Returns whether all follow the law at `ratio`. */
static bool octaves_agree(dg_frame_pair *pair, double ratio)
{
    bool agree = !is_incoherent(quality_of(pair, ratio));
    for (pair->octave = 0; pair->octave < DG_OCTAVES; pair->octave++) {
        const quality overall = quality_of(pair, ratio);
        if (!(overall.modes >= 16))
            continue;
        const double own =
            fit_ratio(pair, ratio, fmin(ratio / 2 + 0.01, 3 / dg_largest_phase(pair)));
        const quality q = quality_of(pair, own);
        if (!is_incoherent(q) && q.ratio_error < 0.1 * own)
            pair->survey->result->octaves[pair->octave].frequency_ratio = own;
        agree &= !is_incoherent(overall) &&
                 !(fabs(own - ratio) > 2 * SIGMAS * q.ratio_error + 4 * SAME_FREQUENCY * ratio);
    }
    pair->octave = DG_ALL_OCTAVES;
    return agree;
}

double dg_judge_dispersion(dg_frame_pair *pair)
{
    dg_result *result = pair->survey->result;
    const unsigned channel = 1U << pair->survey->height_channel;
    if (pair->count == 0 || dg_largest_phase(pair) == 0) {
        dg_remark(&result->undecidable, dg_format("the motion: no wave stands clear of the "
                                                  "rounding in two frames of different times"));
        return NAN;
    }
    const double near = fit_ratio(pair, 1, 0.05), far = fit_ratio(pair, 2.5, 2.5),
                 wide = fit_ratio(pair, 1, 1);
    const double other = misfit_of(far, pair) < misfit_of(wide, pair) ? far : wide;
    const double ratio = misfit_of(other, pair) < 0.8 * misfit_of(near, pair) ? other : near;
    const quality q = quality_of(pair, ratio);
    if (ratio < 0.01 && dg_largest_phase(pair) > 0.01) {
        dg_report(result, OB_FAULT_DISPERSION, channel, 0, dg_format("the sea does not move"));
        return NAN;
    }
    if (!octaves_agree(pair, ratio)) {
        dg_report(result, OB_FAULT_DISPERSION, channel, NAN,
                  dg_format("no multiple of omega = sqrt(g k tanh(k d)) carries one frame into the "
                            "next; see to --time, --depth and --loop-period"));
        return NAN;
    }
    const double limit = SIGMAS * q.ratio_error + SAME_FREQUENCY;
    if (!(limit < 0.5 * ratio)) {
        dg_remark(&result->undecidable,
                  dg_format("the motion: the frames are too close, or the waves too few"));
        return NAN;
    }
    result->frequency_ratio = ratio;
    if (fabs(ratio - 1) > limit)
        dg_report(result, OB_FAULT_DISPERSION, channel, ratio,
                  dg_format("omega is %.4g times sqrt(g k tanh(k d)), as with g = %.4g or a tile "
                            "of %.4g m",
                            ratio, pair->survey->claim->gravity * ratio * ratio,
                            pair->survey->claim->tile_size / (ratio * ratio)));
    else
        dg_remark(&result->notes,
                  dg_format("omega follows the dispersion relation within %.2g %%", 100 * limit));
    return ratio;
}
