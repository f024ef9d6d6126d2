/* From the options of --model optics to the inputs of its cases. */
#pragma once

#include "models/optics/inputs.h"

#define OPTICS_CHECKED_SIZE "128x72"

/* Each side spins its foam up for each time, and longer steps run the same code. */
enum { OPTICS_CHECKED_FOAM_HZ = 1 };

typedef enum {
    CASE_FUNCTIONS,
    CASE_SEA,
    CASE_UNDERWATER,
    CASE_SHALLOWS,
    CASE_BEACH,
    CASE_COUNT,
} optics_case_kind;

/* Ends in NULL. */
extern const char *const optics_case_names[CASE_COUNT + 1];

typedef struct {
    ob_int_list cases;
    const char *size;
    int samples;
    render_foam foam;
} optics_settings;

/* What a covering case changes beyond the options. */
typedef struct {
    const char *look; /* options of `render`, as in "pitch=-20 sun=90,30" */
    int lanes;        /* of the prescribed beach, unless the usual number */
    bool stores_fp16;
} optics_variation;

extern const cli_command *const optics_commands[];
extern const model_covering_case optics_covering[];
extern const char *const optics_features[];

ob_status optics_inputs_of(const model_run *run, optics_case_kind kind, optics_inputs *inputs,
                           ob_error *error);

/* A bit for each of optics_features. NULL stands for the functions. */
uint64_t optics_exercised(const optics_inputs *inputs);
