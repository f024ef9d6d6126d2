/* What pairs of frames say of the dispersion relation and of the direction of travel.
 *
 * With H = a exp(-i omega t) + b exp(+i omega t), the product H(t + dt) conj H(t) has the
 * imaginary part -(|a|^2 - |b|^2) sin(omega dt) exactly. Its real part is the mean power times
 * cos(omega dt), exactly for a one-sided sea, and otherwise on average. */
#include "core/memory.h"
#include "diagnose/physics/survey.h"
#include "model/params.h"
#include "reference/sea/dispersion.h"

#include <stdlib.h>

enum { MAX_MODES = 3000, MAX_STEPS = 1500, ALL_OCTAVES = -1 };

#define SIGMAS 4.5
#define SAME_FREQUENCY 0.005 /* relative; it admits g = 9.8 */
#define CLEAR 1e3            /* a ring's power over that of the rounding */

typedef struct {
    dg_mode mode;
    double phase;        /* omega dt */
    double power;        /* the mean of the two frames */
    double weight;       /* the power over its ring's, so that short waves count too */
    double complex turn; /* the product over the power */
    double noise;        /* the share of the power that may be rounding */
} sighting;

typedef struct {
    dg_survey *survey;
    int count;
    sighting *sightings;
    double *rings; /* the mean power at each whole radius */
    int octave;    /* that the fits are confined to */
} record;

static int ring_of(dg_mode mode)
{
    return (int)lround(sqrt(mode.n * mode.n + mode.m * mode.m));
}

/* Whole rings are taken, from the longest waves on: to pick strong modes would bias the turn. */
static void sight_pair(record *r, const double complex *before, double seconds)
{
    const dg_survey *survey = r->survey;
    const int n = survey->input->n;
    const ref_water water = {survey->claim->gravity, 0, survey->claim->depth};
    const double noise = pow(survey->height_noise / n, 2) / 3;
    double *counts = r->rings + n;
    memset(r->rings, 0, 2 * (size_t)n * sizeof *r->rings);
    int last_ring = n;
    r->count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < (n + 1) / 2 * n; i++) {
            const dg_mode mode = {dg_signed(i % n, n), i / n};
            const int ring = ring_of(mode);
            const double power = (dg_power(before[i]) + dg_power(survey->height[i])) / 2;
            if (2 * ring >= n || ring > last_ring || (mode.m == 0 && mode.n <= 0))
                continue;
            if (pass == 0) {
                r->rings[ring] += power;
                counts[ring]++;
            } else if (r->rings[ring] > 0 && power > 0 && r->count < MAX_MODES) {
                const double k = dg_survey_dk(survey) * hypot(mode.n, mode.m);
                r->sightings[r->count++] = (sighting){mode,
                                                      ref_omega(&water, k) * seconds,
                                                      power,
                                                      power / r->rings[ring],
                                                      survey->height[i] * conj(before[i]) / power,
                                                      noise / r->rings[ring]};
            }
        }
        double taken = 0;
        const double floor = fmax(CLEAR * noise, 1e-7 * survey->strong.strength[0]);
        for (int ring = 1; pass == 0 && ring < n && taken < MAX_MODES; last_ring = ring++) {
            const double mean = counts[ring] > 0 ? r->rings[ring] / counts[ring] : 0;
            r->rings[ring] = mean > floor ? mean : 0;
            taken += mean > floor ? counts[ring] : 0;
        }
    }
}

static bool is_counted(const record *r, const sighting *s)
{
    return r->octave == ALL_OCTAVES || dg_octave(s->mode) == r->octave;
}

static double misfit_of(double ratio, void *context)
{
    const record *r = context;
    double sum = 0;
    for (const sighting *s = r->sightings; s < r->sightings + r->count; s++)
        if (is_counted(r, s))
            sum += s->weight * pow(creal(s->turn) - cos(ratio * s->phase), 2);
    return sum;
}

static double largest_phase(const record *r)
{
    double largest = 0;
    for (const sighting *s = r->sightings; s < r->sightings + r->count; s++)
        largest = fmax(largest, is_counted(r, s) ? fabs(s->phase) : 0);
    return largest;
}

/* The ratio of omega to the law's that fits best, within `reach` below `centre` and twice above. */
static double fit_ratio(record *r, double centre, double reach)
{
    const double step = fmin(0.5 / largest_phase(r), reach / 8);
    const int steps = (int)fmin(reach / step, MAX_STEPS / 3.0);
    double best = centre, least = misfit_of(centre, r);
    for (int i = -steps; i <= 2 * steps; i++) {
        const double misfit = misfit_of(centre + i * step, r);
        if (misfit < least) {
            least = misfit;
            best = centre + i * step;
        }
    }
    return fabs(dg_minimise(misfit_of, r, best - step, best + step));
}

/* How well a ratio fits, with errors from the scatter between modes. */
typedef struct {
    double ratio_error;
    double coherence, coherence_error; /* 1 if the turns follow the law, 0 if they ignore it */
    double modes;                      /* how many count, in effect */
} quality;

