/* The record of a verification: one check for each stage, field, cascade and time. */
#ifndef OB_HARNESS_CHECKS_H
#define OB_HARNESS_CHECKS_H

#include "core/error.h"
#include "norms/norms.h"

/* In the order in which an error would pass through them. */
typedef enum {
    STAGE_NOISE,
    STAGE_H0,
    STAGE_EVOLVED,
    STAGE_TRANSFORM,
    STAGE_FIELDS,
    STAGE_END_TO_END,
    STAGE_RERUN,
    /* Those from here on build on a frame: see parts.h. */
    STAGE_SURFACE,
    STAGE_POINTS,
    STAGE_ENSEMBLE,
    STAGE_PROBE,
    STAGE_COUNT,
} check_stage;

enum { FIRST_PART = STAGE_RERUN + 1 };

/* Ends in NULL. */
extern const char *const check_stage_names[STAGE_COUNT + 1];

/* For checks of what does not change with time. */
enum { EVERY_TIME = -1 };

/* For checks of the cascades' sum. */
enum { ALL_CASCADES = -1 };

typedef struct {
    check_stage stage;
    const char *name;
    int cascade;
    int time; /* an index into the times, or EVERY_TIME */
    ob_norms norms;
    ob_tolerance tolerance;
    ob_verdict verdict;
    const char *axes[2]; /* of the worst sample's place, or NULL when it has none */
    int place[2];
} check;

/* Start from a zeroed list. */
typedef struct {
    check *checks;
    size_t count, capacity;
} check_list;

ob_status check_list_add(check_list *list, const check *added, ob_error *error);
void check_list_clear(check_list *list);

/* Sets every verdict, once all cascades are in. */
void check_list_judge(check_list *list);

/* Which checks to look at. A time takes in the checks of EVERY_TIME. */
enum { ANY = -2 };
typedef struct {
    int stage; /* or ANY */
    int time;  /* or ANY */
} check_filter;

bool check_matches(const check *candidate, check_filter filter);

/* The failure in the earliest stage, else the check nearest to failing; NULL if none matches. */
const check *check_list_worst(const check_list *list, check_filter filter);

/* False when nothing was checked. */
bool check_list_passes(const check_list *list, check_filter filter);

/* The largest of each error; NAN where one is not finite. */
ob_verdict check_list_largest(const check_list *list, check_filter filter);

/* A sentence that names the stage, the field, the errors and the worst sample. */
void check_describe(const check *described, char *text, size_t size);

/* The same for a family of models that names its own stages. */
void check_describe_in(const char *stage, const check *described, char *text, size_t size);

#endif
