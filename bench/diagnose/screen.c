/* Faults that show in a channel's stored values, whatever the sea. */
#include "diagnose/result.h"

/* Relative rms: steps that cost more than this are a fault unless they were declared. */
#define COARSE 1e-3

static void name_steps(const dg_input *input, int channel, dg_result *result)
{
    const dg_channel *named = &input->channels[channel];
    const double deviation =
        dg_summarise(input->frames[0].planes[channel], dg_shape_of(input)).deviation;
    const double size = named->step / sqrt(12) / deviation;
    const dg_text text =
        dg_format("the values of %s lie on steps of %.3g, as after storage as integers",
                  named->name, named->step);
    if (size > COARSE)
        dg_weigh(dg_report(result, OB_FAULT_STORAGE_PRECISION, 1U << channel, NAN, text),
                 size * size);
    else
        dg_remark(&result->notes, text);
}

bool dg_screen_channel(const dg_input *input, int channel, dg_result *result)
{
    const dg_shape shape = dg_shape_of(input);
    const bool along_x = input->repeated & DG_ALONG_X, along_y = input->repeated & DG_ALONG_Y;
    if (input->repeated)
        dg_weigh(dg_report(result, OB_FAULT_REPEATED_EDGE, 1U << channel, NAN,
                           dg_format("the last %s the first, as in a grid of N + 1 vertices; the "
                                     "rest is judged as %d x %d",
                                     !along_x  ? "row repeats"
                                     : along_y ? "row and column repeat"
                                               : "column repeats",
                                     shape.nx, shape.ny)),
                 (double)along_x / shape.nx + (double)along_y / shape.ny);
    if (input->channels[channel].holds_positions)
        dg_remark(
            &result->notes,
            dg_format(
                "%s holds the vertices' positions, and is judged without their rest positions",
                input->channels[channel].name));
    if (input->channels[channel].step_is_found)
        name_steps(input, channel, result);
    if (input->channels[channel].holes == 0)
        return true;
    dg_summary worst = {0};
    for (int f = 0; f < input->frame_count; f++) {
        const dg_summary summary = dg_summarise(input->frames[f].planes[channel], shape);
        worst = summary.non_finite > worst.non_finite ? summary : worst;
    }
    const size_t count = dg_count(shape);
    dg_report(result, OB_FAULT_NON_FINITE, 1U << channel, (double)worst.non_finite,
              dg_format("NaN or infinity in %zu of %zu samples, first at x = %zu, y = %zu",
                        worst.non_finite, count, worst.first_non_finite % shape.nx,
                        worst.first_non_finite / shape.nx));
    return worst.non_finite <= count / 64;
}

static double tail_misfit(double z, void *share)
{
    return fabs(erfc(z / M_SQRT2) / 2 - *(const double *)share);
}

/* The mean square that a normal variable of variance 1 loses when this share of it is cut off. */
static double tail_loss(double share)
{
    const double z = dg_minimise(tail_misfit, &share, -6, 6);
    return (1 + z * z) * share - z * exp(-z * z / 2) / sqrt(2 * M_PI);
}

/* A magnitude reaches to 0 and has a long tail on the other side; a sea with a bias does neither.
 */
static bool is_magnitude(const dg_input *input, int channel)
{
    const dg_shape shape = dg_shape_of(input);
    const dg_channel *named = &input->channels[channel];
    const double *samples = input->frames[0].planes[channel];
    const dg_summary s = dg_summarise(samples, shape);
    const double sign = copysign(1, s.mean), least = sign > 0 ? s.low : -s.high;
    if (named->content.kind != DG_FIELD || named->content.field == OB_JACOBIAN ||
        input->stage != OB_PORT_FIELDS || least < 0 || least > 0.25 * s.deviation ||
        s.deviation < 4 * dg_rounding_rms(samples, shape, named))
        return false;
    double cubes = 0;
    for (int i = 0; i < dg_count(shape); i++)
        cubes += isfinite(samples[i]) ? pow((samples[i] - s.mean) / s.deviation, 3) : 0;
    return sign * cubes > 0.3 * dg_count(shape) && fabs(s.mean) < 2.3 * s.deviation;
}

double dg_name_clipping(const dg_input *input, int channel, dg_result *result)
{
    const dg_channel *named = &input->channels[channel];
    double lost = 0;
    for (int side = 0; side < 2; side++) {
        if (named->clipped[side] == 0)
            continue;
        lost += tail_loss(named->clipped[side]);
        dg_weigh(dg_report(result, OB_FAULT_CLIPPED, 1U << channel, NAN,
                           dg_format("%.2g %% of %s is exactly %.4g, and none is %s",
                                     100 * named->clipped[side], named->name, named->limits[side],
                                     side ? "above" : "below")),
                 lost);
    }
    if (lost > 0 || !is_magnitude(input, channel))
        return lost;
    dg_report(result, OB_FAULT_CLIPPED, 1U << channel, NAN,
              dg_format("all values have one sign, as when the transform's magnitude is stored for "
                        "its real part"));
    return 1;
}

/* The mean square of line j - `sign` times the next, over that of their samples. */
static double step_after(const double *samples, dg_shape shape, int axis, int j, int sign)
{
    const int count = axis ? shape.ny : shape.nx, length = axis ? shape.nx : shape.ny;
    const int across = axis ? shape.nx : 1, along = axis ? 1 : shape.nx;
    double steps = 0, squares = 0;
    for (int i = 0; i < length; i++) {
        const double here = samples[j * across + i * along],
                     next = samples[(j + 1) % count * across + i * along];
        steps += pow(here - sign * next, 2);
        squares += here * here + next * next;
    }
    return steps / squares;
}

bool dg_name_antiperiodic(const dg_input *input, int channel, dg_result *result)
{
    const dg_shape shape = dg_shape_of(input);
    const double *samples = input->frames[0].planes[channel];
    for (int axis = 0; axis < 2; axis++) {
        const int last = (axis ? shape.ny : shape.nx) - 1;
        const double inside = fmax(step_after(samples, shape, axis, 0, 1),
                                   step_after(samples, shape, axis, last - 1, 1));
        if (!(inside < 0.6 && step_after(samples, shape, axis, last, -1) < fmin(0.6, 4 * inside)))
            return false;
    }
    dg_report(result, OB_FAULT_HALF_BIN, 1U << channel, NAN,
              dg_format("each edge joins the opposite one with the other sign, so the waves lie "
                        "half a bin off the tile's lattice"));
    return true;
}
