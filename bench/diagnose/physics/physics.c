#include "core/memory.h"
#include "diagnose/physics/rings.h"

#include <stdlib.h>

enum { STRONG_MODES = 128 };

/* A channel that has lost more of its variance to clipping says nothing of the others. */
#define MOST_CLIPPED 0.01

ob_status dg_survey_read(dg_survey *survey, int channel, int frame, double complex *modes,
                         double *noise, ob_error *error)
{
    const dg_input *input = survey->input;
    const dg_channel *named = &input->channels[channel];
    const dg_shape shape = survey->grid.shape;
    const double *stored = input->frames[frame].planes[channel];
    const bool is_linear = named->content.field != OB_JACOBIAN && named->content.kind == DG_FIELD;
    const double factor = is_linear ? 1 / input->port.scale : 1;
    const bool alternates = survey->checker >> channel & 1;
    for (int i = 0; i < dg_count(shape); i++)
        survey->samples[i] =
            stored[i] * (alternates && (i % shape.nx + i / shape.nx) % 2 ? -factor : factor);
    const dg_summary summary = dg_summarise(survey->samples, shape);
    *noise = dg_rounding_rms(stored, shape, named) * factor +
             summary.deviation * (4 * sqrt((double)summary.non_finite / dg_count(shape)) +
                                  2 * sqrt(survey->lost[channel]));
    return dg_analyse(survey->samples, shape, DG_ALONG_BOTH, modes, error);
}

ob_status dg_survey_read_height(dg_survey *survey, int frame, ob_error *error)
{
    const dg_shape shape = survey->grid.shape;
    OB_TRY(dg_survey_read(survey, survey->height_channel, frame, survey->height,
                          &survey->height_noise, error));
    survey->height[0] = 0;
    survey->strong = (dg_ranking){.capacity = STRONG_MODES};
    survey->nyquist = survey->beside_nyquist = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        const double power = dg_power(survey->height[i]);
        if (dg_on_nyquist(mode, shape))
            survey->nyquist += power;
        else if (2 * abs(mode.n) == shape.nx - 2 || 2 * abs(mode.m) == shape.ny - 2)
            survey->beside_nyquist += power;
        if (dg_is_free(mode, shape))
            dg_ranking_offer(&survey->strong, mode, power);
    }
    survey->gradients.skips_nyquist = survey->nyquist > 2 * survey->beside_nyquist;
    return OB_OK;
}

double dg_survey_offset(const dg_summary *summary, double rest, double noise)
{
    const double offset = summary->mean - rest;
    return fabs(offset) > 0.01 * summary->deviation + noise ? offset : 0;
}

double complex dg_survey_true_axes(const dg_survey *survey, double complex vector)
{
    const double x = survey->flipped[0] ? -creal(vector) : creal(vector);
    const double y = survey->flipped[1] ? -cimag(vector) : cimag(vector);
    return survey->transposed ? CMPLX(y, x) : CMPLX(x, y);
}

static ob_status describe_foam(dg_survey *survey, int channel, bool has_height, ob_error *error)
{
    if (has_height) {
        OB_TRY(dg_survey_read_height(survey, 0, error));
        OB_TRY(dg_derive(&survey->grid, survey->height, OB_JACOBIAN, survey->work, survey->expected,
                         error));
    }
    dg_describe_foam(survey->input, channel, survey->input->frames[0].planes[channel],
                     has_height ? survey->expected : NULL, survey->result);
    return OB_OK;
}

