/* Each mode's turn between two frames, and the direction of travel. */
#include "core/memory.h"
#include "diagnose/physics/frame_pair.h"
#include "params/params.h"
#include "reference/sea/dispersion.h"

#include <stdlib.h>

enum { OCTAVE_MODES = 2000, MAX_MODES = DG_OCTAVES * OCTAVE_MODES };

#define CLEAR 1e3 /* a ring's power over that of the rounding */

/* Fills `rings`, with 0 for those lost in rounding, and counts the octaves' other modes. */
static void average_rings(dg_frame_pair *pair, const double complex *before, double noise,
                          int in_octave[DG_OCTAVES])
{
    const dg_survey *survey = pair->survey;
    const dg_shape shape = survey->grid.shape;
    const int rings = dg_ring_count(&survey->grid);
    double *counts = pair->rings + rings;
    memset(pair->rings, 0, 2 * (size_t)rings * sizeof *pair->rings);
    for (int i = 0; i < (shape.ny + 1) / 2 * shape.nx; i++) {
        const int ring = dg_ring_of(&survey->grid, dg_mode_at(shape, i));
        if (ring > 0) {
            pair->rings[ring] += (dg_power(before[i]) + dg_power(survey->height[i])) / 2;
            counts[ring]++;
        }
    }
    const double floor = fmax(CLEAR * noise, 1e-9 * survey->strong.strength[0]);
    for (int ring = 1; ring < rings; ring++) {
        pair->rings[ring] =
            pair->rings[ring] > floor * counts[ring] ? pair->rings[ring] / counts[ring] : 0;
        in_octave[dg_octave(ring)] += pair->rings[ring] > 0 ? (int)counts[ring] : 0;
    }
}

/* Modes are taken by their places alone: to pick strong ones would bias the turn. */
static void measure_turns(dg_frame_pair *pair, const double complex *before)
{
    const dg_survey *survey = pair->survey;
    const dg_shape shape = survey->grid.shape;
    const ref_water water = ref_water_of(survey->claim->sea);
    const double noise = pow(survey->height_noise, 2) / dg_count(shape) / 3;
    int in_octave[DG_OCTAVES] = {0}, passed[DG_OCTAVES] = {0};
    average_rings(pair, before, noise, in_octave);
    pair->count = 0;
    for (int i = 0; i < (shape.ny + 1) / 2 * shape.nx; i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        const int ring = dg_ring_of(&survey->grid, mode), octave = dg_octave(ring);
        const int stride = 1 + in_octave[octave] / OCTAVE_MODES;
        const double power = (dg_power(before[i]) + dg_power(survey->height[i])) / 2;
        if (pair->rings[ring] == 0 || passed[octave]++ % stride || !(power > 0))
            continue;
        const double omega = ref_looped_omega(ref_omega(&water, dg_wavenumber(&survey->grid, mode)),
                                              survey->claim->sea->loop_period);
        pair->modes[pair->count++] = (dg_mode_turn){mode,
                                                    octave,
                                                    stride,
                                                    omega,
                                                    omega * pair->seconds,
                                                    power,
                                                    power / pair->rings[ring],
                                                    survey->height[i] * conj(before[i]) / power,
                                                    noise / pair->rings[ring]};
    }
}

/* The shares of a mode's power that stand for |a|^2 - |b|^2 and |a|^2 + |b|^2, where a runs along
 * the mode and b against it. Both are damped where the sine is small. */
typedef struct {
    double net, total;
    double complex along; /* the mode's unit vector */
} travel;

static travel travel_of(const dg_frame_pair *pair, const dg_mode_turn *s, double ratio,
                        double damping)
{
    const double sine = sin(ratio * s->phase), divisor = sine * sine + damping;
    const double complex k = dg_wave_vector(&pair->survey->grid, s->mode);
    return (travel){-cimag(s->turn) * sine / divisor,
                    (1 - creal(s->turn) * cos(ratio * s->phase)) / divisor, k / sqrt(dg_power(k))};
}

/* With `last_octave` the octaves up to that one count alike; with -1 modes count by their power. */
static dg_heading sum_flux(const dg_frame_pair *pair, double ratio, double damping, int last_octave,
                           double *significance)
{
    double complex flux = 0;
    double squares = 0, sideways = 0, total = 0, downwind = 0, either_way = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++) {
            const travel t = travel_of(pair, s, ratio, damping);
            const double complex part = t.net * t.along *
                                        (last_octave < 0            ? s->power * s->copies
                                         : s->octave <= last_octave ? s->weight
                                                                    : 0);
            if (pass == 0) {
                flux += part;
                squares += dg_power(part);
                continue;
            }
            sideways += pow(cimag(part * conj(flux)) / dg_power(flux), 2);
            total += s->copies * s->power * t.total;
            either_way += s->copies * s->power * fabs(t.net);
            downwind += s->copies * s->power *
                        (t.total + t.net * copysign(1, creal(t.along * conj(flux)))) / 2;
        }
    *significance = cabs(flux) / sqrt(squares);
    const bool is_one_sided =
        last_octave < 0 && either_way > 0.98 * total && cabs(flux) > 0.6 * total;
    return (dg_heading){flux, sqrt(sideways) * 180 / M_PI,
                        is_one_sided || *significance > (last_octave < 0 ? 3.5 : 4),
                        fmin(downwind / total, 1)};
}

