/* What the files of this folder give to each other. */
#pragma once

#include "models/sea/pipeline/variant.h"

typedef struct {
    const ob_sea_params *params;
    const ob_pipeline *pipeline;
    ob_runner *runner;
    double *plane;       /* of one field, or of h0 as complex numbers */
    double last_seconds; /* of the last frame that was compared */
} pipeline_side;

/* side.c. Creating a side fills its resources and runs its set-up. */
ob_status pipeline_side_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error);
ob_status pipeline_side_advance(void *side, int cascade, double seconds, ob_error *error);
ob_status pipeline_side_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error);
void pipeline_side_destroy(void *side);

ob_format pipeline_storage(const ob_output *output);

/* One channel in our order of rows and modes, and still at the port's scale. */
ob_status pipeline_read_output(const pipeline_side *side, int output, int cascade, double *plane,
                               ob_error *error);

/* fills.c */
ob_status pipeline_fill(const pipeline_side *side, ob_error *error);

/* diagnosis.c: adds what `check` makes of a variant that failed to its keys. */
ob_status pipeline_diagnose(const model_case *current, model_variant *variant, ob_error *error);
