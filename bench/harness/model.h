/* A model is one record. From it the harness makes `verify`, `sweep` and `dump`.
 *
 * To verify a case, the harness creates the reference and a device side for each variant, both from
 * the case's inputs alone. Then, a cascade at a time, it
 *
 *   1. compares the fields before anything has advanced        (stage "initial"),
 *   2. advances to each time and compares them again           (stage "end-to-end"),
 *   3. calls check_stages(), with both sides at the last time,
 *   4. runs the device again and compares the bits             (stage "rerun"),
 *   5. unless the model steps, compares at one odd, late time  (stage "late-time").
 *
 * It then destroys the reference and calls check_kernels(). */
#pragma once

#include "cli/command.h"
#include "harness/rows.h"
#include "harness/timing/timer.h"
#include "io/hdf5/writer.h"
#include "params/fields.h"

#define STAGE_INITIAL "initial"
#define STAGE_END_TO_END "end-to-end"
#define STAGE_LATE "late-time"
#define STAGE_RERUN "rerun"

typedef struct model model;
typedef struct model_case model_case;

/* What the harness does with a field. */
enum {
    FIELD_AT_START = 1 << 0, /* compared before the first advance */
    FIELD_AT_TIMES = 1 << 1, /* compared end to end, and in the rerun */
    FIELD_DUMPED = 1 << 2,
    FIELD_CONSTANT = 1 << 3,   /* dumped once, and not along time */
    FIELD_COMPLEX = 1 << 4,    /* two numbers a sample; dumped as NAME_re and NAME_im */
    FIELD_DOUBLE = 1 << 5,     /* dumped in double precision whatever the kernels' is */
    FIELD_IN_RERUN = 1 << 6,   /* compared in the rerun, though not with the reference */
    FIELD_MAY_BE_NAN = 1 << 7, /* dumped even if it is not finite */
};

typedef struct {
    char name[ROW_NAME_SIZE];
    const char *units, *long_name, *imaginary_long_name;
    unsigned uses;
    int rows, columns;       /* 0 and 0 for a single number; 0 rows for a list */
    int layers;              /* of each column, or 0 */
    const char *axes[3];     /* of those three in a dump; NULL where there are 0 */
    const char *coordinates; /* its auxiliary coordinates in a dump, or NULL */
    const char *stage;       /* in place of "end-to-end", or of "initial" if that is its only row */
    double rest_value;       /* errors are relative to the departure from it */
    const char *place[2];    /* the names of a sample's column and row, unless x and y */
    int origin;              /* the first column and row, unless 0 */
    int id, grid;            /* for the model's own use */
} model_field;

/* A field's samples, which the side owns. They last until the next call on that side or on its
 * device. */
typedef struct {
    const void *values; /* NULL if this side has no such field */
    bool is_double;     /* else float; the reference's are always double */
    ob_format storage;  /* what the device rounded them to */
} model_values;

/* One way of computing a case on the device, such as a plan, with all that was found out about it.
 * The model fills in the first part of a zeroed one; a case's only variant needs nothing. */
typedef struct {
    void *config;   /* the model's own */
    char label[64]; /* follows the case's name, after a space */
    json_t *keys; /* tell it from others in the JSON; or NULL. The harness releases them, and prints
                     the lines of a key "remarks" */
    /* A record whose device, tolerance, check_kernels, timing and fused stand in for the model's
     * own, for a variant that runs on something else; or NULL. */
    const model *computed_by;
    bool is_peer; /* no kernel of ours: it is timed even if wrong, and may fail to build */
    bool may_not_build;

    bool is_rerun;     /* set while a model that steps creates its second side */
    ob_status refusal; /* why it did not run, or OB_OK */
    void *side;        /* while it exists */
    check_rows rows;
    ob_error reason;
    timed_case timed;
} model_variant;

