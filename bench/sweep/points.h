/* `sweep --points`: interpolated point queries, verified and then timed. */
#ifndef OB_SWEEP_POINTS_H
#define OB_SWEEP_POINTS_H

#include "cli/report.h"
#include "harness/subject.h"
#include "timing/statistics.h"

typedef enum { ORDERED, RANDOM, ORDER_COUNT } point_order;
enum { INTERPOLATIONS = 2 };

typedef struct {
    bool is_verified;
    double rel_l2;
    samples times;                     /* of all the queries; none without timing */
    double height_error, normal_error; /* rms, against exact sums: m, and the difference's length */
} point_result;

typedef struct {
    int count; /* of queries; 0 when none were made */
    int exact_count;
    point_result results[ORDER_COUNT][INTERPOLATIONS];
} point_results;

/* Adds the checks to the subject. Results that pass are timed unless `seconds` is NULL. */
ob_status sweep_points(const verification *job, subject *checked, int count, const double *seconds,
                       point_results *results, ob_error *error);

/* points_report.c: rows of a table of their own, and the list for a case's JSON. */
void sweep_points_begin_table(cli_report *report);
void sweep_points_add_rows(const point_results *results, const ob_sea_params *params,
                           cli_report *report);
json_t *sweep_points_json(const point_results *results);

#endif