/* A few long waves may hold most of the variance. The many shorter ones then tell the direction. */
static dg_heading measure_heading(const dg_frame_pair *pair, double ratio, double damping)
{
    double significance, best = 0;
    dg_heading heading = sum_flux(pair, ratio, damping, -1, &significance);
    const bool is_clear = heading.is_clear;
    for (int octave = 2; !is_clear && octave < 7; octave++) {
        const dg_heading trial = sum_flux(pair, ratio, damping, octave, &significance);
        heading = trial.is_clear && significance > best ? trial : heading;
        best = fmax(best, significance);
    }
    return heading;
}

/* Whether the waves run one way as much as the claimed spreading says. */
static void judge_sidedness(const dg_frame_pair *pair, double ratio, double damping)
{
    const dg_survey *survey = pair->survey;
    double net = 0, wanted = 0, squares = 0, total = 0;
    for (const dg_mode_turn *s = pair->modes; s < pair->modes + pair->count; s++) {
        const travel t = travel_of(pair, s, ratio, damping);
        const double complex k =
            dg_survey_true_axes(survey, dg_wave_vector(&survey->grid, s->mode));
        const double with = ref_psi(survey->spectrum, creal(k), cimag(k)),
                     against = ref_psi(survey->spectrum, -creal(k), -cimag(k));
        const double lead = with + against > 0 ? (with - against) / (with + against) : 0;
        net += s->weight * t.net * lead;
        wanted += s->weight * t.total * lead * lead;
        squares += pow(s->weight * t.total * lead, 2);
        total += s->weight * t.total;
    }
    const double share = net / wanted, limit = 0.25 + 5 * sqrt(squares) / wanted;
    const double moved = fabs(share - 1) * sqrt(wanted / total) / 2; /* from one way to the other */
    if (fabs(share - 1) > limit && fabs(share + 1) < limit && share < -0.5)
        dg_report(survey->result, OB_FAULT_TIME_REVERSED, 1U << survey->height_channel, NAN,
                  dg_format("the waves run against the scenario's"))
            ->option = dg_time_sign_option(&survey->input->port);
    else if (fabs(share - 1) > limit && moved > 0.2)
        dg_weigh(
            dg_report(
                survey->result, OB_FAULT_SPECTRUM_SHAPE, 1U << survey->height_channel, NAN,
                dg_format("the lead of the downwind waves over the upwind ones is %.2g times the "
                          "scenario's; the cause may be another spreading, a two-sided spectrum, "
                          "or both terms of H turning the same way",
                          share)),
            moved);
}

/* Each pair is judged alone: all see the same waves, so pooling would hide the scatter. */
static ob_status judge_pairs(dg_frame_pair *pair, ob_error *error)
{
    dg_survey *survey = pair->survey;
    const dg_input *input = survey->input;
    OB_TRY(OB_ALLOCATE(pair->modes, MAX_MODES, error));
    OB_TRY(OB_ALLOCATE(pair->rings, 2 * dg_ring_count(&survey->grid), error));
    OB_TRY(dg_survey_read_height(survey, 0, error));
    dg_heading heading = {.downwind_share = NAN};
    double ratio = NAN, damping = 0;
    /* Either gives a mode more than one frequency or phase. */
    const bool is_blurred = survey->is_mixed || dg_has_fault(survey->result, OB_FAULT_MIRROR_INDEX);
    if (is_blurred)
        dg_remark(&survey->result->undecidable,
                  dg_format("the waves' speed and direction, until H is mended"));
    for (int f = 1; f < input->frame_count && !is_blurred &&
                    !dg_has_fault(survey->result, OB_FAULT_DISPERSION);
         f++) {
        pair->seconds = dg_frame_seconds(input, f) - dg_frame_seconds(input, f - 1);
        memcpy(survey->other, survey->height, dg_count(survey->grid.shape) * sizeof *survey->other);
        OB_TRY(dg_survey_read_height(survey, f, error));
        measure_turns(pair, survey->other);
        ratio = survey->stage == OB_PORT_H0 ? 1 : dg_judge_dispersion(pair);
        damping = 1e-3 * pow(fmin(1, ratio * dg_largest_phase(pair) / 4), 2);
        if (!isnan(ratio) && !heading.is_clear)
            heading = measure_heading(pair, ratio, damping);
    }
    const int findings = survey->result->finding_count;
    if (!survey->is_mixed)
        dg_survey_direction(survey, &heading);
    survey->is_turned = survey->result->finding_count > findings;
    if (survey->spectrum && survey->claim->has_spreading && survey->claim->has_direction &&
        !survey->is_turned && !isnan(ratio) && !dg_survey_is_asymmetric(survey))
        judge_sidedness(pair, ratio, damping);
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
