/* Order in the phases of the height's modes, which a sea does not have. */
#include "diagnose/physics/survey.h"

enum { FEWEST_MODES = 20 };

/* Fills `other` with the modes at a size near 1, less for those that may be noise. Returns how many
 * of them count. */
static double level_modes(dg_survey *survey)
{
    const dg_shape shape = survey->grid.shape;
    const double floor = fmax(10 * pow(survey->height_noise, 2) / dg_count(shape),
                              1e-5 * survey->strong.strength[0]);
    double sum = 0, squares = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const double power =
            dg_on_nyquist(dg_mode_at(shape, i), shape) ? 0 : dg_power(survey->height[i]);
        survey->other[i] = power > 0 ? survey->height[i] / sqrt(power + floor) : 0;
        sum += dg_power(survey->other[i]);
        squares += pow(dg_power(survey->other[i]), 2);
    }
    return sum * sum / squares / 2;
}

/* A plane convolved with itself peaks at twice its centre of symmetry: at 1, or -1 if odd. */
static ob_status find_centre(dg_survey *survey, double *peak, int *place, ob_error *error)
{
    const dg_shape shape = survey->grid.shape;
    double sum = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        survey->work[i] = survey->other[i] * survey->other[i];
        sum += dg_power(survey->other[i]);
    }
    OB_TRY(dg_transform(survey->work, shape, DG_ALONG_BOTH, DG_INVERSE, error));
    *place = 0;
    for (int i = 0; i < dg_count(shape); i++)
        *place = fabs(creal(survey->work[i])) > fabs(creal(survey->work[*place])) ? i : *place;
    *peak = creal(survey->work[*place]) / sum;
    return OB_OK;
}

/* A mirror at N - 1 - j puts each h0 into two modes that are diagonal neighbours. */
static bool echoes_diagonally(const dg_survey *survey, int slant)
{
    const dg_shape shape = survey->grid.shape;
    double complex sum = 0;
    double sizes = 0, squares = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const dg_mode mode = dg_mode_at(shape, i);
        const double complex product =
            survey->other[i] *
            conj(survey->other[dg_index_of(shape, (dg_mode){mode.n + 1, mode.m + slant})]);
        sum += product;
        sizes += sqrt(dg_power(product));
        squares += dg_power(product);
    }
    return cabs(sum) > 0.2 * sizes && dg_power(sum) > 2 * 16 * squares;
}

ob_status dg_survey_symmetries(dg_survey *survey, ob_error *error)
{
    const unsigned channel = 1U << survey->height_channel;
    for (int frame = 0; frame < survey->input->frame_count; frame++) {
        double peak;
        int place;
        OB_TRY(dg_survey_read_height(survey, frame, error));
        if (!(level_modes(survey) >= FEWEST_MODES))
            continue;
        OB_TRY(find_centre(survey, &peak, &place, error));
        /* A wrong mirror can make H even at t = 0 alone; the other frames then decide. */
        if (fabs(peak) > 0.9 &&
            !(dg_has_fault(survey->result, OB_FAULT_NOT_HERMITIAN) &&
              survey->input->frame_count > 1 && survey->input->frames[frame].ticks == 0)) {
            const int nx = survey->grid.shape.nx;
            dg_report(survey->result, OB_FAULT_POINT_SYMMETRIC, channel, NAN,
                      dg_format("h(x) = %sh(-x) about sample (%g, %g), so H has no random phase: "
                                "h0 may be real, or one cell's noise may serve both of its terms",
                                peak < 0 ? "-" : "", place % nx / 2.0,
                                floor((double)place / nx) / 2));
        } else if (!dg_has_fault(survey->result, OB_FAULT_HALF_BIN) &&
                   (echoes_diagonally(survey, 1) || echoes_diagonally(survey, -1))) {
            dg_report(survey->result, OB_FAULT_MIRROR_INDEX, channel, NAN,
                      dg_format("the waves fade along a diagonal of the tile, as when h0(-k) is "
                                "read at N - 1 - j, with or without a k that is half a bin off"));
        }
    }
    return OB_OK;
}
