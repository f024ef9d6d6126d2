#include "diagnose/samples/port.h"

#include "core/memory.h"
#include "reference/sea/dispersion.h"

#include <stdlib.h>

static double complex h0_at(const dg_port *port, int n, int m)
{
    const int size = port->input->n, mask = size - 1;
    return port->golden->h0[((m + size / 2) & mask) * size + ((n + size / 2) & mask)];
}

dg_grid dg_port_grid(const dg_port *port, const dg_hypothesis *guess)
{
    const dg_motion *motion = &guess->motion;
    const double depth = guess->source.omits_coth ? INFINITY
                         : motion->depth_in_chop  ? motion->value
                                                  : port->golden->params->depth;
    return (dg_grid){dg_square(port->input->n), {port->dk, port->dk}, depth,
                     guess->source.stencil,     motion->bin_offset,   port->edges};
}

static double omega_of(const dg_port *port, const dg_motion *motion, double k)
{
    const ob_sea_params *params = port->golden->params;
    ref_water water = ref_water_of(params);
    water.depth = motion->law == DG_LAW_DEPTH ? motion->value : water.depth;
    const double exact = ref_omega(&water, k), omega = ref_looped_omega(exact, params->loop_period);
    if (motion->law == DG_LAW_FLOORED && omega > exact)
        return omega - 2 * M_PI / params->loop_period;
    return omega * (motion->law == DG_LAW_SCALED    ? motion->value
                    : motion->law == DG_LAW_NO_ROOT ? omega
                                                    : 1);
}

double dg_port_omega(const dg_port *port, dg_mode mode)
{
    return omega_of(port, &(dg_motion){0}, port->dk * sqrt(mode.n * mode.n + mode.m * mode.m));
}

/* H, or at the h0 stage the one of its terms that is stored. */
static double complex wave_at(const dg_port *port, const dg_hypothesis *guess, int frame,
                              dg_mode mode)
{
    const dg_motion *motion = &guess->motion;
    const int slip = motion->mirror == DG_MIRROR_OFF_BY_ONE;
    const double complex own = h0_at(port, mode.n, mode.m);
    const double complex opposite = motion->mirror == DG_MIRROR_SAME_CELL ? own
                                    : motion->mirror == DG_MIRROR_MISSING
                                        ? 0
                                        : h0_at(port, -mode.n - slip, -mode.m - slip);
    const double complex mirror =
        motion->mirror == DG_MIRROR_UNCONJUGATED ? opposite : conj(opposite);
    if (port->input->stage == OB_PORT_H0)
        return guess->source.content.mirrored ? mirror : own;
    if (own == 0 && mirror == 0)
        return 0;
    const dg_grid grid = dg_port_grid(port, guess);
    const bool is_cut_off = dg_is_cut_off(&grid, mode);
    if ((motion->drops_nyquist && dg_on_nyquist(mode, grid.shape)) ||
        (is_cut_off && port->edges.kind == DG_EDGE_DROPPED))
        return 0;
    const double omega = is_cut_off ? 0 : omega_of(port, motion, dg_wavenumber(&grid, mode));
    const double phase = omega * (dg_frame_seconds(port->input, frame) + motion->lag);
    const double complex turn = dg_turn((motion->reversed ? -phase : phase) + motion->extra_phase);
    return port->input->port.scale *
           (own * conj(turn) +
            mirror * (motion->mirror == DG_MIRROR_SAME_PHASE ? conj(turn) : turn));
}

static double complex field_factor(const dg_port *port, const dg_grid *grid, ob_field field,
                                   dg_mode mode)
{
    const double chop = dg_is_choppy(field) ? port->golden->params->choppiness : 1;
    return chop * dg_factor(grid, field, mode);
}

