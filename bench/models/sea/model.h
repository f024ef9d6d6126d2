/* The open sea in the harness. A case is one sea; its variants are plans and peers, whose `config`
 * is an ob_sea_config that becomes the fitted one, and perhaps a pipeline (pipeline/variant.h). */
#pragma once

#include "harness/model.h"
#include "pipeline/pipeline.h"
#include "sea/probe/setup.h"
#include "sea/surface/surface.h"

extern const model sea_model;

#define STAGE_NOISE "noise"
#define STAGE_H0 "h0"
#define STAGE_EVOLVED "evolved"
#define STAGE_TRANSFORM "transform"
#define STAGE_FIELDS "fields"

/* The kernels that build on a sea. Each is a stage of its own, which `verify --with` adds. */
typedef enum {
    PART_SURFACE,
    PART_POINTS,
    PART_ENSEMBLE,
    PART_PROBE,
    PART_DESIGN,
    PART_COUNT
} sea_part;

/* Ends in NULL. */
extern const char *const sea_part_names[PART_COUNT + 1];

/* A model_field's id is an ob_field or one of these. */
enum { SEA_H0 = OB_FIELD_COUNT, SEA_VARIANCE, SEA_FIELD_COUNT };

typedef struct {
    int n, m;
    double complex h0;
} sea_mode;

/* Start from sea_case_init(), and do not move it. */
typedef struct {
    model_case current; /* whose inputs are this */
    ob_sea_params params;
    model_field fields[SEA_FIELD_COUNT];
    unsigned parts;              /* a bit for each to verify */
    int points;                  /* queries for a sweep to time, or 0 */
    const ob_pipeline *pipeline; /* that one variant runs, or NULL */

    /* Of a dump. */
    const ob_scenario *scenario;
    const sea_mode *modes; /* if there are any, the reference takes them in place of its h0 */
    int mode_count;
    struct dump_fault *fault;         /* planted in the first source's fields; or NULL */
    double variance[OB_MAX_CASCADES]; /* m2, as the first source has it; set by writing */
} sea_case;

/* All fields are compared and dumped. Borrows `times`, and the parameters' tables. */
void sea_case_init(sea_case *sea, const ob_sea_params *params, const ob_times *times);

static inline sea_case *sea_case_of(const model_case *current)
{
    return (sea_case *)current->inputs;
}

/* Borrows `config`. */
model_variant sea_variant(const ob_sea_params *params, ob_sea_config *config);

/* The sea of a variant that has a side. */
ob_sea *sea_of(const model_variant *variant);

/* OB_TOO_LARGE unless the sea fits, with all that verifying it takes on the host. */
ob_status sea_require_verifiable(ob_device *device, const ob_sea_params *params,
                                 const ob_sea_config *config, ob_error *error);

/* For a command that does not verify: one frame of this sea, and briefly the parts of these bits,
 * against the reference. OB_DEVICE_FAILED if the kernels are wrong. */
ob_status sea_self_test(const cli_call *call, ob_device *device, const ob_sea_params *params,
                        const ob_sea_config *config, unsigned parts, ob_error *error);

/* Likewise for the kernels that a surface of this sea will use. */
ob_status surface_self_test(ob_device *device, const ob_sea_params *params, ob_sea *sea,
                            const ob_surface_config *used, ob_error *error);

/* Likewise for the kernels that sum waves at probes, which are the same for every sea. */
ob_status probe_self_test(const cli_call *call, const ob_instrument_setup *used, ob_error *error);

/* m2, over all cascades of a dump that has been written. */
double sea_dumped_variance(const sea_case *sea);
