#include "diagnose/samples/comparison.h"

#include "core/memory.h"

#define PARTNER_ROUNDING 3e-7  /* of the largest field, which may share the transform */
#define PHASE_ROUNDING 0x1p-22 /* of omega t in fp32 */
#define FORGIVEN_SECONDS 128.0 /* up to which that rounding is forgiven */
#define WORST_OVER_RMS 8.0

ob_status dg_comparison_start(dg_port *port, int channel, const dg_hypothesis *guess, int frame,
                              dg_comparison *pair, ob_error *error)
{
    const dg_input *input = port->input;
    *pair = (dg_comparison){port,
                            &input->channels[channel],
                            dg_is_combined(&guess->source),
                            guess->source.content.field,
                            frame,
                            .holes = input->channels[channel].holes};
    OB_TRY(dg_port_render(port, guess, frame, error));
    dg_port_undo(port, &guess->layout, channel, frame);
    pair->rounding = dg_rounding_rms(port->undone, dg_square(input->n), pair->channel);
    /* Modes span decades, and each has an error in proportion. */
    pair->peakedness = WORST_OVER_RMS;
    if (port->space_axes != DG_ALONG_BOTH && port->size > 0) {
        const dg_summary summary = dg_summarise(port->linear, dg_square(input->n));
        pair->peakedness *= fmax(1, fmax(summary.high, -summary.low) / port->size / 2);
    }
    return OB_OK;
}

double dg_comparison_allowance(const dg_comparison *pair, double gain, bool slips)
{
    const dg_port *port = pair->port;
    const ob_port_stage stage = port->input->stage;
    const double age = fabs(dg_frame_seconds(port->input, pair->frame));
    const double forgiven = stage == OB_PORT_H0 ? 0 : slips ? age : fmin(age, FORGIVEN_SECONDS);
    const double phase = PHASE_ROUNDING * port->omega_rms[pair->field] * forgiven;
    double largest = 0;
    for (int field = 0; stage == OB_PORT_FIELDS && field < OB_FIELD_COUNT; field++)
        largest = fmax(largest, port->rms[field]);
    const double steepening = pair->field == OB_JACOBIAN ? fmax(1, fabs(gain) * port->size) : 1;
    return fabs(gain) * steepening *
           ((DG_ARITHMETIC + phase) * port->size + PARTNER_ROUNDING * largest);
}

static double left_at(const dg_port *port, dg_form form, int i)
{
    const double second = form.quadratic == 0 ? 0 : form.quadratic * port->quadratic[i];
    const int sign = form.alternates && (i + i / port->input->n) % 2 ? -1 : 1;
    return port->undone[i] - (sign * (form.rest + second) + form.linear * port->linear[i]);
}

/* A sample that is not finite has been reported already, and counts as right. */
static void subtract(const dg_comparison *pair, dg_form form)
{
    const dg_port *port = pair->port;
    const int n = port->input->n;
#pragma omp parallel for num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int i = 0; i < n * n; i++)
        port->residual[i] =
            isfinite(port->undone[i])
                ? left_at(port, form, i) * (pair->is_weighted ? port->quadratic[i] : 1)
                : 0;
}

static bool is_within(const dg_comparison *pair, double allowed)
{
    const dg_port *port = pair->port;
    const int n = port->input->n;
    double sum = 0;
    for (int i = 0; i < n * n; i++) {
        if (!isfinite(port->undone[i]))
            continue;
        const double excess = fabs(port->residual[i]) -
                              dg_rounding(port->undone[i], pair->channel->format) -
                              pair->channel->step;
        if (!(excess <= pair->peakedness * allowed))
            return false;
        sum += excess > 0 ? excess * excess : 0;
    }
    return sqrt(sum) / n <= allowed;
}

bool dg_comparison_holds(const dg_comparison *pair, dg_form form, double allowed)
{
    subtract(pair, form);
    return is_within(pair, allowed);
}

/* Spares most wrong guesses the full comparison. The mean of 2 x 2 samples holds nothing of the
 * Nyquist lines, so whatever help is given, such means can differ only by rounding. */
static bool is_hopeless(const dg_comparison *pair, dg_form form, double allowed)
{
    const dg_port *port = pair->port;
    const int n = port->input->n;
    double low = INFINITY, high = -INFINITY;
    for (int y = 0; port->space_axes == DG_ALONG_BOTH && y < n; y += n / 8)
        for (int i = y * n; i < (y + 1) * n; i += n / 8) {
            const int corners[] = {i, i + 1, i + n, i + n + 1};
            double mean = 0, rounding = 0;
            for (int k = 0; k < OB_COUNT(corners); k++) {
                mean += left_at(port, form, corners[k]) / 4;
                rounding += (dg_rounding(port->undone[corners[k]], pair->channel->format) +
                             pair->channel->step) /
                            4;
            }
            low = isfinite(mean) ? fmin(low, mean + rounding) : low;
            high = isfinite(mean) ? fmax(high, mean - rounding) : high;
        }
    return high - low > 2 * pair->peakedness * (allowed + pair->rounding);
}

