/* The record of a verification: one row for each stage and quantity, and for each cascade and time
 * where a model has those. */
#pragma once

#include "core/error.h"
#include "norms/norms.h"

enum { NO_CASCADE = -1, EVERY_TIME = -1, MAX_STAGES = 32, ROW_NAME_SIZE = 48 };

/* Samples that were not held to the tolerance, because rounding decides them. */
typedef struct {
    const char *reason; /* such as "folds"; NULL where none can be excused */
    size_t count;
    double most; /* the row fails beyond this share of its samples */
} check_excuses;

/* What to compare. */
typedef struct {
    const char *stage; /* borrowed, so usually a literal */
    const char *name;  /* copied */
    ob_comparison comparison;
    ob_tolerance tolerance; /* all zero for bit for bit */
    int width;              /* of the array, so that the worst sample has a place; or 0 */
    check_excuses excused;
    const char *axes[2]; /* the names of the place's column and row, unless they are x and y */
    int origin[2];       /* the first column and row, unless they are 0 */
} check_request;

typedef struct {
    int stage; /* an index into the rows' stages */
    char name[ROW_NAME_SIZE];
    int cascade, time;
    size_t order, samples;
    ob_norms norms;
    ob_tolerance tolerance;
    check_excuses excused;
    ob_verdict verdict;
    const char *axes[2]; /* NULL when the worst sample has no place */
    int place[2];
} check_row;

/* Start from check_rows_create(). */
typedef struct {
    check_row *rows;
    size_t count, capacity;
    /* In the order in which an error would pass through them: a failure is blamed on the first. A
     * row of any other stage adds that stage at the end. */
    const char *stages[MAX_STAGES];
    int stage_count;
    int cascade, time;  /* of the rows to come: NO_CASCADE and EVERY_TIME at first */
    bool is_incomplete; /* a row could not be stored, so the rest cannot pass */
} check_rows;

/* `stages` ends in NULL, and may be NULL. */
check_rows check_rows_create(const char *const *stages);
void check_rows_clear(check_rows *rows);

void check_rows_add(check_rows *rows, const check_request *request);

/* The largest error that one real sample of the request may have. */
double check_request_allowance(const check_request *request);

/* With norms of `request->comparison.count` samples that were measured in some other way. */
void check_rows_add_measured(check_rows *rows, const check_request *request, const ob_norms *norms);

/* For a quantity that is compared at many steps. Its one row keeps the worst step's errors, and
 * adds up all steps' samples and excuses. */
void check_rows_keep_worst(check_rows *rows, const check_request *request);

/* One number, whose error may be `limit` times `scale`. */
void check_rows_add_number(check_rows *rows, const char *stage, const char *name, double actual,
                           double expected, double scale, double limit);

/* Turns the OB_BAD_INPUT of a run that went unstable into a failed row, and passes on any other
 * status. */
ob_status check_rows_catch_instability(check_rows *rows, const char *stage, ob_status status);

/* Moves all of `others` to the end, and clears it. */
void check_rows_take(check_rows *rows, check_rows *others);

/* Sorts the rows, and judges again those whose floor depends on the other cascades. */
void check_rows_settle(check_rows *rows);

/* Which rows to look at. NULL takes in any. */
typedef struct {
    const char *stage;
    const int *time; /* takes in the rows of EVERY_TIME too */
} check_filter;

#define ALL_ROWS ((check_filter){0})

bool check_row_matches(const check_rows *rows, const check_row *row, check_filter filter);

/* The failure in the earliest stage, else the row nearest to failing; NULL if none matches. */
const check_row *check_rows_worst(const check_rows *rows, check_filter filter);

/* False when nothing was compared. */
bool check_rows_pass(const check_rows *rows, check_filter filter);

/* The row with the largest rel_l2, or one that is not finite; NULL if none matches. */
const check_row *check_rows_largest(const check_rows *rows, check_filter filter);

/* Whether a device that wrote nothing but zeros would pass all these rows too. */
bool check_rows_are_zeros(const check_rows *rows, check_filter filter);

/* A sentence on the worst row: its stage, its errors and its worst sample. */
void check_rows_describe(const check_rows *rows, check_filter filter, char *text, size_t size);
