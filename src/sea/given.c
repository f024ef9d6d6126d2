/* Seas whose h0 comes from elsewhere: from the caller, or from the sea whose derivative they are.
 */
#include "core/memory.h"
#include "sea/internal.h"

#include <stdlib.h>

/* The pairs of kernels/sea/amplitudes.cl. */
static void pair_up(const ob_sea *sea, const double complex *h0, double *pairs)
{
    const int size = sea->params.n, half = size / 2;
    const double complex *centre = h0 + (size_t)half * size + half;
    for (int m = 1 - half; m < half; m++) {
        for (int n = 0; n < half; n++) {
            const double complex own = centre[m * size + n], mirror = centre[-m * size - n];
            double *pair = pairs + 4 * ob_sea_slot(sea, size, n, m & (size - 1));
            pair[0] = creal(own);
            pair[1] = cimag(own);
            pair[2] = creal(mirror);
            pair[3] = -cimag(mirror);
        }
    }
}

/* `scratch` has three doubles a mode, and zeros on the Nyquist row of its pairs. */
static ob_status write_cascade(ob_sea *sea, int cascade, const double complex *h0, double *scratch,
                               ob_error *error)
{
    const size_t modes = ob_sea_samples(sea);
    double *variance = scratch + 2 * modes;
    pair_up(sea, h0, scratch);
    for (size_t i = 0; i < modes; i++)
        variance[i] = 2 * (creal(h0[i]) * creal(h0[i]) + cimag(h0[i]) * cimag(h0[i]));
    OB_TRY(ob_buffer_write_reals(sea->device, &sea->buffers[OB_PAIRS], 2 * modes * cascade,
                                 2 * modes, scratch, ob_sea_is_double(sea), error));
    return ob_buffer_write_reals(sea->device, &sea->buffers[OB_VARIANCE], modes * cascade, modes,
                                 variance, ob_sea_is_double(sea), error);
}

ob_status ob_sea_write_h0(ob_sea *sea, const double complex *h0, ob_error *error)
{
    double *scratch = NULL;
    ob_status status = OB_ALLOCATE(scratch, 3 * ob_sea_samples(sea), error);
    for (int i = 0; i < sea->params.cascades && status == OB_OK; i++)
        status = write_cascade(sea, i, h0 + i * ob_sea_samples(sea), scratch, error);
    free(scratch);
    OB_TRY(status);
    sea->has_given_h0 = true;
    if (ob_sea_is_fused(sea))
        OB_TRY(ob_fused_follow_bands(sea, error));
    return ob_state_follow_pairs(sea, error);
}

static ob_status copy_h0(ob_sea *from, ob_sea *to, ob_error *error)
{
    double complex *h0 = NULL;
    ob_status status = OB_ALLOCATE(h0, from->params.cascades * ob_sea_samples(from), error);
    for (int i = 0; i < from->params.cascades && status == OB_OK; i++)
        status = ob_sea_read_h0(from, i, h0 + i * ob_sea_samples(from), error);
    if (status == OB_OK)
        status = ob_sea_write_h0(to, h0, error);
    free(h0);
    return status;
}

ob_status ob_sea_create_derivative(ob_sea *sea, ob_sea **derivative, ob_error *error)
{
    const ob_sea_config config = {
        .run = sea->config.run, .tuning = sea->config.tuning, .is_derivative = true};
    OB_TRY(ob_sea_create(sea->device, &sea->params, &config, derivative, error));
    const ob_status status = sea->has_given_h0 ? copy_h0(sea, *derivative, error) : OB_OK;
    if (status != OB_OK)
        ob_sea_destroy(derivative);
    return status;
}
