/* What the files of the sea's model give to its record and to each other. */
#pragma once

#include "harness/report.h"
#include "models/sea/pipeline/variant.h"
#include "params/surface_options.h"
#include "reference/sea/reference.h"
#include "sea/probe/setup.h"

/* options.c */
typedef struct {
    ob_int_list parts;
    bool peers;
    int points;
    const char *fields, *surface_fields; /* NULL for all that the source has */
    const char *fault;
    bool with_surface, without_surface;
    ob_surface_settings surface;
    pipeline_settings pipeline;
} sea_settings;

extern const cli_command *const sea_commands[];

/* The value of an option that lists names; NULL leaves the list empty. */
ob_status sea_parse_names(const char *option_name, const char *text, const char *const *choices,
                          ob_int_list *list, ob_error *error);

/* recall.c */
ob_status sea_recall_dump(const char *path, const json_t *given, json_t *recalled, ob_error *error);

/* sides.c */
ob_status sea_device_create(const model_case *current, const model_variant *variant, void **side,
                            ob_error *error);
ob_status sea_device_advance(void *side, int cascade, double seconds, ob_error *error);
ob_status sea_device_read(void *side, int cascade, const model_field *field, model_values *read,
                          ob_error *error);
ob_status sea_device_enqueue(void *side, long frame, ob_error *error);
ob_status sea_device_finish(void *side, ob_error *error);

ob_status sea_reference_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error);
ob_status sea_reference_advance(void *side, int cascade, double seconds, ob_error *error);
ob_status sea_reference_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error);
void sea_side_destroy(void *side);

/* The reference's transforms, for use between its own advances. */
ref_frame *sea_reference_frame(void *side);

ob_format sea_computed_format(const ob_run *run);
ob_format sea_stored_format(const ob_run *run);

static inline int64_t sea_ticks(double seconds)
{
    return (int64_t)(seconds * OB_TICKS_PER_SECOND);
}

/* tolerance.c */
ob_tolerance sea_tolerance(const model_case *current, const tolerance_query *query);

/* stages.c */
size_t sea_stages_host_bytes(int n);
ob_status sea_check_stages(model_case *current, void *reference, int cascade, ob_error *error);

/* A part's checks start from the device's own h0, and leave the sea's state as it was. */
typedef struct {
    ob_device *device;
    const ob_sea_params *params;
    const ob_times *times;
    ob_sea *sea; /* NULL for probes in a record alone */
    ob_run run;
    check_rows *rows;
    const ob_surface_config *used;     /* for a self-test: only its fields and interpolation */
    const ob_instrument_setup *probes; /* for a self-test: only its theory and hull */
} part_check;

/* `parts` has a bit for each to run. */
ob_status sea_check_parts(const part_check *job, unsigned parts, ob_error *error);
ob_status surface_checks_run(const part_check *job, ob_error *error);
ob_status point_checks_run(const part_check *job, ob_error *error);
ob_status ensemble_checks_run(const part_check *job, ob_error *error);
ob_status probe_checks_run(const part_check *job, ob_error *error);
ob_status design_checks_run(const part_check *job, ob_error *error);

/* self_test.c */
ob_status sea_self_test_case(const model_case *current, ob_error *error);

/* covering.c. A covering case's `extra` is one of these. */
typedef struct {
    void (*change)(ob_sea_params *params); /* or NULL */
    ob_fused_tuning tuning;                /* zeroed for the defaults */
} sea_covering_extra;

extern const char *const sea_features[];
extern const model_covering_case sea_covering[];

/* `fitted` is NULL for a pipeline, which owes nothing to the features of the kernels. */
uint64_t sea_features_of(const sea_case *sea, const ob_sea_config *fitted);

/* dump.c */
ob_status sea_dump_case(model_run *run, ob_error *error);
void sea_lay_out(const model_case *current, ob_h5_layout *layout);
ob_status sea_begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error);
ob_status sea_summarise_file(const model_case *current, ob_error *error);

/* sweep/ */
extern const report_layout sea_layout;

/* The median time of an action that is repeated for a moment. */
typedef ob_status sea_waited_for(void *context, int repeat, ob_error *error);
ob_status sea_median_wait(sea_waited_for *action, void *context, double *us, ob_error *error);

/* What users wait for besides frames. Leaves the sea in another state. */
ob_status sea_measure(const model_case *current, model_variant *variant, ob_error *error);

/* Verifies interpolated queries, and times them unless `timer` is NULL. Adds the key `points`. */
ob_status sea_sweep_points(const part_check *job, int count, frame_timer *timer, json_t *keys,
                           ob_error *error);

/* A line and a JSON entry for each grid on which both the FFT and a direct sum were timed. */
void sea_report_crossovers(const json_t *cases, cli_report *report);