/* Sets `usable`, and says if the height can be judged. */
static ob_status screen_channels(dg_survey *survey, bool *has_height, ob_error *error)
{
    const dg_input *input = survey->input;
    dg_result *result = survey->result;
    const int height = survey->height_channel;
    unsigned spoilt = 0;
    for (int c = 0; c < input->channel_count; c++) {
        survey->usable |= (unsigned)dg_screen_channel(input, c, result) << c;
        const double lost = dg_name_clipping(input, c, result);
        spoilt |= (unsigned)(lost > MOST_CLIPPED) << c;
        survey->lost[c] = lost > MOST_CLIPPED ? 0 : lost;
    }
    *has_height = height >= 0 && survey->usable >> height & 1;
    if (!*has_height) {
        dg_remark(&result->undecidable, dg_format("everything: without --golden the fields are "
                                                  "judged by a finite height; add that channel"));
    } else if (dg_name_antiperiodic(input, height, result) || spoilt >> height & 1) {
        dg_remark(
            &result->undecidable,
            dg_format("the spectrum, the motion and the other fields, until the height is mended"));
        result->hs = 4 *
                     dg_summarise(input->frames[0].planes[height], survey->grid.shape).deviation /
                     input->port.scale;
        *has_height = false;
        OB_TRY(dg_survey_symmetries(survey, error));
    }
    survey->usable &= ~spoilt;
    for (int c = 0; c < input->channel_count; c++)
        if (input->channels[c].content.kind == DG_FOAM) {
            survey->usable &= ~(1U << c);
            OB_TRY(describe_foam(survey, c, *has_height, error));
        }
    return OB_OK;
}

static ob_status survey_sea(dg_survey *survey, dg_rings *rings, dg_waves *waves, ob_error *error)
{
    bool has_height;
    OB_TRY(screen_channels(survey, &has_height, error));
    if (!has_height)
        return OB_OK;
    /* A sea whose peak lies beyond the grid is as rough as a checkerboard. */
    const ref_system *claimed = survey->spectrum ? survey->spectrum->systems : NULL;
    if (!claimed || survey->spectrum->system_count > 1 ||
        ref_wavenumber(&claimed->water, claimed->peak_omega) < dg_nyquist_wavenumber(&survey->grid))
        OB_TRY(dg_survey_checkerboards(survey, error));
    if (survey->stage == OB_PORT_FIELDS) {
        OB_TRY(dg_survey_consistency(survey, error));
        dg_remark(&survey->result->undecidable,
                  dg_format("shifted, phase-precision and, in fields that share no transform, "
                            "not-hermitian can leave a valid sea; use --golden"));
    }
    OB_TRY(dg_survey_height(survey, error));
    if (isnan(survey->result->hs_scatter))
        return OB_OK;
    OB_TRY(dg_survey_symmetries(survey, error));
    OB_TRY(dg_survey_motion(survey, error));
    OB_TRY(dg_survey_read_height(survey, 0, error));
    OB_TRY(dg_measure_rings(survey, rings, waves, error));
    if (!survey->is_one_of_many && !survey->is_mixed)
        dg_judge_hs(survey->claim, survey->input, 1U << survey->height_channel, survey->result);
    survey->height = NULL;
    return OB_OK;
}

size_t dg_physics_bytes(dg_shape shape, int cascades)
{
    return dg_count(shape) * ((2 + cascades) * sizeof(double complex) + 9 * sizeof(double));
}

static ob_status allocate(dg_survey *survey, ob_error *error)
{
    const size_t count = dg_count(survey->grid.shape);
    OB_TRY(OB_ALLOCATE(survey->height, count, error));
    OB_TRY(OB_ALLOCATE(survey->other, count, error));
    OB_TRY(OB_ALLOCATE(survey->work, count, error));
    OB_TRY(OB_ALLOCATE(survey->samples, count, error));
    OB_TRY(OB_ALLOCATE(survey->expected, count, error));
    return OB_ALLOCATE(survey->residual, count, error);
}

