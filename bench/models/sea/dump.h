/* Streaming a sea from the device or the reference into a dump. */
#ifndef OB_BENCH_MODELS_SEA_DUMP_H
#define OB_BENCH_MODELS_SEA_DUMP_H

#include "cli/command.h"
#include "scenario/dump/file.h"
#include "sea/sea.h"

typedef struct {
    int n, m;
    double complex h0;
} dump_mode;

typedef struct {
    const cli_call *call;
    ob_h5_writer *writer;
    const char *prefix; /* of this source's variables */
    bool fields[OB_FIELD_COUNT];
    double variance; /* m2, the sum over all modes; set by writing */

    /* If there are any, the reference takes these modes in place of the scenario's h0. */
    const dump_mode *modes;
    int mode_count;

    struct dump_fault *fault; /* writes the fields in place of the source; or NULL */
} dump_source;

/* How the file was computed: in its attributes, and in `json` unless that is NULL. The device is
 * NULL for the reference alone. */
void dump_describe_run(ob_h5_writer *writer, const char *source_name, const ob_sea_config *config,
                       const ob_device *device, json_t *json);

/* What writing needs of host memory, whatever the number of frames. */
size_t dump_host_bytes(int n, bool with_reference);

/* The value of an option that lists fields; NULL leaves the list empty. */
ob_status dump_parse_names(const char *option_name, const char *text, const char *const *choices,
                           ob_int_list *list, ob_error *error);

bool dump_is_finite(const void *values, ob_h5_type type, size_t count);

ob_status dump_write_device(dump_source *source, ob_sea *sea, ob_error *error);
ob_status dump_write_reference(dump_source *source, ob_error *error);

#endif
