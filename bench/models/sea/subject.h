/* Verifying several pipelines of one sea against a reference that is computed once for them all. */
#ifndef OB_BENCH_MODELS_SEA_SUBJECT_H
#define OB_BENCH_MODELS_SEA_SUBJECT_H

#include "core/times.h"
#include "harness/checks.h"
#include "sea/sea.h"

typedef struct {
    ob_sea_config config; /* the one input; becomes the fitted configuration */
    ob_sea *sea;          /* only while its batch is on the device */
    check_list checks;
    ob_status refusal; /* why it did not run, or OB_OK */
    ob_error reason;
    double build_seconds; /* compiling what no earlier subject had needed */
    size_t device_bytes;
    long dispatches; /* in one frame, counted at the launch */
    uint64_t h0_digest;
} subject;

typedef struct {
    ob_device *device;
    const ob_sea_params *params;
    const ob_times *times;

    /* Subjects that are too large, or with this any that cannot be built, get a refusal while the
     * others go on. So does a peer that cannot be built. */
    bool tolerates_failed_builds;

    /* Called for each verified batch while its seas exist. May be NULL, like `progress`. */
    ob_status (*use_batch)(void *context, subject *subjects, int count, ob_error *error);
    void (*progress)(void *context, long done, long total);
    void *context;
} verification;

/* Each time costs a record of all its checks. */
enum { MAX_VERIFIED_TIMES = 1000 };

/* OB_TOO_LARGE unless the subject and the reference fit together. */
ob_status verification_require(const verification *job, const ob_sea_config *config,
                               ob_error *error);

/* Subjects share the device in as few batches as its memory allows. */
ob_status verification_run(const verification *job, subject *subjects, int count, ob_error *error);

bool subject_passes(const subject *judged);
void subjects_clear(subject *subjects, int count);

/* The comparison itself (sea_checks.c), for subjects whose seas exist; others are passed over. */
size_t sea_checks_host_bytes(int n);
ob_status sea_checks_run(const verification *job, subject *subjects, int count, ob_error *error);

#endif
