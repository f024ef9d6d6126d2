/* What one frame of the height says: Hs, the spectrum, the mean and the Nyquist lines. */
#include "diagnose/physics/survey.h"

#define SIGMAS 4.0
#define HS_SLACK 0.03 /* for the part of a spectrum that a tile does not hold */

typedef struct {
    double variance, squares; /* the sums over the modes of power, and of power squared */
    double short_waves, long_waves;
    double octaves[DG_OCTAVES];
    double peak_weight, peak_moment;
} spectrum;

static spectrum spectrum_of(const dg_survey *survey)
{
    const dg_shape shape = survey->grid.shape;
    spectrum s = {0};
    for (int i = 0; i < dg_count(shape); i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        const double power = dg_power(survey->height[i]), radius = dg_radius(&survey->grid, mode);
        const double per_sample =
            sqrt(pow((double)mode.n / shape.nx, 2) + pow((double)mode.m / shape.ny, 2));
        s.variance += power;
        s.squares += power * power;
        s.short_waves += per_sample > 0.5 ? power : 0;
        s.long_waves += per_sample < 0.25 ? power : 0;
        s.octaves[dg_octave(radius)] += power;
        /* Weights of power squared find the peak with less scatter than its one best mode. */
        s.peak_weight += power * power * radius;
        s.peak_moment += power * power * radius * radius;
    }
    return s;
}

void dg_judge_hs(const dg_claim *claim, const dg_input *input, unsigned channels, dg_result *result)
{
    const double claimed = claim->hs, ratio = result->hs / claimed;
    if (claim->has_spectrum)
        return;
    if (isnan(claimed)) {
        dg_remark(&result->undecidable, dg_format("whether Hs is right; give --hs"));
        return;
    }
    const double limit = SIGMAS * result->hs_scatter + HS_SLACK;
    if (fabs(log(ratio)) <= limit) {
        dg_remark(&result->notes, dg_format("Hs is %.3g times --hs, within the %.0f %% that chance "
                                            "allows this tile",
                                            ratio, 100 * limit));
        if (limit > log(M_SQRT2))
            dg_remark(&result->undecidable,
                      dg_format("a gain of sqrt 2: the tile holds too few strong waves"));
        return;
    }
    const dg_known_gain known = dg_nearest_gain(ratio, input->n);
    const bool is_known = fabs(log(ratio / known.value)) <= limit && limit < log(M_SQRT2);
    dg_weigh(dg_report(
                 result, OB_FAULT_GAIN, channels, ratio,
                 is_known ? dg_format("Hs is %.3g times --hs, which suits a gain of %s, as when %s",
                                      ratio, known.name, known.cause)
                          : dg_format("Hs is %.3g times --hs, and chance allows %.0f %%", ratio,
                                      100 * limit)),
             pow(ratio - 1, 2))
        ->option = dg_format("--scale %.6g", (is_known ? known.value : ratio) * input->port.scale);
}

static void judge_short_waves(const dg_survey *survey, const spectrum *s)
{
    dg_result *result = survey->result;
    const double short_share = s->short_waves / s->variance;
    const double noise = 2 * survey->height_noise * sqrt(2.0 / survey->input->n);
    /* White noise has 21 % beyond the Nyquist circle and 20 % within half of it. A resolved sea has
     * under 2 % of the first, and one whose peak is beyond the grid has little of the second. */
    const bool is_rough = s->short_waves - survey->nyquist > 0.14 * s->variance;
    if (is_rough && s->long_waves > 0.1 * s->variance)
        dg_report(result, OB_FAULT_UNEXPLAINED, 1U << survey->height_channel, short_share,
                  dg_format("%.0f %% of the variance is in waves under two samples long: this is "
                            "noise, not a sea",
                            100 * short_share));
    else if (is_rough)
        dg_remark(&result->notes, dg_format("the grid is too coarse for this sea's peak"));
    else if (short_share > 0.002 &&
             s->short_waves - survey->nyquist > 0.11 * (s->variance - s->long_waves) &&
             s->short_waves > pow(survey->height_noise, 2))
        dg_remark(
            &result->notes,
            dg_format(
                "the spectrum is level at the shortest waves, as if the height carried noise"));
    /* Towards a peak beyond the grid, each line stands far above the one before. */
    const bool rises = survey->beside_nyquist > 0.7 * (s->variance - survey->nyquist) &&
                       survey->beside_nyquist > 1e-6 * survey->nyquist;
    if (!rises &&
        sqrt(survey->nyquist) > 2 * sqrt(survey->beside_nyquist) + 1e-3 * sqrt(s->variance) + noise)
        dg_weigh(dg_report(result, OB_FAULT_NYQUIST_LEAK, 1U << survey->height_channel,
                           sqrt(result->nyquist_share),
                           dg_format("the Nyquist lines stand far above the modes beside them")),
                 result->nyquist_share);
    else if (sqrt(survey->nyquist) > 1e-5 * sqrt(s->variance) + noise)
        dg_remark(&result->notes,
                  dg_format("the Nyquist lines are not zero, and would leak between "
                            "fields that share a transform"));
}

