/* The checks of one case of a family of models, which names its own stages. Add the stages in the
 * order in which an error would pass through them: a failure is blamed on the first. */
#ifndef OB_HARNESS_ROWS_H
#define OB_HARNESS_ROWS_H

#include "harness/checks.h"

enum { MAX_ROW_STAGES = 32 };

/* Start from a zeroed one. */
typedef struct {
    check_list list;
    const char *stages[MAX_ROW_STAGES];
    int stage_count;
    bool is_incomplete; /* a row could not be stored, so the rest cannot pass */
} check_rows;

typedef struct {
    const char *stage; /* borrowed, so usually a literal */
    const char *name;  /* copied */
    ob_comparison comparison;
    ob_tolerance tolerance; /* all zero for bit for bit */
    int width;              /* of the array, so that the worst sample has an x and a y; or 0 */
} check_row;

void check_rows_add(check_rows *rows, const check_row *row);

/* With norms that were measured earlier, in place of the row's comparison. */
void check_rows_add_measured(check_rows *rows, const check_row *row, const ob_norms *norms);

/* One number, whose error may be `limit` times `scale`. */
void check_rows_add_number(check_rows *rows, const char *stage, const char *name, double actual,
                           double expected, double scale, double limit);

/* False when nothing was checked. */
bool check_rows_pass(const check_rows *rows);

/* A sentence on the first wrong stage. */
void check_rows_describe(const check_rows *rows, char *text, size_t size);

void check_rows_clear(check_rows *rows);

#endif
