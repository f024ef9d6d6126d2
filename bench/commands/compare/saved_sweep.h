/* A result of `sweep --json`, read back. */
#pragma once

#include "commands/compare/speed.h"
#include "core/error.h"

#include <jansson.h>
#include <stdbool.h>

/* A frame, or a row of its point queries. */
typedef struct saved_case {
    const struct saved_case *frame; /* that the queries read; NULL for a frame itself */
    json_t *key;                    /* the members that tell this case from the others */
    char name[256];                 /* the same, as text */
    const json_t *scenario;         /* where a case has its own; borrowed from the root */
    unsigned judged;                /* the fields that a pipeline stores; 0 if not listed */
    bool has_claim;                 /* a pipeline whose description loosens the usual tolerance */
    bool is_skipped, is_verified;
    double rel_l2, rel_l2_limit; /* the first is NAN if it was not finite */
    timing times;
} saved_case;

typedef struct {
    json_t *root;
    const char *device;
    saved_case *cases;
    int count;
} saved_sweep;

/* Destroy also follows a failure. */
ob_status saved_sweep_read(const char *path, saved_sweep *saved, ob_error *error);
void saved_sweep_destroy(saved_sweep *saved);

/* NULL if there is none. A skipped frame stands for its queries too. */
const saved_case *saved_sweep_find(const saved_sweep *saved, const saved_case *like);
