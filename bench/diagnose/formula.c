#include "diagnose/formula.h"

double dg_formula_slope(const dg_gradients *gradients, int sample, dg_content content,
                        dg_formula formula, double gain, double choppiness, double *weight)
{
    double *const *planes = gradients->planes;
    const double hx = gain * planes[OB_SLOPE_X][sample], hy = gain * planes[OB_SLOPE_Y][sample];
    const double xx = choppiness * planes[OB_DISP_XX][sample],
                 yy = choppiness * planes[OB_DISP_YY][sample];
    const double xy = choppiness * planes[OB_DISP_XY][sample],
                 yx = choppiness * planes[DG_DISP_YX][sample];
    const double a = formula == DG_PLAIN ? 1 : 1 + (formula == DG_OVER_ABS_STRETCH ? fabs(xx) : xx);
    const double b = formula == DG_PLAIN ? 1 : 1 + (formula == DG_OVER_ABS_STRETCH ? fabs(yy) : yy);
    const bool is_exact = formula == DG_DISPLACED;
    const double x = b * hx - (is_exact ? yx * hy : 0), y = a * hy - (is_exact ? xy * hx : 0);
    const double up = a * b - (is_exact ? xy * yx : 0);
    const double part = content.field == OB_SLOPE_X ? x : content.field == OB_SLOPE_Y ? y : -up;
    const double length = sqrt(x * x + y * y + up * up);
    const double divisor = content.kind != DG_NORMAL ? up
                           : is_exact                ? -length
                                                     : -copysign(length, up);
    *weight = fmin(1, is_exact ? divisor * divisor : up * up);
    return divisor != 0 ? part / divisor : 0;
}

double dg_formula_determinant(const dg_gradients *gradients, int sample, dg_formula formula)
{
    double *const *planes = gradients->planes;
    const double sign = formula == DG_CROSS_ADDED ? 1 : formula == DG_CROSS_OMITTED ? 0 : -1;
    return planes[OB_DISP_XX][sample] * planes[OB_DISP_YY][sample] +
           sign * planes[OB_DISP_XY][sample] * planes[DG_DISP_YX][sample];
}

dg_finding *dg_name_formula(const dg_input *input, int channel, dg_formula formula,
                            dg_result *result)
{
    const dg_channel *named = &input->channels[channel];
    const char *xx = ob_conventions_field_name(&input->port, OB_DISP_XX);
    const char *yy = ob_conventions_field_name(&input->port, OB_DISP_YY);
    const char *xy = ob_conventions_field_name(&input->port, OB_DISP_XY);
    const char *what =
        named->content.kind == DG_NORMAL ? "the normal is made of slopes" : "the slopes are stored";
    if (formula == DG_CROSS_ADDED)
        return dg_report(result, OB_FAULT_JACOBIAN_SIGN, 1U << channel, NAN,
                         dg_format("%s^2 is added, not subtracted", xy));
    if (formula == DG_CROSS_OMITTED)
        return dg_report(result, OB_FAULT_JACOBIAN_SIGN, 1U << channel, NAN,
                         dg_format("%s^2 is left out, not subtracted", xy));
    if (formula == DG_OVER_STRETCH)
        dg_remark(&result->notes, dg_format("%s over 1 + %s and 1 + %s", what, xx, yy));
    if (formula == DG_OVER_ABS_STRETCH)
        dg_remark(&result->notes, dg_format("%s over 1 + abs(%s) and 1 + abs(%s)", what, xx, yy));
    if (formula == DG_DISPLACED)
        dg_remark(&result->notes, dg_format("%s as on the displaced surface", what));
    return NULL;
}

void dg_describe_foam(const dg_input *input, int channel, const double *foam, const double *trace,
                      dg_result *result)
{
    const dg_shape shape = dg_shape_of(input);
    const dg_summary summary = dg_summarise(foam, shape);
    double slope[2] = {0};
    if (trace && summary.deviation > 0)
        dg_regress(foam, trace, NULL, shape, slope);
    const double correlation =
        slope[0] == 0 ? 0 : slope[0] * dg_summarise(trace, shape).deviation / summary.deviation;
    result->foam_coverage = summary.mean;
    dg_remark(&result->notes,
              dg_format("%s runs from %.3g to %.3g, with a mean of %.3g%s",
                        input->channels[channel].name, summary.low, summary.high, summary.mean,
                        correlation < -0.1 ? ", and lies on the crests" : ""));
    dg_remark(
        &result->undecidable,
        correlation > 0.1
            ? dg_format("the foam lies in the troughs: it is stored as a Jacobian or as 1 - foam, "
                        "or its sign is wrong")
            : dg_format(
                  "the amount of foam, which depends on its history and on the port's own model"));
}