/* Takes off the best multiple of mode 0, or of a checkerboard, and returns it. */
static double remove_offset(const dg_port *port, bool alternating)
{
    const int n = port->input->n;
    const int columns = port->space_axes & DG_ALONG_X ? n : 1;
    const int rows = port->space_axes & DG_ALONG_Y ? n : 1;
    const int first = (rows == 1 ? n / 2 * n : 0) + (columns == 1 ? n / 2 : 0);
    double sum = 0, count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < columns; x++) {
                const int i = first + y * n + x, sign = alternating && (x + y) % 2 ? -1 : 1;
                if (!isfinite(port->undone[i]))
                    continue;
                if (pass == 0) {
                    sum += sign * port->residual[i];
                    count++;
                } else {
                    port->residual[i] -= sign * sum / count;
                }
            }
    return count > 0 ? sum / count : 0;
}

/* Takes the Nyquist mode off a row or a column, and returns its power. */
static double clear_line(const dg_port *port, int first, int stride)
{
    const int n = port->input->n;
    double sum = 0, count = 0;
    for (int i = 0, at = first; i < n; i++, at += stride) {
        sum += i % 2 ? -port->residual[at] : port->residual[at];
        count += isfinite(port->undone[at]) != 0;
    }
    for (int i = 0, at = first; i < n; i++, at += stride)
        if (isfinite(port->undone[at]))
            port->residual[at] -= i % 2 ? -sum / count : sum / count;
    return sum * sum / fmax(count, 1);
}

/* Returns the rms of what it took off. */
static double remove_nyquist(const dg_port *port)
{
    const int n = port->input->n;
    double power = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line < n; line++) {
            const int first = axis ? line : line * n;
            if (port->space_axes >> axis & 1) {
                power += clear_line(port, first, axis ? n : 1);
            } else {
                power += port->residual[first] * port->residual[first];
                port->residual[first] = 0;
            }
        }
    return sqrt(power) / n;
}

/* Under a checkerboard the offset may have come before the signs or after them. */
static double remove_offsets(const dg_port *port, const dg_layout *layout)
{
    const double before = remove_offset(port, false);
    const double after = layout->checker && port->space_axes ? remove_offset(port, true) : 0;
    return fabs(after) > fabs(before) ? after : before;
}

/* Each thing that is taken off was measured through the rounding, which adds a little slack. */
bool dg_comparison_holds_with_help(const dg_comparison *pair, dg_form form, double allowed,
                                   dg_outcome *outcome)
{
    const int n = pair->port->input->n;
    if (!pair->is_weighted && is_hopeless(pair, form, allowed))
        return false;
    if (dg_comparison_holds(pair, form, allowed))
        return true;
    /* Truncation moves the mean of values that have one sign, and of integers. */
    const bool may_be_biased = pair->field == OB_JACOBIAN || pair->channel->step > 0;
    const double least_offset = allowed / 2 + (may_be_biased ? 0.75 : 2.0 / n) * pair->rounding;
    double offset = remove_offsets(pair->port, &outcome->guess.layout);
    bool holds = fabs(offset) > least_offset && is_within(pair, allowed + 4 * pair->rounding / n);
    if (!holds) {
        const double leak = remove_nyquist(pair->port), slack = pair->rounding / sqrt(n);
        /* Holes couple the mean and the lines, so each is measured again. */
        for (int pass = 0; pair->holes > 0 && pass < 3; pass++) {
            offset += remove_offsets(pair->port, &outcome->guess.layout);
            remove_nyquist(pair->port);
        }
        outcome->leak = fmax(outcome->leak, leak / fabs(form.linear * pair->port->size));
        holds = outcome->leaks = leak > allowed / 2 + 2 * slack && is_within(pair, allowed + slack);
    }
    if (fabs(offset) > fmax(least_offset, fabs(outcome->offset)))
        outcome->offset = offset;
    return holds;
}

void dg_comparison_record(const dg_comparison *pair, double gain, double allowed,
                          dg_outcome *outcome)
{
    const dg_port *port = pair->port;
    const dg_summary left = dg_summarise(port->residual, dg_square(port->input->n));
    const double size = fabs(gain) * port->size, scale = fmax(size, allowed);
    const double residual = hypot(left.mean, left.deviation) / (scale > 0 ? scale : 1);
    outcome->is_hidden =
        (pair->frame == 0 || outcome->is_hidden) && size <= pair->rounding + allowed;
    if (pair->frame == 0 || !(residual <= outcome->residual)) {
        outcome->residual = residual;
        outcome->tolerance = scale > 0 ? (allowed + pair->rounding) / scale : 0;
        outcome->worst_frame = pair->frame;
    }
}
