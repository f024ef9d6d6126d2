/* The direction of travel, against the one that was claimed. */
#include "diagnose/physics/survey.h"

#define SIGMAS 4.0
#define SAME_DIRECTION 10.0 /* degrees, for a spectrum that a coarse grid bends */

static double degrees_from(const dg_survey *survey, double complex travel)
{
    travel = dg_survey_true_axes(survey, travel);
    return fmod(atan2(-creal(travel), -cimag(travel)) * 180 / M_PI + 360, 360);
}

/* One frame cannot tell k from -k, so this is the mean of twice the angle. */
static dg_heading measure_line(const dg_survey *survey)
{
    const dg_shape shape = survey->grid.shape;
    double complex sum = 0;
    double squares = 0;
    for (int i = 1; i < (shape.ny + 1) / 2 * shape.nx; i++) {
        const double complex k = dg_wave_vector(&survey->grid, dg_mode_at(shape, i));
        const double power =
            dg_is_free(dg_mode_at(shape, i), shape) ? dg_power(survey->height[i]) : 0;
        sum += power * k * k / dg_power(k);
        squares += power * power;
    }
    const double scatter = sqrt(squares / 2) / cabs(sum);
    return (dg_heading){csqrt(sum), scatter / 2 * 180 / M_PI, scatter < 0.25, NAN};
}

static bool is_near(double a, double b, double period, double limit)
{
    return fabs(remainder(a - b, period)) <= limit;
}

/* The port's angle may be counted from either axis, either way round, and to or from. */
static bool suits_degrees_for_radians(double found, double claimed, double period, double limit)
{
    bool suits = false;
    for (int i = 0; i < 8; i++) {
        const double sense = i % 2 ? -1 : 1, origin = 90 * floor(i / 2.0);
        const double angle = fmod(sense * (claimed - origin) + 1080, 360);
        suits |= is_near(found, origin + sense * angle * 180 / M_PI, period,
                         fmin(limit, SAME_DIRECTION));
    }
    return suits;
}

/* `period` is 360 for a heading and 180 for a line. */
static void name_direction(const dg_survey *survey, double found, double period, double limit)
{
    const double claimed = survey->claim->from;

    const struct {
        double from;
        ob_fault fault;
        bool is_possible;
    } causes[] = {
        {claimed + 180, OB_FAULT_TIME_REVERSED, true},
        {180 - claimed, OB_FAULT_FLIP_Y, !survey->knows_y},
        {-claimed, OB_FAULT_FLIP_X, !survey->knows_x},
        /* The fields cannot rule this out, since their axes may be exchanged too. */
        {90 - claimed, OB_FAULT_TRANSPOSED, !survey->transposed},
    };
    dg_result *result = survey->result;
    dg_text detail =
        dg_format("the waves %s %.0f degrees, and --from is %g",
                  period == 360 ? "come from" : "run along the line through", found, claimed);
    ob_fault named = OB_FAULT_SPECTRUM_SHAPE;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        if (!causes[i].is_possible || !is_near(found, causes[i].from, period, limit))
            continue;
        if (named == OB_FAULT_SPECTRUM_SHAPE)
            named = causes[i].fault;
        else
            dg_remark(&result->undecidable,
                      dg_format("%s from %s, which turn the waves alike; %s", ob_faults[named].id,
                                ob_faults[causes[i].fault].id,
                                causes[i].fault == OB_FAULT_TRANSPOSED
                                    ? "try another --from"
                                    : "add the displacements or the slopes"));
    }
    if (named == OB_FAULT_SPECTRUM_SHAPE)
        dg_append(
            &detail, "; ",
            suits_degrees_for_radians(found, claimed, period, limit)
                ? "the cause may be degrees for radians, or an angle that is counted otherwise"
                : "the wind's angle may be counted otherwise");
    dg_finding *finding = dg_report(result, named, 1U << survey->height_channel, found, detail);
    const ob_conventions *port = &survey->input->port;
    if (named == OB_FAULT_TIME_REVERSED)
        finding->option = dg_time_sign_option(port);
    if (named == OB_FAULT_FLIP_Y)
        finding->option = dg_flip_y_option(port);
    if (named == OB_FAULT_TRANSPOSED)
        finding->option = dg_transpose_option(port);
}

void dg_survey_direction(dg_survey *survey, const dg_heading *heading)
{
    dg_result *result = survey->result;
    const double claimed = survey->claim->from, period = heading->is_clear ? 360 : 180;
    const dg_heading seen = heading->is_clear ? *heading : measure_line(survey);
    const double found = degrees_from(survey, seen.vector);
    result->downwind_share = heading->downwind_share;
    if (heading->is_clear) {
        result->from = found;
        dg_remark(
            &result->notes,
            dg_format("%.0f %% of the variance runs into the half plane away from %.0f degrees",
                      100 * heading->downwind_share, found));
    } else if (!isnan(heading->downwind_share)) {
        dg_remark(&result->undecidable,
                  dg_format("the direction of travel: %.0f %% of the variance runs into one half "
                            "plane, which chance allows a sea that runs both ways",
                            100 * heading->downwind_share));
    }
    const double limit = SIGMAS * seen.scatter + SAME_DIRECTION;
    if (isnan(claimed)) {
        if (heading->is_clear && !survey->claim->has_direction)
            dg_remark(&result->undecidable, dg_format("time-reversed; give --from"));
    } else if (!seen.is_clear || limit >= period / 2) {
        dg_remark(&result->undecidable,
                  dg_format("--from: the tile holds too few waves with a common direction"));
    } else if (is_near(found, claimed, period, limit)) {
        dg_remark(&result->notes,
                  dg_format("the %s agrees with --from, within the %.0f degrees that chance allows",
                            heading->is_clear ? "direction" : "line of travel", limit));
    } else {
        name_direction(survey, fmod(found, period), period, limit);
    }
}