/* `waves` takes the height's modes over if it shows a sea. The survey is left without planes. */
static ob_status judge_cascade(dg_survey *survey, dg_rings *rings, dg_waves *waves, ob_error *error)
{
    const dg_input *given = survey->input;
    dg_input height = {0};
    ob_status status = OB_OK;
    survey->stage = given->stage;
    if (survey->stage != OB_PORT_FIELDS) {
        status = dg_synthesise_height(given, survey->claim, &height, survey->result, error);
        survey->input = &height;
    }
    survey->grid = (dg_grid){dg_shape_of(given),
                             {2 * M_PI / given->tile[0], 2 * M_PI / given->tile[1]},
                             .depth = survey->claim->sea->depth};
    survey->height_channel = dg_height_channel(survey->input);
    if (status == OB_OK)
        status = allocate(survey, error);
    if (status == OB_OK)
        status = survey_sea(survey, rings, waves, error);
    waves->modes = survey->height ? NULL : waves->modes;
    if (survey->stage != OB_PORT_FIELDS)
        survey->result->channels[1] = survey->result->channels[0];
    survey->input = given;
    free(survey->height);
    free(survey->other);
    free(survey->work);
    free(survey->samples);
    free(survey->expected);
    free(survey->residual);
    dg_gradients_release(&survey->gradients);
    dg_input_release(&height);
    return status;
}

static void judge_total_height(const dg_input *inputs, int count, const dg_claim *claim,
                               const dg_result *results, dg_result *joint)
{
    double variance = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        variance += pow(results[i].hs, 2);
        squares += isnan(results[i].hs_scatter)
                       ? 0
                       : pow(results[i].hs_scatter * pow(results[i].hs, 2), 2);
    }
    joint->hs = sqrt(variance);
    joint->hs_scatter = sqrt(squares) / variance;
    if (dg_has_fault(joint, OB_FAULT_CASCADE_OVERLAP) && !isnan(claim->hs))
        dg_remark(&joint->undecidable,
                  dg_format("whether Hs is right, while the cascades overlap"));
    else if (isnormal(joint->hs))
        dg_judge_hs(claim, inputs, 0, joint);
}

static void judge_flat_cascades(const dg_survey *surveys, dg_waves *waves, int count)
{
    const dg_waves *longest = NULL;
    double total = 0;
    for (const dg_waves *one = waves; one < waves + count; one++) {
        total += one->variance;
        if (one->modes && (!longest || one->grid.dk[0] < longest->grid.dk[0]))
            longest = one;
    }
    const bool fades =
        longest && (longest->edge_levels[0] == 0 || longest->variance < 1e-3 * total);
    for (int i = 0; i < count; i++)
        if (surveys[i].is_flat)
            waves[i].is_empty =
                dg_judge_flat(&surveys[i], fades && surveys[i].grid.dk[0] < longest->grid.dk[0] &&
                                               !surveys[i].spectrum);
}

ob_status dg_diagnose_physics(const dg_cascades *cascades, const dg_claim *claim,
                              dg_result *results, dg_result *joint, ob_error *error)
{
    const dg_input *inputs = cascades->inputs;
    const int count = cascades->count;
    ref_spectrum spectrum;
    if (claim->has_spectrum)
        OB_TRY(ref_spectrum_init(claim->sea, &spectrum, error));
    dg_survey surveys[OB_MAX_LAYERS];
    dg_rings rings[OB_MAX_LAYERS] = {0};
    dg_waves waves[OB_MAX_LAYERS] = {0};
    const dg_input *shortest = inputs;
    for (int i = 1; i < count; i++)
        shortest = inputs[i].tile[0] < shortest->tile[0] ? &inputs[i] : shortest;
    const bool is_smooth = count > 1 && dg_height_is_smooth(shortest);
    ob_status status = OB_OK;
    for (int i = 0; i < count && status == OB_OK; i++) {
        surveys[i] = (dg_survey){&inputs[i],
                                 claim,
                                 claim->has_spectrum ? &spectrum : NULL,
                                 &results[i],
                                 .follows_smooth_tile = is_smooth,
                                 .is_one_of_many = count > 1};
        status = judge_cascade(&surveys[i], &rings[i], &waves[i], error);
    }
    if (status == OB_OK) {
        judge_flat_cascades(surveys, waves, count);
        status = dg_judge_spectra(rings, count, error);
    }
    if (status == OB_OK && count > 1) {
        status = dg_judge_cascades(waves, cascades->indices, count, claim, joint, error);
        judge_total_height(inputs, count, claim, results, joint);
    }
    for (int i = 0; i < count; i++) {
        free(waves[i].modes);
        free(rings[i].rings);
    }
    return status;
}
