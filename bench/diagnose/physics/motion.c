/* Each mode's turn between two frames, and the direction of travel. */
#include "core/memory.h"
#include "diagnose/physics/frame_pair.h"
#include "params/params.h"
#include "reference/sea/dispersion.h"

#include <stdlib.h>

enum { MAX_MODES = 3000 };

#define CLEAR 1e3 /* a ring's power over that of the rounding */

static int ring_of(dg_mode mode)
{
    return (int)lround(sqrt(mode.n * mode.n + mode.m * mode.m));
}

/* Whole rings are taken, from the longest waves on: to pick strong modes would bias the turn. */
static void measure_turns(dg_frame_pair *pair, const double complex *before, double seconds)
{
    const dg_survey *survey = pair->survey;
    const int n = survey->input->n;
    const ref_water water = {survey->claim->gravity,
                             survey->claim->surface_tension / OB_WATER_DENSITY,
                             survey->claim->depth};
    const double noise = pow(survey->height_noise / n, 2) / 3;
    double *counts = pair->rings + n;
    memset(pair->rings, 0, 2 * (size_t)n * sizeof *pair->rings);
    int last_ring = n;
    pair->count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < (n + 1) / 2 * n; i++) {
            const dg_mode mode = {dg_signed(i % n, n), i / n};
            const int ring = ring_of(mode);
            const double power = (dg_power(before[i]) + dg_power(survey->height[i])) / 2;
            if (2 * ring >= n || ring > last_ring || (mode.m == 0 && mode.n <= 0))
                continue;
            if (pass == 0) {
                pair->rings[ring] += power;
                counts[ring]++;
            } else if (pair->rings[ring] > 0 && power > 0 && pair->count < MAX_MODES) {
                const double k = dg_survey_dk(survey) * hypot(mode.n, mode.m);
                pair->modes[pair->count++] = (dg_mode_turn){
                    mode,
                    ref_looped_omega(ref_omega(&water, k), survey->claim->loop_period) * seconds,
                    power,
                    power / pair->rings[ring],
                    survey->height[i] * conj(before[i]) / power,
                    noise / pair->rings[ring]};
            }
        }
        double taken = 0;
        const double floor = fmax(CLEAR * noise, 1e-7 * survey->strong.strength[0]);
        for (int ring = 1; pass == 0 && ring < n && taken < MAX_MODES; last_ring = ring++) {
            const double mean = counts[ring] > 0 ? pair->rings[ring] / counts[ring] : 0;
            pair->rings[ring] = mean > floor ? mean : 0;
            taken += mean > floor ? counts[ring] : 0;
        }
    }
}

/* The energy that runs along a mode, less what runs against it; damped where the sine is small. */
static double net_power(const dg_mode_turn *s, double ratio, double damping)
{
    const double sine = sin(ratio * s->phase);
    return -cimag(s->turn) * s->power * sine / (sine * sine + damping);
}

static dg_heading measure_heading(const dg_frame_pair *pair, double ratio)
{
    const double damping = 1e-3 * pow(fmin(1, ratio * dg_largest_phase(pair) / 4), 2);
    double complex flux = 0;
    double total = 0, net = 0, squares = 0, sideways = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++) {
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
static ob_status judge_pairs(dg_frame_pair *pair, ob_error *error)
{
    dg_survey *survey = pair->survey;
    const dg_input *input = survey->input;
    OB_TRY(OB_ALLOCATE(pair->modes, MAX_MODES, error));
    OB_TRY(OB_ALLOCATE(pair->rings, 2 * input->n, error));
    OB_TRY(dg_survey_read_height(survey, 0, error));
    dg_heading heading = {0};
    for (int f = 1; f < input->frame_count && !dg_has_fault(survey->result, OB_FAULT_DISPERSION);
         f++) {
        const int64_t ticks = input->frames[f].ticks - input->frames[f - 1].ticks;
        memcpy(survey->other, survey->height, (size_t)input->n * input->n * sizeof *survey->other);
        OB_TRY(dg_survey_read_height(survey, f, error));
        measure_turns(pair, survey->other, (double)ticks / OB_TICKS_PER_SECOND);
        const double ratio = dg_judge_dispersion(pair);
        if (!isnan(ratio) && !heading.is_clear)
            heading = measure_heading(pair, ratio);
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
    dg_frame_pair pair = {.survey = survey, .octave = DG_ALL_OCTAVES};
    const ob_status status = judge_pairs(&pair, error);
    free(pair.modes);
    free(pair.rings);
    return status;
}
