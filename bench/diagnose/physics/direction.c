/* The direction of travel, against the one that was claimed. */
#include "diagnose/physics/survey.h"

#define SIGMAS 4.0
#define SAME_DIRECTION 10.0 /* degrees, for a spectrum that a coarse grid bends */

static double degrees_from(const dg_survey *survey, double complex travel)
{
    const double x = survey->flipped[0] ? -creal(travel) : creal(travel);
    const double y = survey->flipped[1] ? -cimag(travel) : cimag(travel);
    const double angle = survey->transposed ? atan2(-y, -x) : atan2(-x, -y);
    return fmod(angle * 180 / M_PI + 360, 360);
}

/* One frame cannot tell k from -k, so this is the mean of twice the angle. */
static dg_heading measure_line(const dg_survey *survey)
{
    const int n = survey->input->n;
    double complex sum = 0;
    double squares = 0;
    for (int i = 1; i < (n + 1) / 2 * n; i++) {
        const int row = i / n;
        const double complex k = dg_signed(i % n, n) + I * row;
        const double power = i < n && creal(k) < 0 ? 0 : dg_power(survey->height[i]);
        sum += power * k * k / dg_power(k);
        squares += power * power;
    }
    const double scatter = sqrt(squares / 2) / cabs(sum);
    return (dg_heading){csqrt(sum), scatter / 2 * 180 / M_PI, scatter < 0.25};
}

static bool is_near(double a, double b, double period, double limit)
{
    return fabs(remainder(a - b, period)) <= limit;
}

/* `period` is 360 for a heading and 180 for a line. */
static void name_direction(const dg_survey *survey, double found, double period, double limit)
{
    const double claimed = survey->claim->from;
    const bool knows_axes = survey->knows_x || survey->knows_y;
    const struct {
        double from;
        ob_fault fault;
        bool is_possible;
    } causes[] = {
        {claimed + 180, OB_FAULT_TIME_REVERSED, true},
        {180 - claimed, OB_FAULT_FLIP_Y, !survey->knows_y},
        {-claimed, OB_FAULT_FLIP_X, !survey->knows_x},
        {90 - claimed, OB_FAULT_TRANSPOSED, !knows_axes},
    };
    dg_result *result = survey->result;
    const dg_text detail =
        dg_format("the waves %s %.0f degrees, and --from is %g",
                  period == 360 ? "come from" : "run along the line through", found, claimed);
    ob_fault named = OB_FAULT_UNEXPLAINED;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        if (!causes[i].is_possible || !is_near(found, causes[i].from, period, limit))
            continue;
        if (named == OB_FAULT_UNEXPLAINED)
            named = causes[i].fault;
        else
            dg_remark(&result->undecidable,
                      dg_format("%s from %s; add the displacements or the slopes",
                                ob_faults[named].id, ob_faults[causes[i].fault].id));
    }
    dg_finding *finding = dg_report(result, named, 1U << survey->height_channel, found, detail);
    const ob_conventions *port = &survey->input->port;
    if (named == OB_FAULT_TIME_REVERSED)
        finding->option = dg_time_sign_option(port);
    if (named == OB_FAULT_FLIP_Y)
        finding->option = dg_flip_y_option(port);
}

void dg_survey_direction(dg_survey *survey, const dg_heading *heading)
{
    dg_result *result = survey->result;
    const double claimed = survey->claim->from, period = heading->is_clear ? 360 : 180;
    const dg_heading seen = heading->is_clear ? *heading : measure_line(survey);
    const double found = degrees_from(survey, seen.vector);
    if (heading->is_clear)
        result->from = found;
    else if (!isnan(result->frequency_ratio))
        dg_remark(&result->undecidable,
                  dg_format("the direction of travel: about as many waves run each way"));
    const double limit = SIGMAS * seen.scatter + SAME_DIRECTION;
    if (isnan(claimed)) {
        if (heading->is_clear)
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
