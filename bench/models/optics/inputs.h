/* The cases of --model optics: the functions by themselves, and small pictures. */
#ifndef OB_BENCH_MODELS_OPTICS_CASES_H
#define OB_BENCH_MODELS_OPTICS_CASES_H

#include "models/optics/stages.h"
#include "models/optics/look.h"

typedef enum {
    CASE_FUNCTIONS,
    CASE_SEA,
    CASE_UNDERWATER,
    CASE_SHALLOWS,
    CASE_BEACH,
    CASE_COUNT,
} optics_case;

/* Ends in NULL. */
extern const char *const optics_case_names[CASE_COUNT + 1];

typedef struct {
    optics_case which;
    const char *size;
    int samples;
    const ob_sea_params *sea; /* the beach has its own */
    ob_shape shape;           /* of the sea's kernels */
    render_foam foam;
} optics_request;

/* A picture's case, set up on the device. Start from a zeroed one, and destroy it after a failure
 * too. */
typedef struct {
    optics_case which;
    ob_sea_params sea_params;
    render_sea sea;
    render_beach beach;
} optics_subject;

ob_status optics_subject_create(ob_device *device, const optics_request *request,
                                optics_subject *subject, ob_error *error);
void optics_subject_destroy(optics_subject *subject);

/* Queues a picture. The beach's water stays at one time, and only its ripples move. */
ob_status optics_subject_enqueue(optics_subject *subject, int64_t ticks, ob_error *error);

/* Compares the picture that was queued last. */
ob_status optics_subject_check(const optics_subject *subject, check_rows *rows, ob_error *error);

#endif
