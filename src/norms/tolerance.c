#include "norms/tolerance.h"

#include <float.h>
#include <math.h>

#define DAY 86400.0
#define FP32_RMS_FLOOR 1e-12
#define SHARE_FLOOR 1e-3

static ob_tolerance fp64_tolerance(double phase)
{
    /* Two double-precision values of omega t differ by this much, whoever computes them. */
    const double rel_l2 = 1e-12 + 0x1p-51 * fabs(phase);
    /* Squares of smaller values underflow in double, so no rms can be formed. */
    return (ob_tolerance){rel_l2, 10 * rel_l2, .rms_floor = 1e-140};
}

ob_tolerance ob_tolerance_from_h0(ob_format storage, double seconds, double phase)
{
    if (storage == OB_FORMAT_FP64)
        return fp64_tolerance(phase);
    return (ob_tolerance){fabs(seconds) <= DAY ? 5e-7 : 1e-6, 1e-5, FP32_RMS_FLOOR, 0};
}

ob_tolerance ob_tolerance_end_to_end(ob_format storage, double seconds, double phase)
{
    (void)seconds; /* callers choose between the two tolerances by pointer */
    if (storage == OB_FORMAT_FP64) {
        ob_tolerance fp64 = fp64_tolerance(phase);
        fp64.share_floor = SHARE_FLOOR;
        return fp64;
    }
    const ob_tolerance fp32 = {2e-6, 2e-5, FP32_RMS_FLOOR, SHARE_FLOOR};
    /* Rounding to 11 bits costs at most 2^-11/sqrt(3) in rms, and 2^-11 of an 8 sigma crest. Below
     * the floor the values are subnormal and lose further bits. */
    const ob_tolerance fp16 = {3e-4, 4e-3, 0x1p-13, SHARE_FLOOR};
    return storage == OB_FORMAT_FP16 ? fp16 : fp32;
}

ob_tolerance ob_tolerance_half_intermediate(ob_format storage, bool is_end_to_end)
{
    /* The weaker of two fields in one plane takes up to 1.6 roundings of 2^-11/sqrt(3), and fp16
     * storage adds one in quadrature. The worst sample has six times the first, and the storage's.
     */
    return (ob_tolerance){6e-4, 7e-3, ob_tolerance_end_to_end(storage, 0, 0).rms_floor,
                          is_end_to_end ? SHARE_FLOOR : 0};
}

double ob_tolerance_latest_seconds(double omega_max, bool is_probed)
{
    /* The two sides' frequencies differ by an epsilon or two, of which the phase may take 2e-7. */
    return 1e-7 / (is_probed ? DBL_EPSILON : (double)LDBL_EPSILON) / omega_max;
}
