/* The multiple of the dispersion relation that carries one frame into the next. */
#include "diagnose/physics/sightings.h"

enum { MAX_STEPS = 1500 };

#define SIGMAS 4.5
#define SAME_FREQUENCY 0.005 /* relative; it admits g = 9.8 */

static bool is_counted(const dg_sightings *seen, const dg_sighting *s)
{
    return seen->octave == DG_ALL_OCTAVES || dg_octave(s->mode) == seen->octave;
}

static double misfit_of(double ratio, void *context)
{
    const dg_sightings *seen = context;
    double sum = 0;
    for (const dg_sighting *s = seen->modes; s < seen->modes + seen->count; s++)
        if (is_counted(seen, s))
            sum += s->weight * pow(creal(s->turn) - cos(ratio * s->phase), 2);
    return sum;
}

double dg_largest_phase(const dg_sightings *seen)
{
    double largest = 0;
    for (const dg_sighting *s = seen->modes; s < seen->modes + seen->count; s++)
        largest = fmax(largest, is_counted(seen, s) ? fabs(s->phase) : 0);
    return largest;
}

/* The ratio of omega to the law's that fits best, within `reach` below `centre` and twice above. */
static double fit_ratio(dg_sightings *seen, double centre, double reach)
{
    const double step = fmin(0.5 / dg_largest_phase(seen), reach / 8);
    const int steps = (int)fmin(reach / step, MAX_STEPS / 3.0);
    double best = centre, least = misfit_of(centre, seen);
    for (int i = -steps; i <= 2 * steps; i++) {
        const double misfit = misfit_of(centre + i * step, seen);
        if (misfit < least) {
            least = misfit;
            best = centre + i * step;
        }
    }
    return fabs(dg_minimise(misfit_of, seen, best - step, best + step));
}

/* How well a ratio fits, with errors from the scatter between modes. */
typedef struct {
    double ratio_error;
    double coherence, coherence_error; /* 1 if the turns follow the law, 0 if they ignore it */
    double modes;                      /* how many count, in effect */
} quality;

static quality quality_of(const dg_sightings *seen, double ratio)
{
    double curvature = 0, pull = 0, bias = 0, model = 0, both = 0, scatter = 0;
    double weights = 0, squares = 0;
    for (const dg_sighting *s = seen->modes; s < seen->modes + seen->count; s++) {
        if (!is_counted(seen, s))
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
static bool octaves_agree(dg_sightings *seen, double ratio)
{
    bool agree = !is_incoherent(quality_of(seen, ratio));
    for (seen->octave = 0; seen->octave < DG_OCTAVES; seen->octave++) {
        const quality overall = quality_of(seen, ratio);
        if (!(overall.modes >= 16))
            continue;
        const double own =
            fit_ratio(seen, ratio, fmin(ratio / 2 + 0.01, 3 / dg_largest_phase(seen)));
        const quality q = quality_of(seen, own);
        if (!is_incoherent(q) && q.ratio_error < 0.1 * own)
            seen->survey->result->octaves[seen->octave].frequency_ratio = own;
        agree &= !is_incoherent(overall) &&
                 !(fabs(own - ratio) > 2 * SIGMAS * q.ratio_error + 4 * SAME_FREQUENCY * ratio);
    }
    seen->octave = DG_ALL_OCTAVES;
    return agree;
}

double dg_judge_dispersion(dg_sightings *seen)
{
    dg_result *result = seen->survey->result;
    const unsigned channel = 1U << seen->survey->anchor;
    if (seen->count == 0 || dg_largest_phase(seen) == 0) {
        dg_remark(&result->undecidable, dg_format("the motion: no wave stands clear of the "
                                                  "rounding in two frames of different times"));
        return NAN;
    }
    const double near = fit_ratio(seen, 1, 0.05), far = fit_ratio(seen, 2.5, 2.5),
                 wide = fit_ratio(seen, 1, 1);
    const double other = misfit_of(far, seen) < misfit_of(wide, seen) ? far : wide;
    const double ratio = misfit_of(other, seen) < 0.8 * misfit_of(near, seen) ? other : near;
    const quality q = quality_of(seen, ratio);
    if (ratio < 0.01 && dg_largest_phase(seen) > 0.01) {
        dg_report(result, OB_FAULT_DISPERSION, channel, 0, dg_format("the sea does not move"));
        return NAN;
    }
    if (!octaves_agree(seen, ratio)) {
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
                            ratio, seen->survey->claim->gravity * ratio * ratio,
                            seen->survey->claim->tile_size / (ratio * ratio)));
    else
        dg_remark(&result->notes,
                  dg_format("omega follows the dispersion relation within %.2g %%", 100 * limit));
    return ratio;
}