static ob_status judge_means(dg_survey *survey, ob_error *error)
{
    for (int frame = survey->input->frame_count - 1; frame >= 0; frame--) {
        OB_TRY(dg_survey_read_height(survey, frame, error));
        const dg_summary summary = dg_summarise(survey->samples, survey->grid.shape);
        const double offset = dg_survey_offset(&summary, 0, survey->height_noise);
        survey->is_flat |= summary.deviation <= survey->height_noise;
        if (offset != 0)
            dg_report_offset(survey->result, survey->height_channel, offset, summary.deviation);
    }
    return OB_OK;
}

/* In the lengths that a tile holds even with the narrowest of usual bands. */
static bool is_expected_flat(const dg_survey *survey)
{
    const double dk = dg_least_dk(&survey->grid);
    double variance = 0;
    for (int radius = 6; radius < 12; radius++)
        for (int i = 0; i < 64; i++)
            variance += ref_psi(survey->spectrum, radius * dk * cos(i * M_PI / 32),
                                radius * dk * sin(i * M_PI / 32)) *
                        radius * dk * dk * M_PI / 32;
    return variance <= fmax(1e-12 * survey->spectrum->m0, pow(survey->height_noise, 2));
}

bool dg_judge_flat(const dg_survey *survey, bool is_beyond_the_peak)
{
    dg_result *result = survey->result;
    result->compared = survey->is_one_of_many &&
                       (is_beyond_the_peak || (survey->spectrum && is_expected_flat(survey)));
    if (result->compared)
        dg_remark(
            &result->notes,
            dg_format(
                "the height is flat, and this sea has next to no waves of the tile's lengths"));
    else
        dg_report(result, OB_FAULT_UNEXPLAINED, 1U << survey->height_channel, NAN,
                  dg_format("the height is flat, and shows no sea"));
    return result->compared;
}

ob_status dg_survey_height(dg_survey *survey, ob_error *error)
{
    dg_result *result = survey->result;
    const dg_shape shape = survey->grid.shape;
    OB_TRY(judge_means(survey, error));
    const spectrum s = spectrum_of(survey);
    result->hs = 4 * sqrt(s.variance);
    if (survey->is_flat)
        return OB_OK;
    if (!isfinite(s.squares)) {
        dg_report(result, OB_FAULT_UNEXPLAINED, 1U << survey->height_channel, NAN,
                  dg_format("the height is enormous, and shows no sea"));
        return OB_OK;
    }
    result->compared = true;
    result->channels[survey->height_channel].verdict = DG_AGREES;
    /* A mode and its opposite share one exponential power, whose square is twice its mean's. */
    result->hs_scatter = sqrt(s.squares) / s.variance / 2;
    result->peak_wavelength = 2 * M_PI / dg_least_dk(&survey->grid) * s.peak_weight / s.peak_moment;
    result->nyquist_share = survey->nyquist / s.variance;
    result->octave_channel = survey->height_channel;
    for (int i = 0; i <= dg_octave(dg_radius(&survey->grid, (dg_mode){shape.nx / 2, shape.ny / 2}));
         i++)
        result->octaves[i].expected = sqrt(s.octaves[i]);
    if (!survey->is_mixed) {
        judge_short_waves(survey, &s);
        dg_survey_lines(survey);
    }
    return OB_OK;
}
