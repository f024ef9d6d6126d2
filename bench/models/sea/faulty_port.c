#include "models/sea/faulty_port.h"

#include "core/complex.h"
#include "core/memory.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/reference.h"

#include <fftw3.h>
#include <math.h>
#include <stdlib.h>

struct faulty_port {
    const ob_sea_params *params;
    double complex *modes;
    double complex *h0; /* as the port makes it */
    double *held;       /* a plane of samples */
    fftw_plan transform;
    double rms; /* of the height that the frame's h0 gives */
};

size_t faulty_port_bytes(int n)
{
    return (size_t)n * n * (2 * sizeof(double complex) + sizeof(double));
}

ob_status faulty_port_create(const ob_sea_params *params, faulty_port **port, ob_error *error)
{
    const int n = params->n;
    OB_TRY(OB_ALLOCATE(*port, 1, error));
    faulty_port *made = *port;
    made->params = params;
    OB_TRY(OB_ALLOCATE(made->modes, (size_t)n * n, error));
    OB_TRY(OB_ALLOCATE(made->h0, (size_t)n * n, error));
    OB_TRY(OB_ALLOCATE(made->held, (size_t)n * n, error));
    made->transform =
        fftw_plan_dft_2d(n, n, made->modes, made->modes, FFTW_BACKWARD, FFTW_ESTIMATE);
    return OB_OK;
}

void faulty_port_destroy(faulty_port **port)
{
    if (!*port)
        return;
    fftw_destroy_plan((*port)->transform);
    free((*port)->held);
    free((*port)->h0);
    free((*port)->modes);
    free(*port);
    *port = NULL;
}

/* At any storage indices, modulo N. */
static double complex h0_at(const faulty_port *port, const faulty_frame *frame, int x, int y)
{
    const int n = port->params->n;
    x = (x + n) % n;
    y = (y + n) % n;
    if (frame->fault == OB_FAULT_DC_OFFSET && x == n / 2 && y == n / 2)
        return port->rms / 4;
    if (frame->fault == OB_FAULT_NYQUIST_LEAK && (x == 0 || y == 0))
        return 0.005 * port->rms / sqrt(n) * cexp(I * (x * x + 2 * y * y));
    if (frame->fault == OB_FAULT_GAIN)
        return M_SQRT2 * frame->h0[y * n + x];
    if (frame->fault == OB_FAULT_UNEXPLAINED)
        return (1 + 0.1 * sin(x * x + 2 * y * y)) * frame->h0[y * n + x];
    return frame->h0[y * n + x];
}

static double phase_of(const faulty_port *port, const faulty_frame *frame, ob_field field,
                       double omega)
{
    const double time = ref_looped_time(frame->ticks, port->params->loop_period);
    switch (frame->fault) {
    case OB_FAULT_TIME_REVERSED:
        return -omega * time;
    case OB_FAULT_DISPERSION:
        return 1.1 * omega * time;
    case OB_FAULT_PHASE_PRECISION:
        return (float)omega * (float)((double)frame->ticks / OB_TICKS_PER_SECOND);
    case OB_FAULT_INCONSISTENT_FIELDS:
        return omega * (field == OB_SLOPE_X || field == OB_SLOPE_Y ? time - 1 : time);
    default:
        return omega * time;
    }
}

/* The field that shares a transform with each; the first of a pair is the real part. */
static const ob_field partners[OB_LINEAR_FIELD_COUNT] = {
    [OB_HEIGHT] = OB_DISP_XY,  [OB_DISP_XY] = OB_HEIGHT,  [OB_DISP_X] = OB_DISP_Y,
    [OB_DISP_Y] = OB_DISP_X,   [OB_SLOPE_X] = OB_SLOPE_Y, [OB_SLOPE_Y] = OB_SLOPE_X,
    [OB_DISP_XX] = OB_DISP_YY, [OB_DISP_YY] = OB_DISP_XX,
};

static double complex mode_of(const faulty_port *port, const faulty_frame *frame, ob_field field,
                              int x, int y)
{
    const ob_sea_params *params = port->params;
    const int slip = frame->fault == OB_FAULT_MIRROR_INDEX, middle = params->n / 2;
    const double complex own = h0_at(port, frame, x, y);
    const double complex opposite = h0_at(port, frame, -x - slip, -y - slip);
    const double complex mirror = frame->fault == OB_FAULT_POINT_SYMMETRIC ? own
                                  : frame->fault == OB_FAULT_NOT_HERMITIAN ? conj(opposite)
                                                                           : opposite;
    const double offset = frame->fault == OB_FAULT_HALF_BIN ? 0.5 : 0;
    if (own == 0 && mirror == 0)
        return 0;
    const ref_water water = ref_water_of(params);
    const double dk = ref_mode_spacing(params, frame->cascade);
    const double kx = dk * (x - middle + offset), ky = dk * (y - middle + offset),
                 k = hypot(kx, ky);
    const double lambda = (frame->fault == OB_FAULT_CHOP_SIGN ? -1 : 1) * params->choppiness;
    const double chop = k > 0 ? lambda * ref_coth_kd(&water, k) / k : 0;
    const double complex factors[OB_LINEAR_FIELD_COUNT] = {
        [OB_HEIGHT] = 1,
        [OB_DISP_X] = I * chop * kx,
        [OB_DISP_Y] = I * chop * ky,
        [OB_SLOPE_X] = I * kx,
        [OB_SLOPE_Y] = I * ky,
        [OB_DISP_XX] = -chop * kx * kx,
        [OB_DISP_YY] = -chop * ky * ky,
        [OB_DISP_XY] = -chop * kx * ky,
    };
    double complex factor = factors[field];
    if (frame->fault == OB_FAULT_NYQUIST_LEAK || frame->fault == OB_FAULT_NOT_HERMITIAN)
        factor += (field < partners[field] ? I : -I) * factors[partners[field]];
    const double omega = ref_looped_omega(ref_omega(&water, k), params->loop_period);
    const double complex turn = cexp(-I * phase_of(port, frame, field, omega));
    return factor * (own * turn + conj(mirror * turn));
}