/* What computes a model: the device or the reference. `cascade` is 0 in a model that has none. */
typedef struct {
    /* The reference has no variant. OB_TOO_LARGE refuses a case before anything is allocated.
     * Destroy also follows a failure, unless `*side` is NULL. */
    ob_status (*create)(const model_case *current, const model_variant *variant, void **side,
                        ob_error *error);
    /* In a model that steps, OB_BAD_INPUT from here or from read() means an unstable run. */
    ob_status (*advance)(void *side, int cascade, double seconds, ob_error *error);
    ob_status (*read)(void *side, int cascade, const model_field *field, model_values *read,
                      ob_error *error);
    void (*destroy)(void *side);
} model_side;

/* One set of inputs. The model fills in the first part of a zeroed one. */
struct model_case {
    char name[256];     /* names every setting that changes the work: `compare` pairs cases by it */
    const void *inputs; /* the model's own. Nothing here may have come from the device */
    const model_field *fields;
    int field_count;         /* 0 for a case that has only check_kernels() */
    int cascades;            /* 0 in a model that has none */
    int first_cascade;       /* a self-test may leave out those before it */
    const ob_times *times;   /* or NULL for `end` alone */
    double end;              /* s */
    double latest;           /* s; the late time stays below it, unless it is 0 */
    uint64_t exercised;      /* a bit for each of the model's features that it reaches */
    model_variant *variants; /* or NULL for the one that needs no configuration */
    int variant_count;
    json_t *keys; /* further keys of its JSON or its dump's, or NULL. The harness releases them */

    /* A smaller case on the same kernels. A sweep compares the sides on that one and times this. */
    model_case *stand_in;

    /* A case whose fields go into the same dump, with its `model` set; or NULL. */
    model_case *companion;

    const model *model; /* from here on it is the harness's */
    bool is_refused;
    const struct model_run *run;
};

typedef enum { RUN_VERIFY, RUN_SWEEP, RUN_DUMP, RUN_SELF_TEST } model_purpose;

/* A small case of `verify --all`, as the words that would follow `verify --model NAME`. */
typedef struct {
    const char *name, *arguments;
    const void *extra; /* for the model's cases(): what no option can say; or NULL */
} model_covering_case;

/* A command that goes through a model's cases. */
typedef struct model_run {
    const cli_call *call;
    ob_device *device; /* NULL in a dump of the reference alone */
    model_purpose purpose;
    bool needs_reference;                /* false in a dump of the device alone */
    const model_covering_case *covering; /* under `verify --all`, else NULL */
    const model *model;
    ob_status (*visit)(struct model_run *run, model_case *current, ob_error *error);
    void *context;                  /* of visit() */
    frame_timer *timer;             /* in a sweep that times, else NULL */
    const char *unexercised_remedy; /* set by cases() where `verify --all` would not help */
} model_run;

typedef enum {
    SPAN_INITIAL,
    SPAN_ONE_STAGE, /* from the device's own input */
    SPAN_END_TO_END,
    SPAN_TWO_RUNS, /* what a dump states for `compare`; all zero states nothing */
} model_span;

typedef struct {
    const model_field *field;
    model_span span;
    ob_format format;
    int cascade;
    double seconds;
    const model_variant *variant; /* or NULL */
} tolerance_query;

/* All from advance_both on may be left out, but for the timing's enqueue and finish. */
struct model {
    /* Its name, and its options for each of the three commands. It must come first. */
    cli_model usage;
    /* Hands each case that the call asks for to model_run_case(). A dump has one. */
    ob_status (*cases)(model_run *run, ob_error *error);
    const char *const *stages;   /* all of them, as in check_rows; ends in NULL */
    const char *const *fused;    /* those to show as fused when they have no row; or NULL */
    const char *const *features; /* up to 64 phrases, such as "finite depth"; ends in NULL */
    const model_covering_case *covering; /* between them they reach every feature; ends in {0} */
    /* Whether fp32 would leave that case's outcome to rounding; or NULL. */
    bool (*needs_fp64)(const model_covering_case *row);

    model_side device, reference;
    ob_tolerance (*tolerance)(const model_case *current, const tolerance_query *query);
    /* Its state is the sum of its history: times must rise, and a rerun takes a new side. */
    bool steps;

