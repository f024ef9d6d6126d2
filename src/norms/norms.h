/* How far one array is from another. Measuring and judging are apart, because a floor may depend
 * on cascades that have not been measured yet. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { OB_FORMAT_FP16, OB_FORMAT_FP32, OB_FORMAT_FP64 } ob_format;

typedef struct {
    const void *actual;
    bool actual_is_double; /* else float */
    const double *expected;
    size_t count;      /* of samples */
    bool is_complex;   /* a sample is two numbers, and the worst error is relative to the largest
                          magnitude */
    double rest_value; /* taken off the expected values before their rms */
    ob_format storage; /* what the actual values were rounded to */
    bool forgive_rounding; /* takes half a storage ulp off each sample's error */
} ob_comparison;

typedef struct {
    double rms, largest;         /* of the expected values */
    double rms_error, max_error; /* NAN when any value on either side is not finite */
    size_t worst;                /* the sample with max_error, or the first that is not finite */
    double forgiven;             /* of each error near the rest value */
    double worst_actual[2], worst_expected[2];
    bool is_complex;
    ob_format storage;
} ob_norms;

ob_norms ob_measure(const ob_comparison *comparison);

typedef struct {
    double rel_l2, max_over_rms;
    double rms_floor;
    double share_floor; /* a further floor: this share of the rms over all cascades */
} ob_tolerance;

typedef struct {
    double rel_l2, max_over_rms, max_ulp;
    bool pass;
} ob_verdict;

ob_verdict ob_judge(const ob_norms *norms, const ob_tolerance *tolerance, double overall_rms);