static quality quality_of(const record *r, double ratio)
{
    double curvature = 0, pull = 0, bias = 0, model = 0, both = 0, scatter = 0;
    double weights = 0, squares = 0;
    for (const sighting *s = r->sightings; s < r->sightings + r->count; s++) {
        if (!is_counted(r, s))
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
static bool octaves_agree(record *r, double ratio)
{
    bool agree = !is_incoherent(quality_of(r, ratio));
    for (r->octave = 0; r->octave < DG_OCTAVES; r->octave++) {
        const quality overall = quality_of(r, ratio);
        if (!(overall.modes >= 16))
            continue;
        const double own = fit_ratio(r, ratio, fmin(ratio / 2 + 0.01, 3 / largest_phase(r)));
        const quality q = quality_of(r, own);
        if (!is_incoherent(q) && q.ratio_error < 0.1 * own)
            r->survey->result->octaves[r->octave].frequency_ratio = own;
        agree &= !is_incoherent(overall) &&
                 !(fabs(own - ratio) > 2 * SIGMAS * q.ratio_error + 4 * SAME_FREQUENCY * ratio);
    }
    r->octave = ALL_OCTAVES;
    return agree;
}

/* Returns the ratio at which the waves move, or NAN if there is none. */
static double judge_dispersion(record *r)
{
    dg_result *result = r->survey->result;
    const unsigned channel = 1U << r->survey->anchor;
    if (r->count == 0 || largest_phase(r) == 0) {
        dg_remark(&result->undecidable, dg_format("the motion: no wave stands clear of the "
                                                  "rounding in two frames of different times"));
        return NAN;
    }
    const double near = fit_ratio(r, 1, 0.05), far = fit_ratio(r, 2.5, 2.5),
                 wide = fit_ratio(r, 1, 1);
    const double other = misfit_of(far, r) < misfit_of(wide, r) ? far : wide;
    const double ratio = misfit_of(other, r) < 0.8 * misfit_of(near, r) ? other : near;
    const quality q = quality_of(r, ratio);
    if (ratio < 0.01 && largest_phase(r) > 0.01) {
        dg_report(result, OB_FAULT_DISPERSION, channel, 0, dg_format("the sea does not move"));
        return NAN;
    }
    if (!octaves_agree(r, ratio)) {
        dg_report(result, OB_FAULT_DISPERSION, channel, NAN,
                  dg_format("no multiple of omega = sqrt(g k tanh(k d)) carries one frame into the "
                            "next; see to --time and --depth"));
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
                            ratio, r->survey->claim->gravity * ratio * ratio,
                            r->survey->claim->tile_size / (ratio * ratio)));
    else
        dg_remark(&result->notes,
                  dg_format("omega follows the dispersion relation within %.2g %%", 100 * limit));
    return ratio;
}

/* The energy that runs along a mode, less what runs against it; damped where the sine is small. */
static double net_power(const sighting *s, double ratio, double damping)
{
    const double sine = sin(ratio * s->phase);
    return -cimag(s->turn) * s->power * sine / (sine * sine + damping);
}

static dg_heading measure_heading(const record *r, double ratio)
{
    const double damping = 1e-3 * pow(fmin(1, ratio * largest_phase(r) / 4), 2);
    double complex flux = 0;
    double total = 0, net = 0, squares = 0, sideways = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const sighting *s = r->sightings; s < r->sightings + r->count; s++) {
            const double complex part = net_power(s, ratio, damping) * (s->mode.n + I * s->mode.m) /
                                        hypot(s->mode.n, s->mode.m);
            if (pass == 1) {
                sideways += pow(cimag(part * conj(flux)) / dg_power(flux), 2);
                continue;
            }
            flux += part;
            total += s->power;
            net += cabs(part);
            squares += dg_power(part);
        }
    const bool is_one_sided = net > 0.9 * total && cabs(flux) > 0.6 * total;
    const bool is_significant = cabs(flux) > 3.5 * sqrt(squares);
    return (dg_heading){flux, sqrt(sideways) * 180 / M_PI, is_one_sided || is_significant};
}

/* Each pair is judged alone: all see the same waves, so pooling would hide the scatter. */
static ob_status judge_pairs(record *r, ob_error *error)
{
    dg_survey *survey = r->survey;
    const dg_input *input = survey->input;
    OB_TRY(OB_ALLOCATE(r->sightings, MAX_MODES, error));
    OB_TRY(OB_ALLOCATE(r->rings, 2 * input->n, error));
    OB_TRY(dg_survey_read_height(survey, 0, error));
    dg_heading heading = {0};
    for (int f = 1; f < input->frame_count && !dg_has_fault(survey->result, OB_FAULT_DISPERSION);
         f++) {
        const int64_t ticks = input->frames[f].ticks - input->frames[f - 1].ticks;
        memcpy(survey->other, survey->height, (size_t)input->n * input->n * sizeof *survey->other);
        OB_TRY(dg_survey_read_height(survey, f, error));
        sight_pair(r, survey->other, (double)ticks / OB_TICKS_PER_SECOND);
        const double ratio = judge_dispersion(r);
        if (!isnan(ratio) && !heading.is_clear)
            heading = measure_heading(r, ratio);
    }
    dg_survey_direction(survey, &heading);
    return OB_OK;
}

ob_status dg_survey_motion(dg_survey *survey, ob_error *error)
{
    if (survey->input->frame_count == 1)
        dg_remark(&survey->result->undecidable,
                  dg_format("time-reversed and dispersion do not show in one frame; add another, "
                            "about a second later"));
    record r = {.survey = survey, .octave = ALL_OCTAVES};
    const ob_status status = judge_pairs(&r, error);
    free(r.sightings);
    free(r.rings);
    return status;
}