    /* Advances both sides in place of their own advance(), where the reference must take the very
     * steps that the device chose. */
    ob_status (*advance_both)(void *device, void *reference, double seconds, ob_error *error);

    /* Called for each field that is compared after an advance, with a copy of the device's values.
     * Sets those that rounding decides to the expected ones, and counts them. It may read other
     * fields from either side's state, but not through read(). */
    ob_status (*excuse)(void *device, void *reference, const model_field *field, double *actual,
                        const double *expected, check_excuses *excused, ob_error *error);

    /* Adds rows to each variant that has a side. These may start from the device's values. */
    ob_status (*check_stages)(model_case *current, void *reference, int cascade, ob_error *error);

    /* Adds rows that need no reference side. With a stand-in, `current` is the large case and the
     * variant has no side. */
    ob_status (*check_kernels)(model_case *current, model_variant *variant, ob_error *error);

    /* Verifies a small case on the kernels that `current` uses, with model_self_test(). */
    ob_status (*self_test)(const model_case *current, ob_error *error);

    /* Refuses bad options before a device is opened. */
    ob_status (*check_options)(const cli_call *call, ob_error *error);

    /* What to try when every field is flat; or NULL. */
    const char *flat_remedy;

    /* What to change when memory runs out, in place of the usual advice. */
    const char *memory_remedy;

    /* Of a device side. A model that steps, or has a stand-in, is timed on a new one. */
    struct {
        ob_status (*warm_up)(void *side, ob_error *error);
        ob_status (*enqueue)(void *side, long frame, ob_error *error);
        ob_status (*finish)(void *side, ob_error *error);
        /* Afterwards, timed or not: fills in the costs of `variant->timed`, and may add keys. */
        ob_status (*measure)(const model_case *current, model_variant *variant, ob_error *error);
    } timing;

    /* The harness lays out and writes `time`, the fields and the attributes source, precision,
     * device and driver. */
    struct {
        /* Adds the fields' axes, and any variable that neither side computes. */
        void (*lay_out)(const model_case *current, ob_h5_layout *layout);
        /* Writes those, and the scenario. */
        ob_status (*begin)(const model_case *current, ob_h5_writer *writer, ob_error *error);
        /* Adds to the report, once the file is whole. */
        ob_status (*summarise)(const model_case *current, ob_error *error);
    } file;

    /* For a model whose cases are told apart by several columns: see harness/report.h. */
    const struct report_layout *layout;
};

static inline const model *model_computing(const model *own, const model_variant *variant)
{
    return variant->computed_by ? variant->computed_by : own;
}

/* Verifies, times or dumps the case, and reports it. */
ob_status model_run_case(model_run *run, model_case *current, ob_error *error);

/* For a case that is too large even to be set up: a sweep lists it as skipped, and any other run
 * ends with `error`, which holds the cause. */
ob_status model_refuse_case(model_run *run, const char *name, ob_error *error);

/* Compares the sides of a small case at its start and its times, and reports nothing. If they
 * differ it is OB_DEVICE_FAILED, with the first wrong field. */
ob_status model_self_test(const model *tested, const cli_call *call, ob_device *device,
                          model_case *small, ob_error *error);

/* The same verdict on rows that were added in some other way. */
ob_status model_judge_self_test(check_rows *rows, ob_error *error);

/* Opens the call's device for the run, names it in the report, calls `work` and closes it. */
ob_status model_with_device(model_run *run, ob_status (*work)(model_run *run, ob_error *error),
                            ob_error *error);

/* The record that a command's --model chose. */
const model *model_of(const cli_call *call);

/* For a side's long work. Fails once the user has interrupted it. */
ob_status model_progress(const model_case *current, const char *label, long done, long total,
                         ob_error *error);

/* A field over y and x that is compared at the times and dumped. */
model_field model_field_from(const ob_field_info *info, int id, int rows, int columns);

size_t model_field_samples(const model_field *field);
int model_time_count(const model_case *current);
double model_seconds(const model_case *current, int time);
