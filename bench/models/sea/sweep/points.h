/* `sweep --points`: interpolated point queries, verified and then timed. */
#ifndef OB_BENCH_MODELS_SEA_SWEEP_POINTS_H
#define OB_BENCH_MODELS_SEA_SWEEP_POINTS_H

#include "cli/report.h"
#include "harness/timing/timed.h"
#include "models/sea/subject.h"

typedef enum { ORDERED, RANDOM, ORDER_COUNT } point_order;
enum { INTERPOLATIONS = 2, POINT_ROWS = ORDER_COUNT * INTERPOLATIONS };

typedef struct {
    timed_case timed;                  /* its frame is all the queries */
    double height_error, normal_error; /* rms, against exact sums: m, and the difference's length */
} point_result;

typedef struct {
    int count; /* of queries; 0 when none were made */
    int exact_count;
    point_result rows[POINT_ROWS]; /* each order with each interpolation */
} point_results;

/* Adds the checks to the subject. Results that pass are timed for `seconds`, in turns with the
 * controls, unless those are NULL. Queries that do not fit in memory are skipped. */
ob_status sweep_points(const verification *job, subject *checked, int count, yardsticks *controls,
                       double seconds, point_results *results, ob_error *error);

/* points_report.c: the cells of a row under POINT_COLUMNS, and the list for a case's JSON. */
// clang-format off
#define POINT_COLUMNS                                                                              \
    {"queries", "points", false}, {"positions", "positions", true},                                \
    {"interpolation", "interpolation", true}, {"time (us)", "queries_us", false},                  \
    {"height error (m)", "height_error", false}, {"normal error", "normal_error", false}
// clang-format on
void sweep_points_cells(const point_results *results, int row, cli_report *report);
json_t *sweep_points_json(const point_results *results);

#endif
