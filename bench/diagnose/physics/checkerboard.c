/* A checkerboard carries the long waves to the corners of the spectrum. A sea whose peak lies
 * beyond its grid is as rough, but then its fields agree as they stand. */
#include "diagnose/physics/relation.h"

#define ROUGH (-0.1)
#define VERY_ROUGH (-0.6)

/* Between neighbours, from -1 for a checkerboard to 1 for a smooth surface. */
static double neighbour_correlation(const double *samples, dg_shape shape, int step)
{
    const double mean = dg_summarise(samples, shape).mean;
    double product = 0, square = 0;
    for (int i = 0; i + step < dg_count(shape); i++) {
        const double here = samples[i] - mean, next = samples[i + step] - mean;
        if (isfinite(here) && isfinite(next)) {
            product += here * next;
            square += (here * here + next * next) / 2;
        }
    }
    return square > 0 ? product / square : 1;
}

bool dg_height_is_smooth(const dg_input *input)
{
    const int height = input->stage == OB_PORT_FIELDS ? dg_height_channel(input) : -1;
    if (height < 0)
        return false;
    const double *samples = input->frames[0].planes[height];
    return neighbour_correlation(samples, dg_shape_of(input), 1) +
               neighbour_correlation(samples, dg_shape_of(input), input->n) >
           2 * ROUGH;
}

static ob_status count_followers(dg_survey *survey, int *count, ob_error *error)
{
    *count = 0;
    OB_TRY(dg_survey_read_height(survey, 0, error));
    for (int c = 0; c < survey->input->channel_count; c++) {
        dg_relation relation;
        if (c == survey->height_channel || !(survey->usable >> c & 1))
            continue;
        OB_TRY(dg_survey_relate(survey, c, 0, &relation, error));
        *count += relation.holds && !relation.is_hidden;
    }
    return OB_OK;
}

ob_status dg_survey_checkerboards(dg_survey *survey, ob_error *error)
{
    const dg_input *input = survey->input;
    unsigned rough = 0, very_rough = 0;
    for (int c = 0; c < input->channel_count; c++) {
        const double *samples = input->frames[0].planes[c];
        const double along_x = neighbour_correlation(samples, survey->grid.shape, 1);
        const double along_y = neighbour_correlation(samples, survey->grid.shape, input->n);
        rough |= (unsigned)((along_x + along_y) / 2 < ROUGH) << c;
        very_rough |= (unsigned)(fmax(along_x, along_y) < VERY_ROUGH) << c;
    }
    if (!(rough & survey->usable))
        return OB_OK;
    /* The best agreement wins, and roughness decides where nothing agrees. But cascades share
     * their transform, so beside a smooth shorter tile roughness is that of a peak beyond the grid.
     */
    const unsigned choices[] = {0, rough, survey->usable, very_rough};
    unsigned best = survey->follows_smooth_tile                ? 0
                    : very_rough >> survey->height_channel & 1 ? rough
                                                               : very_rough;
    int most = 0;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        int count;
        if (i > 1 && (choices[i] == rough || choices[i] == 0))
            continue;
        survey->checker = choices[i];
        OB_TRY(count_followers(survey, &count, error));
        best = count > most ? choices[i] : best;
        most = count > most ? count : most;
    }
    survey->checker = best & survey->usable;
    if (survey->checker)
        dg_report(survey->result, OB_FAULT_CHECKERBOARD, survey->checker, NAN,
                  dg_format("every other sample has the wrong sign"));
    return OB_OK;
}
