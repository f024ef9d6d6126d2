/* Gauss-Newton steps on a lag or on the value of a law, with the gain and an offset left free. */
#include "diagnose/samples/confirm.h"

#define PROBE 1e-4 /* rad: how far the trial step moves a typical phase */

static double *parameter_of(dg_hypothesis *guess)
{
    return guess->motion.lag != 0 ? &guess->motion.lag : &guess->motion.value;
}

/* The change of it that moves a typical phase by about one radian, or less. */
static double value_per_radian(const dg_port *port, const dg_hypothesis *guess, int frame)
{
    const double omega = port->omega_rms[guess->source.content.field];
    if (guess->motion.lag != 0)
        return 1 / omega;
    return guess->motion.value / fmax(1, omega * fabs(dg_frame_seconds(port->input, frame)));
}

static double model_at(const dg_port *port, const dg_hypothesis *guess, int i)
{
    const bool is_jacobian = guess->source.content.field == OB_JACOBIAN;
    return port->linear[i] + (is_jacobian ? guess->gain * port->quadratic[i] : 0);
}

static ob_status take_step(dg_port *port, int channel, int frame, dg_hypothesis *guess,
                           ob_error *error)
{
    const int count = port->input->n * port->input->n;
    const double step = PROBE * value_per_radian(port, guess, frame);
    dg_hypothesis probe = *guess;
    *parameter_of(&probe) += step;
    OB_TRY(dg_port_render(port, &probe, frame, error));
    for (int i = 0; i < count; i++)
        port->residual[i] = model_at(port, guess, i);
    OB_TRY(dg_port_render(port, guess, frame, error));
    dg_port_undo(port, &guess->layout, channel, frame);
    for (int i = 0; i < count; i++) {
        port->linear[i] = model_at(port, guess, i);
        port->residual[i] -= port->linear[i];
    }
    double factors[2];
    dg_regress(port->undone, port->linear, port->residual, dg_square(port->input->n), factors);
    const double steps = factors[1] / factors[0];
    if (fabs(steps) < 1 / PROBE) {
        *parameter_of(guess) += steps * step;
        guess->gain = factors[0];
    }
    return OB_OK;
}

ob_status dg_polish_law(const dg_strong *strong, int channel, dg_hypothesis *guess, ob_error *error)
{
    /* The early frame brings the value near enough for the late one, which is more exact. */
    const bool has_late = guess->motion.lag == 0 && strong->frame_count > 1 &&
                          strong->port->input->frames[strong->frames[1]].ticks != 0;
    const int frames[] = {0, 0, has_late};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++)
        OB_TRY(take_step(strong->port, channel, strong->frames[frames[i]], guess, error));
    return OB_OK;
}