/* The complex array whose real part, after the stage's transforms, is the plane. */
static double complex spectrum_of(const dg_port *port, const dg_hypothesis *guess, dg_mode mode,
                                  double complex wave)
{
    if (wave == 0)
        return 0;
    const dg_source *source = &guess->source;
    const dg_grid grid = dg_port_grid(port, guess);
    double complex factor = field_factor(port, &grid, source->content.field, mode);
    if (source->partner_sign)
        factor += I * source->partner_sign * field_factor(port, &grid, source->partner, mode);
    return (source->content.imaginary           ? -I
            : source->content.kind == DG_NORMAL ? -1
                                                : 1) *
           factor * wave;
}

double complex dg_port_mode(const dg_port *port, const dg_hypothesis *guess, int frame,
                            dg_mode mode)
{
    const double complex own = spectrum_of(port, guess, mode, wave_at(port, guess, frame, mode));
    if (port->space_axes == DG_ALONG_BOTH && dg_is_hermitian(&guess->motion) &&
        !guess->source.content.imaginary)
        return own;
    const dg_mode opposite = {port->space_axes & DG_ALONG_X ? -mode.n : mode.n,
                              port->space_axes & DG_ALONG_Y ? -mode.m : mode.m};
    return (own + conj(spectrum_of(port, guess, opposite, wave_at(port, guess, frame, opposite)))) /
           2;
}

/* The channels of a frame mostly share one H. */
static void evolve(dg_port *port, const dg_hypothesis *guess, int frame)
{
    const dg_motion *now = &guess->motion, *held = &port->height_motion;
    if (frame == port->height_frame && port->input->stage != OB_PORT_H0 && dg_same_law(now, held) &&
        now->reversed == held->reversed && now->mirror == held->mirror &&
        now->bin_offset == held->bin_offset && now->drops_nyquist == held->drops_nyquist &&
        now->extra_phase == held->extra_phase)
        return;
    const int n = port->input->n;
#pragma omp parallel for schedule(dynamic, 16) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            port->height[y * n + x] = wave_at(port, guess, frame, dg_port_mode_at(port, x, y));
    port->height_motion = *now;
    port->height_frame = frame;
}

static ob_status render_jacobian(dg_port *port, const dg_hypothesis *guess, ob_error *error)
{
    const int n = port->input->n;
    const double chop = port->golden->params->choppiness;
    const dg_grid grid = dg_port_grid(port, guess);

    OB_TRY(
        dg_derive_gradients(&grid, port->height, OB_DISP_XX, port->work, &port->gradients, error));
    double sum = 0;
    for (int i = 0; i < n * n; i++) {
        port->linear[i] = chop * dg_formula_trace(&port->gradients, i);
        port->quadratic[i] =
            chop * chop * dg_formula_determinant(&port->gradients, i, guess->source.formula);
        sum += (port->linear[i] + port->quadratic[i]) * (port->linear[i] + port->quadratic[i]);
    }
    port->size = sqrt(sum) / n;
    return OB_OK;
}

static ob_status render_combined(dg_port *port, const dg_hypothesis *guess, ob_error *error)
{
    const int n = port->input->n;
    const dg_source *source = &guess->source;
    const dg_grid grid = dg_port_grid(port, guess);
    const double chop =
        (source->reverses_chop ? -1 : 1) * fabs(guess->gain) * port->golden->params->choppiness;
    OB_TRY(
        dg_derive_gradients(&grid, port->height, OB_SLOPE_X, port->work, &port->gradients, error));
    double sum = 0;
    for (int i = 0; i < n * n; i++) {
        port->linear[i] = dg_formula_slope(&port->gradients, i, source->content, source->formula,
                                           fabs(guess->gain), chop, &port->quadratic[i]) /
                          fabs(guess->gain);
        /* A normal's vertical part tells as much as the slopes that tilt it. */
        sum += pow(source->content.field == OB_HEIGHT ? hypot(port->gradients.planes[OB_SLOPE_X][i],
                                                              port->gradients.planes[OB_SLOPE_Y][i])
                                                      : port->quadratic[i] * port->linear[i],
                   2);
    }
    port->size = sqrt(sum) / n;
    return OB_OK;
}

