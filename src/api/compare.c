#include "api/boundary.h"
#include "norms/tolerance.h"
#include "params/fields.h"

#include <math.h>

static ob_status check_comparison(const oceanbench_comparison *comparison, ob_error *error)
{
    OB_API_REQUIRE(comparison->actual, error);
    OB_API_REQUIRE(comparison->expected, error);
    OB_TRY(ob_api_check_field(comparison->field, error));
    OB_TRY(ob_api_check_precision(comparison->precision, error));
    OB_TRY(ob_api_check_reserved(comparison->reserved, error));
    OB_TRY(ob_api_check_reserved(comparison->reserved_too, error));
    OB_TRY(ob_api_check_halves(comparison->halves, comparison->precision, error));
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(comparison->seconds, &ticks, error));
    const int cascades = comparison->cascades;
    if (cascades < 1 || cascades > OB_MAX_CASCADES)
        return OB_FAIL(error, OB_BAD_INPUT, "cascades is %d; use 1 to %d", cascades,
                       OB_MAX_CASCADES);
    if (comparison->samples == 0 || comparison->samples % (size_t)cascades)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "samples is %zu; give the count of all %d cascades together, above 0",
                       comparison->samples, cascades);
    /* An absurd frequency would widen the tolerance until anything passed. */
    for (int i = 0; comparison->omega_max && i < cascades; i++)
        if (!(comparison->omega_max[i] >= 0 && comparison->omega_max[i] <= 2 * M_PI * OB_MAX_HERTZ))
            return OB_FAIL(error, OB_BAD_INPUT, "omega_max[%d] is %g; use 0 to %.0f rad/s", i,
                           comparison->omega_max[i], 2 * M_PI * OB_MAX_HERTZ);
    return OB_OK;
}

static ob_norms measure_cascade(const oceanbench_comparison *all, int cascade)
{
    const bool is_double = all->precision == OCEANBENCH_FP64;
    const size_t count = all->samples / (size_t)all->cascades, first = cascade * count;
    ob_norms norms = ob_measure(&(ob_comparison){
        .actual = (const char *)all->actual + first * (is_double ? sizeof(double) : sizeof(float)),
        .actual_is_double = is_double,
        .expected = all->expected + first,
        .count = count,
        .rest_value = ob_fields[all->field].rest_value,
        .storage = is_double                               ? OB_FORMAT_FP64
                   : all->halves & OCEANBENCH_HALF_STORAGE ? OB_FORMAT_FP16
                                                           : OB_FORMAT_FP32,
        .forgive_rounding = all->field == OCEANBENCH_JACOBIAN,
    });
    norms.worst += first;
    return norms;
}

static oceanbench_verdict judge_cascade(const oceanbench_comparison *all, int cascade,
                                        const ob_norms *norms, double overall_rms)
{
    const double phase = all->omega_max ? all->omega_max[cascade] * all->seconds : 0;
    const ob_tolerance tolerance =
        all->halves & OCEANBENCH_HALF_INTERMEDIATE
            ? ob_tolerance_half_intermediate(norms->storage, true)
            : ob_tolerance_end_to_end(norms->storage, all->seconds, phase);
    const ob_verdict verdict = ob_judge(norms, &tolerance, overall_rms);
    return (oceanbench_verdict){
        .pass = verdict.pass,
        .cascade = cascade,
        .worst = norms->worst,
        .rel_l2 = verdict.rel_l2,
        .max_over_rms = verdict.max_over_rms,
        .max_ulp = verdict.max_ulp,
        .rel_l2_limit = tolerance.rel_l2,
        .max_over_rms_limit = tolerance.max_over_rms,
    };
}

/* The error as a multiple of what is allowed. */
static double severity(const oceanbench_verdict *verdict)
{
    if (isnan(verdict->rel_l2))
        return INFINITY;
    return fmax(verdict->rel_l2 / verdict->rel_l2_limit,
                verdict->max_over_rms / verdict->max_over_rms_limit);
}

static oceanbench_verdict judge(const oceanbench_comparison *all)
{
    ob_norms norms[OB_MAX_CASCADES] = {0};
    double squares = 0;
    for (int i = 0; i < all->cascades; i++) {
        norms[i] = measure_cascade(all, i);
        squares += norms[i].rms * norms[i].rms;
    }
    oceanbench_verdict worst = {0};
    bool pass = true;
    for (int i = 0; i < all->cascades; i++) {
        const oceanbench_verdict own =
            judge_cascade(all, i, &norms[i], sqrt(squares / all->cascades));
        pass &= own.pass;
        if (i == 0 || severity(&own) > severity(&worst))
            worst = own;
    }
    worst.pass = pass;
    return worst;
}

static ob_status compare(const oceanbench_comparison *comparison, oceanbench_verdict *verdict,
                         ob_error *error)
{
    OB_API_REQUIRE(verdict, error);
    *verdict = (oceanbench_verdict){.rel_l2 = NAN, .max_over_rms = NAN, .max_ulp = NAN};
    OB_API_REQUIRE(comparison, error);
    oceanbench_comparison all;
    OB_TRY(ob_api_copy_sized(comparison,
                             offsetof(oceanbench_comparison, omega_max) + sizeof(void *), &all,
                             sizeof all, error));
    all.cascades = all.cascades ? all.cascades : 1;
    OB_TRY(check_comparison(&all, error));
    *verdict = judge(&all);
    return OB_OK;
}

oceanbench_status oceanbench_compare(const oceanbench_comparison *comparison,
                                     oceanbench_verdict *verdict, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(compare(comparison, verdict, &cause), &cause, error);
}
