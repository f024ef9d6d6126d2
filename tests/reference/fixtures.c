#include "fixtures.h"

#include "reference/sea/quadrature.h"

ob_sea_params sea_of(ob_spectrum spectrum)
{
    ob_sea_params params = ob_sea_params_default();
    params.systems[0].spectrum = spectrum;
    return params;
}

ob_sea_params sea_on_tile(int n, double tile)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = n;
    params.cascades = 1;
    params.tiles[0] = tile;
    return params;
}

ref_system system_of(const ob_sea_params *params)
{
    ob_error error;
    ref_spectrum spectrum;
    ASSERT_OK(ref_spectrum_init(params, &spectrum, &error));
    return spectrum.systems[0];
}

double *variance_of(const ob_sea_params *params, int cascade)
{
    ob_error error;
    double *variance = NULL;
    ASSERT_OK(OB_ALLOCATE(variance, (size_t)params->n * params->n, &error));
    ASSERT_OK(ref_variance(params, cascade, variance, &error));
    return variance;
}

double complex *amplitudes_of(const ob_sea_params *params, int cascade)
{
    ob_error error;
    double complex *h0 = NULL;
    ASSERT_OK(OB_ALLOCATE(h0, (size_t)params->n * params->n, &error));
    double *variance = variance_of(params, cascade);
    ref_amplitudes(params, cascade, variance, h0);
    free(variance);
    return h0;
}

int mode_index(const ob_sea_params *params, int n, int m)
{
    return (m + params->n / 2) * params->n + n + params->n / 2;
}

double cascade_moment(const ob_sea_params *params, int cascade, int power)
{
    double *variance = variance_of(params, cascade), sum = 0;
    const double dk = 2 * M_PI / params->tiles[cascade];
    for (int m = -params->n / 2; m < params->n / 2; m++)
        for (int n = -params->n / 2; n < params->n / 2; n++)
            sum += variance[mode_index(params, n, m)] * pow(dk * sqrt(n * n + m * m), power);
    free(variance);
    return sum;
}

double represented_hs(const ob_sea_params *params)
{
    double m0 = 0;
    for (int cascade = 0; cascade < params->cascades; cascade++)
        m0 += cascade_moment(params, cascade, 0);
    return 4 * sqrt(m0);
}

typedef struct {
    const ref_system *system;
    double k;
} circle;

static double psi_on_circle(double angle, const void *context)
{
    const circle *c = context;
    return ref_system_psi(c->system, c->k * cos(angle), c->k * sin(angle));
}

/* Panels end at every tenth degree, which is where the tests put their kinks. */
double density_from_psi(const ref_system *system, double k)
{
    const circle c = {system, k};
    return ref_integrate(psi_on_circle, &c, -M_PI, M_PI, 36) * k /
           ref_group_speed(&system->water, k);
}

ref_frame *frame_at(const ob_sea_params *params, const double complex *h0, double seconds)
{
    ob_error error;
    ref_frame *frame = NULL;
    ASSERT_OK(ref_frame_create(params->n, &frame, &error));
    ref_frame_evolve(frame, params, 0, h0, llround(seconds * OB_TICKS_PER_SECOND));
    return frame;
}

double log_uniform(uint64_t *state, double low, double high)
{
    return low * pow(high / low, test_uniform(state));
}
