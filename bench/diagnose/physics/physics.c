#include "core/memory.h"
#include "diagnose/physics/survey.h"

#include <stdlib.h>

enum { STRONG_MODES = 128 };

static void copy_samples(dg_survey *survey, int channel, int frame, bool undo_checker)
{
    const dg_input *input = survey->input;
    const int n = input->n;
    const double *stored = input->frames[frame].planes[channel];
    const bool is_jacobian = input->channels[channel].content.field == OB_JACOBIAN;
    const double factor = is_jacobian ? 1 : 1 / input->port.scale;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            survey->samples[y * n + x] =
                stored[y * n + x] * (undo_checker && (x + y) % 2 ? -factor : factor);
}

ob_status dg_survey_read(dg_survey *survey, int channel, int frame, double complex *modes,
                         double *noise, ob_error *error)
{
    const dg_input *input = survey->input;
    const dg_channel *named = &input->channels[channel];
    const int n = input->n;
    copy_samples(survey, channel, frame, survey->checker >> channel & 1);
    const dg_summary summary = dg_summarise(survey->samples, n);
    const double rounding = dg_rounding_rms(input->frames[frame].planes[channel], n, named->format);
    *noise = rounding / (named->content.field == OB_JACOBIAN ? 1 : input->port.scale) +
             4 * summary.deviation * sqrt((double)summary.non_finite) / n;
    return dg_analyse(survey->samples, n, DG_ALONG_BOTH, modes, error);
}

ob_status dg_survey_read_height(dg_survey *survey, int frame, ob_error *error)
{
    const int n = survey->input->n;
    OB_TRY(dg_survey_read(survey, survey->height_channel, frame, survey->height,
                          &survey->height_noise, error));
    survey->height[0] = 0;
    survey->strong = (dg_ranking){.capacity = STRONG_MODES};
    for (int y = 0; 2 * y < n; y++)
        for (int x = 0; x < n; x++) {
            const dg_mode mode = {dg_signed(x, n), y};
            if (!dg_on_nyquist(mode, n) && (y > 0 || mode.n > 0))
                dg_ranking_offer(&survey->strong, mode, dg_power(survey->height[y * n + x]));
        }
    return OB_OK;
}

double dg_survey_offset(const dg_summary *summary, double rest, double noise)
{
    const double offset = summary->mean - rest;
    return fabs(offset) > 0.01 * summary->deviation + noise ? offset : 0;
}

static ob_status survey_sea(dg_survey *survey, ob_error *error)
{
    const dg_input *input = survey->input;
    for (int c = 0; c < input->channel_count; c++)
        survey->usable |= (unsigned)dg_screen_channel(input, c, survey->result) << c;
    if (survey->height_channel < 0 || !(survey->usable >> survey->height_channel & 1)) {
        dg_remark(&survey->result->undecidable,
                  dg_format("everything: without --golden the fields are judged by a finite "
                            "height; add that channel"));
        return OB_OK;
    }
    OB_TRY(dg_survey_checkerboards(survey, error));
    OB_TRY(dg_survey_consistency(survey, error));
    OB_TRY(dg_survey_height(survey, error));
    dg_remark(
        &survey->result->undecidable,
        dg_format("shifted, mirror-index and phase-precision can leave a valid sea; use --golden"));
    return survey->result->compared ? dg_survey_motion(survey, error) : OB_OK;
}

size_t dg_physics_bytes(int n)
{
    return (size_t)n * n * 3 * (sizeof(double complex) + sizeof(double));
}

static ob_status start_survey(dg_survey *survey, const dg_input *input, const dg_claim *claim,
                              ob_error *error)
{
    const size_t count = (size_t)input->n * input->n;
    *survey =
        (dg_survey){.input = input, .claim = claim, .height_channel = dg_height_channel(input)};
    OB_TRY(OB_ALLOCATE(survey->height, count, error));
    OB_TRY(OB_ALLOCATE(survey->other, count, error));
    OB_TRY(OB_ALLOCATE(survey->work, count, error));
    OB_TRY(OB_ALLOCATE(survey->samples, count, error));
    OB_TRY(OB_ALLOCATE(survey->trace, count, error));
    return OB_ALLOCATE(survey->determinant, count, error);
}

static void release_survey(dg_survey *survey)
{
    free(survey->height);
    free(survey->other);
    free(survey->work);
    free(survey->samples);
    free(survey->trace);
    free(survey->determinant);
}

ob_status dg_judge_physics(const dg_input *input, const dg_claim *claim, dg_result *result,
                           ob_error *error)
{
    dg_survey survey;
    ob_status status = start_survey(&survey, input, claim, error);
    survey.result = result;
    if (status == OB_OK)
        status = survey_sea(&survey, error);
    release_survey(&survey);
    return status;
}

static ob_status expect(dg_survey *survey, ob_field field, double choppiness, int frame,
                        double *samples, ob_error *error)
{
    const int n = survey->input->n;
    const dg_grid grid = {n, dg_survey_dk(survey), survey->claim->depth, DG_SPECTRAL};
    const double chop = dg_is_choppy(field) ? choppiness : 1;
    OB_TRY(dg_survey_read_height(survey, frame, error));
    if (field != OB_JACOBIAN) {
        OB_TRY(dg_derive(&grid, survey->height, field, survey->work, samples, error));
        for (int i = 0; i < n * n; i++)
            samples[i] *= chop * survey->input->port.scale;
        return OB_OK;
    }
    OB_TRY(dg_derive_jacobian(&grid, survey->height, survey->work, survey->trace,
                              survey->determinant, error));
    const double size = chop * survey->input->port.scale;
    for (int i = 0; i < n * n; i++)
        samples[i] = 1 + size * (survey->trace[i] + size * survey->determinant[i]);
    return OB_OK;
}

ob_status dg_physics_expect(const dg_input *input, const dg_claim *claim, double choppiness,
                            int channel, int frame, double *samples, ob_error *error)
{
    dg_survey survey;
    ob_status status = start_survey(&survey, input, claim, error);
    if (status == OB_OK)
        status = expect(&survey, input->channels[channel].content.field, choppiness, frame, samples,
                        error);
    release_survey(&survey);
    return status;
}