ob_status dg_port_render(dg_port *port, const dg_hypothesis *guess, int frame, ob_error *error)
{
    evolve(port, guess, frame);
    if (guess->source.content.field == OB_JACOBIAN)
        return render_jacobian(port, guess, error);
    if (dg_is_combined(&guess->source))
        return render_combined(port, guess, error);
    const int n = port->input->n;
#pragma omp parallel for schedule(dynamic, 16) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++)
            port->work[y * n + x] =
                spectrum_of(port, guess, dg_port_mode_at(port, x, y), port->height[y * n + x]);
    OB_TRY(dg_transform(port->work, dg_square(n), port->space_axes, DG_INVERSE, error));
    double sum = 0;
    for (int i = 0; i < n * n; i++) {
        port->linear[i] = creal(port->work[i]);
        sum += dg_power(port->work[i]);
    }
    port->size = sqrt(sum) / n;
    return OB_OK;
}

ob_status dg_port_expect(dg_port *port, int channel, int frame, double *samples, ob_error *error)
{
    const dg_hypothesis right = dg_port_right(port, channel);
    OB_TRY(dg_port_render(port, &right, frame, error));
    const bool is_jacobian = right.source.content.field == OB_JACOBIAN;
    for (int i = 0; i < port->input->n * port->input->n; i++)
        samples[i] = is_jacobian ? 1 + (port->linear[i] + port->quadratic[i]) : port->linear[i];
    return OB_OK;
}

static void weigh_fields(dg_port *port)
{
    const int n = port->input->n;
    const dg_grid grid = dg_port_grid(port, &(dg_hypothesis){0});
    double power[OB_FIELD_COUNT] = {0}, moment[OB_FIELD_COUNT] = {0};
    for (int i = 0; i < n * n; i++) {
        const dg_mode mode = {i % n - n / 2, i / n - n / 2};
        const double variance = 2 * dg_power(port->golden->h0[i]);
        if (variance == 0)
            continue;
        port->has_nyquist |= dg_on_nyquist(mode, dg_square(n));
        const double omega = dg_port_omega(port, mode);
        for (int field = 0; field < OB_FIELD_COUNT; field++) {
            const double part = variance * dg_power(field_factor(port, &grid, field, mode));
            power[field] += part;
            moment[field] += part * omega * omega;
        }
    }
    for (int field = 0; field < OB_FIELD_COUNT; field++) {
        port->rms[field] = port->input->port.scale * sqrt(power[field]);
        port->omega_rms[field] = power[field] > 0 ? sqrt(moment[field] / power[field]) : 0;
    }
}

size_t dg_port_bytes(int n)
{
    return (size_t)n * n * (2 * sizeof(double complex) + 8 * sizeof(double));
}

ob_status dg_port_start(dg_port *port, const dg_golden *golden, const dg_input *input,
                        ob_error *error)
{
    const size_t count = (size_t)input->n * input->n;
    *port = (dg_port){
        .golden = golden,
        .input = input,
        .height_frame = -1,
        .dk = 2 * M_PI / golden->params->tiles[golden->cascade],
        .space_axes = input->stage > OB_PORT_ROWS    ? DG_ALONG_BOTH
                      : input->stage == OB_PORT_ROWS ? DG_ALONG_X
                                                     : 0,
    };
    OB_TRY(OB_ALLOCATE(port->height, count, error));
    OB_TRY(OB_ALLOCATE(port->work, count, error));
    OB_TRY(OB_ALLOCATE(port->linear, count, error));
    OB_TRY(OB_ALLOCATE(port->quadratic, count, error));
    OB_TRY(OB_ALLOCATE(port->undone, count, error));
    OB_TRY(OB_ALLOCATE(port->residual, count, error));
    weigh_fields(port);
    return OB_OK;
}

void dg_port_release(dg_port *port)
{
    free(port->height);
    free(port->work);
    free(port->linear);
    free(port->quadratic);
    free(port->undone);
    free(port->residual);
    dg_gradients_release(&port->gradients);
    *port = (dg_port){0};
}
