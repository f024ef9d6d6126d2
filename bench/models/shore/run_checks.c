#include "core/memory.h"
#include "models/shore/checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAUGE_COUNT = 32, PROGRESS_STEPS = 1000 };

/* A device whose steps are this many times too short would never finish. */
enum { MOST_STEP_RATIO = 100 };

static ob_status run_both(shore_pair *pair, double until, shore_progress progress, ob_error *error)
{
    double allowed = 0;
    for (int steps = 1; pair->clock.ticks < ob_shore_ticks(until); steps++) {
        allowed += ref_shore_allowed_step(pair->reference);
        OB_TRY(shore_pair_step(pair, until, error));
        if (steps > MOST_STEP_RATIO && allowed > MOST_STEP_RATIO * pair->clock.time)
            return OB_FAIL(error, OB_BAD_INPUT, "the device's steps have collapsed");
        if (progress.show)
            progress.show(progress.context, lround(PROGRESS_STEPS * pair->clock.time / until),
                          PROGRESS_STEPS);
    }
    return OB_OK;
}

/* The readings are checked against the device's own fields, where rounding is all that can differ.
 */
static ob_status check_readings(shore_pair *pair, ob_shore_grid_id id, check_rows *rows,
                                ob_error *error)
{
    ob_shore_params now = ob_shore_defaults;
    ob_shore_grid *grid = &now.grids[OB_SHORE_PARENT];
    const ob_shore_grid *given = &pair->subject.params->grids[id];
    *grid = (ob_shore_grid){given->nx, given->ny, given->dx,         given->dy,
                            given->x0, given->y0, .bed = given->bed, .depth = pair->actual};
    double points[2 * GAUGE_COUNT], actual[GAUGE_COUNT], expected[GAUGE_COUNT];
    ref_shore *still = NULL;
    OB_TRY(ob_shore_read(pair->shore, id, OB_SHORE_DEPTH, pair->actual, error));
    OB_TRY(shore_reference_create(&now, &still, error));
    for (int i = 0; i < GAUGE_COUNT; i++) {
        points[2 * i] = grid->x0 + (grid->nx - 1) * grid->dx * i / (GAUGE_COUNT - 1);
        points[2 * i + 1] = grid->y0 + (grid->ny - 1) * grid->dy * fmod(i * M_SQRT2, 1);
        expected[i] = ref_shore_gauge(still, OB_SHORE_PARENT, points[2 * i], points[2 * i + 1]);
    }
    ref_shore_destroy(&still);
    OB_TRY(ob_shore_read_gauges(pair->shore, id, GAUGE_COUNT, points, actual, error));
    const ob_format format = shore_format(&pair->subject.config);
    const ob_tolerance tolerance =
        ob_shore_tolerance(OB_SHORE_ONE_STEP, format, OB_SHORE_LEVEL, pair->scales);
    char name[64];
    snprintf(name, sizeof name, "%sgauges", shore_grid_prefixes[id]);
    check_rows_add(rows, &(check_request){"readings",
                                          name,
                                          {actual, true, expected, GAUGE_COUNT, .storage = format},
                                          .tolerance = tolerance});

    ob_shore_runup runup;
    OB_TRY(ob_shore_read_runup(pair->shore, id, &runup, error));
    OB_TRY(ob_shore_read(pair->shore, id, OB_SHORE_MAX_DEPTH, pair->actual, error));
    const double highest = ref_shore_runup_of(grid->bed, pair->actual, grid->nx * grid->ny,
                                              pair->subject.params->runup_depth);
    snprintf(name, sizeof name, "%srunup", shore_grid_prefixes[id]);
    check_rows_add_number(rows, "readings", name, runup.height, highest,
                          fmax(highest, pair->scales.depth), tolerance.rel_l2);
    return OB_OK;
}

static ob_status compare_reruns(shore_pair *pair, ob_shore *again, double until, check_rows *rows,
                                ob_error *error)
{
    const ob_shore_params *params = pair->subject.params;
    OB_TRY(ob_shore_advance(again, until, error));
    for (int id = 0; id < params->grid_count; id++) {
        for (int field = 0; field < OB_SHORE_STATE_COUNT; field++) {
            char name[64];
            snprintf(name, sizeof name, "%s%s", shore_grid_prefixes[id],
                     ob_shore_fields[field].name);
            OB_TRY(ob_shore_read(again, id, field, pair->actual, error));
            OB_TRY(ob_shore_read(pair->shore, id, field, pair->expected, error));
            check_rows_add(rows, &(check_request){"rerun",
                                                  name,
                                                  {pair->actual, true, pair->expected,
                                                   shore_cell_count(params, id),
                                                   .storage = shore_format(&pair->subject.config)},
                                                  .width = params->grids[id].nx});
        }
    }
    return OB_OK;
}

/* In batches this time, and without skipping dry ground: neither may change a bit. */
static ob_status check_rerun(shore_pair *pair, double until, check_rows *rows, ob_error *error)
{
    ob_shore_params params = *pair->subject.params;
    params.skip_dry = !params.skip_dry;
    ob_shore *again = NULL;
    OB_TRY(shore_create_on_device(pair->subject.device, &params, &pair->subject.config,
                                  pair->subject.fault, &again, error));
    const ob_status status = compare_reruns(pair, again, until, rows, error);
    ob_shore_destroy(&again);
    return shore_check_stability(status, "rerun", rows);
}

static ob_status check_pair(shore_pair *pair, double until, shore_progress progress,
                            check_rows *rows, ob_error *error)
{
    const int grids = pair->subject.params->grid_count;
    OB_TRY(run_both(pair, until, progress, error));
    for (int id = 0; id < grids; id++)
        OB_TRY(shore_pair_compare(pair, id, "end-to-end", OB_SHORE_WHOLE_RUN, rows, error));
    for (int id = 0; id < grids; id++)
        OB_TRY(shore_pair_compare_ledgers(pair, id, "ledger", OB_SHORE_WHOLE_RUN, rows, error));
    for (int id = 0; id < grids; id++)
        OB_TRY(check_readings(pair, id, rows, error));
    return check_rerun(pair, until, rows, error);
}

ob_status shore_check_run(const shore_subject *subject, double until, shore_progress progress,
                          check_rows *rows, ob_error *error)
{
    shore_pair pair;
    ob_status status = shore_pair_open(subject, &pair, error);
    if (status == OB_OK)
        status = shore_check_stability(check_pair(&pair, until, progress, rows, error),
                                       "end-to-end", rows);
    shore_pair_close(&pair);
    return status;
}
