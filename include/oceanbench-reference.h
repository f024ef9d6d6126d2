/* liboceanbench-reference: the same sea in double precision on the host, which the kernels are
 * checked against. It needs neither OpenCL nor liboceanbench, whose header gives only the types and
 * the conventions. It links FFTW, which is under the GPL.
 *
 * Creating, querying and destroying call FFTW's planner, so no other thread may plan meanwhile. */
#ifndef OCEANBENCH_REFERENCE_H
#define OCEANBENCH_REFERENCE_H

#include "oceanbench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oceanbench_reference oceanbench_reference;

/* NULL `params` are the defaults; only their sea state and `warn` are used. After a failure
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

/* Each does for the reference what the call of that name does for a sea, with the same arrays. */
oceanbench_status oceanbench_reference_update(oceanbench_reference *reference,
                                              const oceanbench_params *params,
                                              oceanbench_error *error);
oceanbench_status oceanbench_reference_read_h0(oceanbench_reference *reference, double *h0,
                                               size_t bytes, oceanbench_error *error);
oceanbench_status oceanbench_reference_write_h0(oceanbench_reference *reference, const double *h0,
                                                size_t bytes, oceanbench_error *error);

/* What a query gives at that time. `velocities` may be NULL. */
oceanbench_status oceanbench_reference_query(oceanbench_reference *reference, double seconds,
                                             size_t count, const double *positions,
                                             oceanbench_point *points, double *velocities,
                                             oceanbench_error *error);

#ifdef __cplusplus
}
#endif

#endif
