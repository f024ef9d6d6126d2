/* What a sweep finds out about each case, and how it is shown. */
#ifndef OB_BENCH_MODELS_SEA_SWEEP_RESULT_H
#define OB_BENCH_MODELS_SEA_SWEEP_RESULT_H

#include "cli/report.h"
#include "harness/timing/timed.h"
#include "models/sea/sweep/points.h"
#include "peers/peers.h"

typedef struct {
    ob_sea_params params;
    ob_sea_config config;
    timed_case timed;
    double build_seconds;
    point_results points;

    /* Without timing there are no samples, and the rest is unset. */
    const char *variant; /* of a peer, else NULL */
    double latency_us, readback_us, state_change_us;
    double overhead_us; /* of one dispatch, fitted over the cases of its plan; NAN if it has none */
} sweep_result;

typedef struct {
    sweep_result *results;
    int count;
    bool is_timed, has_points;
    const ob_sea_peer *peers[MAX_PEERS];
    int peer_count;
    yardsticks yardsticks;
} sweep;

/* measure.c: what users wait for besides frames. Leaves the sea in another state. */
ob_status sweep_measure_waits(ob_device *device, ob_sea *sea, sweep_result *result,
                              ob_error *error);

/* model.c */
double sweep_floor_us(const sweep *done, const sweep_result *result);
void sweep_fit_overheads(sweep *done);

/* "dispatch" or "work", whichever is the greater part of the frame; NULL without a fit. */
const char *sweep_bound_by(const sweep_result *result);

/* Whether two cases differ in nothing but N and the number of cascades. */
bool sweep_same_series(const sweep_result *a, const sweep_result *b);

/* crossover.c: a line and a JSON entry for each grid on which both the FFT and a sum were timed. */
void sweep_report_crossovers(const sweep *done, cli_report *report);

/* tables.c and json.c */
void sweep_print(const sweep *done, cli_report *report);
void sweep_to_json(const sweep *done, json_t *root);

#endif
