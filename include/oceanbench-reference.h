/* liboceanbench-reference: the same sea in double precision on the host, which the kernels are
 * checked against. It needs neither OpenCL nor liboceanbench, whose header gives only the types and
 * the conventions. It links FFTW, which is under the GPL.
 *
 * Creating and destroying call FFTW's planner, so no other thread may plan meanwhile. */
#ifndef OCEANBENCH_REFERENCE_H
#define OCEANBENCH_REFERENCE_H

#include "oceanbench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oceanbench_reference oceanbench_reference;

/* NULL `params` are the defaults; their device, queue and precision are not used. After a failure
 * `*reference` is NULL. */
oceanbench_status oceanbench_reference_create(const oceanbench_params *params,
                                              oceanbench_reference **reference,
                                              oceanbench_error *error);

/* Clears the handle. A NULL pointer or handle is ignored. */
void oceanbench_reference_destroy(oceanbench_reference **reference);

/* NULL for a NULL reference. */
const oceanbench_info *oceanbench_reference_info(const oceanbench_reference *reference);

/* Computes a field, [cascade][y][x], at a time that is rounded as in oceanbench_sea_evaluate().
 * `bytes` must be exactly its size: the info's `samples` in doubles. */
oceanbench_status oceanbench_reference_read(oceanbench_reference *reference, double seconds,
                                            oceanbench_field field, double *samples, size_t bytes,
                                            oceanbench_error *error);

#ifdef __cplusplus
}
#endif

#endif
