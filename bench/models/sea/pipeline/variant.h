/* A pipeline description as one more variant of the sea's case. */
#pragma once

#include "models/sea/model.h"
#include "vulkan/runner.h"

typedef struct {
    const char *path; /* NULL without --pipeline */
    const char *device;
    double timeout;
} pipeline_settings;

#define PIPELINE_SETTINGS_DEFAULT                                                                  \
    {                                                                                              \
        .timeout = 120                                                                             \
    }

#define PIPELINE_OPTION(base, option_name, option_kind, member)                                    \
    .name = (option_name), .kind = OB_OPTION_##option_kind,                                        \
    .offset = (base) + offsetof(pipeline_settings, member)

/* Rows for a command's table; `base` is the offset of a pipeline_settings in its settings. */
// clang-format off
#define PIPELINE_OPTIONS(base, pipeline_help) \
    {PIPELINE_OPTION(base, "pipeline", INPUT, path), .help = (pipeline_help)}, \
    {PIPELINE_OPTION(base, "vulkan-device", TEXT, device), .value_name = "INDEX|NAME-PART", \
     .help = "where the pipeline runs, else on the card of --device, or for a CPU on lavapipe"}, \
    {PIPELINE_OPTION(base, "pipeline-timeout", REAL, timeout), .min = 0.001, .max = 86400, \
     .units = "s", .help = "shaders that take longer than this have hung"}
// clang-format on

/* The scenario that the description names, or an empty text. */
ob_status pipeline_scenario(const pipeline_settings *chosen, ob_path *source, ob_error *error);

/* The description and its device, for a whole run. Start from zeros. */
typedef struct {
    json_t *description;
    const char *path;
    ob_vulkan *vulkan;
    ob_pipeline *pipeline; /* worked out for the case at hand */
} pipeline_job;

/* Checks the description against every case first. Close the job even after a failure. */
ob_status pipeline_job_open(model_run *run, const pipeline_settings *chosen, pipeline_job *job,
                            ob_error *error);
void pipeline_job_close(pipeline_job *job);

/* The variant borrows the job until the next call. */
ob_status pipeline_variant(pipeline_job *job, sea_case *sea, model_variant *variant,
                           ob_error *error);

ob_status pipeline_check_stages(model_case *current, model_variant *variant, void *reference,
                                int cascade, ob_error *error);