/* Where the sample that belongs at (x, y) is stored. */
static int place_of(ob_fault fault, int n, int x, int y)
{
    switch (fault) {
    case OB_FAULT_TRANSPOSED:
        return x * n + y;
    case OB_FAULT_FLIP_X:
        return y * n + n - 1 - x;
    case OB_FAULT_FLIP_Y:
        return (n - 1 - y) * n + x;
    case OB_FAULT_SHIFTED:
        return (y + n / 2) % n * n + (x + n / 2) % n;
    default:
        return y * n + x;
    }
}

/* To the 11 bits of fp16, without its narrow range. */
static double shorten(double value)
{
    int exponent;
    const double fraction = frexp(value, &exponent);
    return ldexp(rint(ldexp(fraction, 11)), exponent - 11);
}

static void linear_field(const faulty_port *port, const faulty_frame *frame, ob_field field,
                         double *samples)
{
    const int n = port->params->n;
#pragma omp parallel for num_threads(ob_host_cores())
    for (int i = 0; i < n * n; i++)
        port->modes[i] = mode_of(port, frame, field, i % n, i / n);
    for (int i = 0; frame->fault == OB_FAULT_STORAGE_PRECISION && i < n * n; i++)
        port->modes[i] = CMPLX(shorten(creal(port->modes[i])), shorten(cimag(port->modes[i])));
    fftw_execute(port->transform);
    for (int i = 0; i < n * n; i++) {
        const int x = i % n, y = i / n;
        const int sign = (x + y) % 2 && frame->fault != OB_FAULT_CHECKERBOARD ? -1 : 1;
        samples[place_of(frame->fault, n, x, y)] = sign * creal(port->modes[i]);
    }
}

static void jacobian(const faulty_port *port, const faulty_frame *frame, double *samples)
{
    const int count = port->params->n * port->params->n;
    double *held = port->held;
    linear_field(port, frame, OB_DISP_XX, samples);
    linear_field(port, frame, OB_DISP_YY, held);
    for (int i = 0; i < count; i++)
        samples[i] += held[i] + samples[i] * held[i];
    linear_field(port, frame, OB_DISP_XY, held);
    for (int i = 0; i < count; i++)
        samples[i] = 1 + (samples[i] -
                          (frame->fault == OB_FAULT_JACOBIAN_SIGN ? -1 : 1) * held[i] * held[i]);
}

/* The faults that are in h0 before anything is made of it. */
static ob_status make_h0(const faulty_port *port, const faulty_frame *frame, ob_error *error)
{
    ob_sea_params params = *port->params;
    const ref_water water = ref_water_of(&params);
    const int n = params.n;
    double k_min, k_max;
    ref_band(&params, frame->cascade, &k_min, &k_max);
    params.bands = frame->fault == OB_FAULT_CASCADE_OVERLAP ? OB_BANDS_OVERLAP : params.bands;
    if (frame->fault == OB_FAULT_CASCADE_OVERLAP || frame->fault == OB_FAULT_SHARED_NOISE) {
        OB_TRY(ref_variance(&params, frame->cascade, port->held, error));
        ref_amplitudes(&params, frame->fault == OB_FAULT_SHARED_NOISE ? 0 : frame->cascade,
                       port->held, port->h0);
        return OB_OK;
    }
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            const double k =
                ref_mode_spacing(&params, frame->cascade) * hypot(x - n / 2.0, y - n / 2.0);
            const bool is_lost = frame->fault == OB_FAULT_CASCADE_GAP && k < 1.7 * k_min;
            const bool is_tilted = frame->fault == OB_FAULT_SPECTRUM_SHAPE && k > 0;
            port->h0[y * n + x] = frame->h0[y * n + x] *
                                  (is_tilted ? sqrt(k / ref_group_speed(&water, k)) : !is_lost);
        }
    return OB_OK;
}

ob_status faulty_port_field(faulty_port *port, const faulty_frame *given, ob_field field,
                            double *samples, ob_error *error)
{
    const int n = port->params->n;
    const faulty_frame *frame =
        &(faulty_frame){given->fault, given->cascade, port->h0, given->ticks};
    OB_TRY(make_h0(port, given, error));
    double variance = 0;
    for (int i = 0; i < n * n; i++)
        variance += 2 * creal(frame->h0[i] * conj(frame->h0[i]));
    port->rms = sqrt(variance);
    if (frame->fault == OB_FAULT_CHANNELS_SWAPPED && (field == OB_DISP_X || field == OB_DISP_Y))
        field = partners[field];
    if (field == OB_JACOBIAN)
        jacobian(port, frame, samples);
    else
        linear_field(port, frame, field, samples);
    if (frame->fault == OB_FAULT_NON_FINITE)
        samples[n / 2 * n + n / 2] = NAN;
    for (int i = 0; frame->fault == OB_FAULT_CLIPPED && field == OB_HEIGHT && i < n * n; i++)
        samples[i] = fmax(samples[i], -port->rms);
    return OB_OK;
}
