#include "models/sea/sweep/points.h"

#include "core/memory.h"
#include "harness/timing/sampler.h"
#include "models/sea/surface/checks.h"
#include "reference/sea/probe.h"

#include <math.h>
#include <stdlib.h>

/* An exact sum visits every mode, so a large sea gets fewer of them. */
enum { MOST_EXACT = 200, LEAST_EXACT = 16, EXACT_TERMS = 50000000 };

/* Random positions lie this many of the longest tiles either side of the origin. */
enum { SPREAD_TILES = 20 };

/* One order of positions, with both interpolations. */
typedef struct {
    subject *checked;
    int count, exact_count;
    double *positions, *values;
    double exact[MOST_EXACT][OB_PROBE_FIELD_COUNT];
    yardsticks *controls;
    double seconds;
    point_result *results;
    ob_points *points;
} trial;

/* Rows across the longest tile, as a mesh would ask, or no pattern at all. */
static void place_points(trial *t, point_order order, double tile)
{
    const int side = (int)ceil(sqrt(t->count));
    unsigned short state[3] = {1, 2, 3};
    for (int i = 0; i < t->count; i++) {
        const int cell[2] = {i % side, i / side};
        for (int axis = 0; axis < 2; axis++)
            t->positions[2 * i + axis] =
                tile * (order == RANDOM ? SPREAD_TILES * (2 * erand48(state) - 1)
                                        : (cell[axis] + 1 / M_PI) / side);
    }
}

/* A step of the golden ratio favours no column of an ordered grid. */
static size_t exact_query(const trial *t, int i)
{
    return (size_t)(fmod(i * (sqrt(5) - 1) / 2, 1) * t->count);
}

/* The query's own iteration on exact sums, so that interpolation is all that differs. */
static void query_exactly(const ob_sea_params *params, const ref_components *modes,
                          const double position[2], int64_t ticks, double *values)
{
    ob_probe buoy = {position[0], position[1], .follow = true};
    for (int i = 0; i <= OB_QUERY_ITERATIONS; i++) {
        ref_probe_read(params, modes, &buoy, ticks, values);
        buoy.x = position[0] - values[OB_PROBE_DISP_X];
        buoy.y = position[1] - values[OB_PROBE_DISP_Y];
    }
}

static ob_status sum_exactly(const surface_checker *checker, trial *t, ob_error *error)
{
    const ob_sea_params *params = checker->job->params;
    const int64_t ticks = ob_times_tick(checker->job->times, checker->time);
    ref_components modes = {0};
    OB_TRY(ref_components_from_h0(params, (const double complex *const *)checker->reference.h0,
                                  &modes, error));
    const double affordable = fmax((double)EXACT_TERMS / (double)(modes.count + 1), LEAST_EXACT);
    t->exact_count = (int)fmin(fmin(affordable, MOST_EXACT), t->count);
#pragma omp parallel for
    for (int i = 0; i < t->exact_count; i++)
        query_exactly(params, &modes, &t->positions[2 * exact_query(t, i)], ticks, t->exact[i]);
    ref_components_free(&modes);
    return OB_OK;
}

static ob_status measure_error(const surface_checker *checker, trial *t, point_result *result,
                               ob_error *error)
{
    static const ob_probe_field probed[] = {OB_PROBE_HEIGHT, OB_PROBE_NORMAL_X, OB_PROBE_NORMAL_Y,
                                            OB_PROBE_NORMAL_Z};
    if (t->exact_count == 0)
        OB_TRY(sum_exactly(checker, t, error));
    for (int field = 0; field < OB_COUNT(probed); field++) {
        OB_TRY(ob_points_read(t->points, field, t->values, error));
        surface_checker_widen(checker, t->values, (size_t)t->count);
        double *rms = field == OB_QUERY_HEIGHT ? &result->height_error : &result->normal_error;
        for (int i = 0; i < t->exact_count; i++)
            *rms = hypot(*rms, (t->values[exact_query(t, i)] - t->exact[i][probed[field]]) /
                                   sqrt(t->exact_count));
    }
    return OB_OK;
}

static ob_status enqueue_queries(void *context, long frame, ob_error *error)
{
    (void)frame;
    return ob_points_enqueue(((trial *)context)->points, error);
}

static ob_status finish_queries(void *context, ob_error *error)
{
    return ob_sea_finish(((trial *)context)->checked->sea, error);
}

static ob_status time_queries(trial *t, timed_case *timed, ob_error *error)
{
    contender contenders[] = {
        [SHORT_CONTROL] = control_contender(t->controls, SHORT_CONTROL),
        [LONG_CONTROL] = control_contender(t->controls, LONG_CONTROL),
        [CONTROL_COUNT] = {.enqueue = enqueue_queries, .finish = finish_queries, .context = t}};
    OB_TRY(sample_in_turns(contenders, OB_COUNT(contenders), t->seconds, &timed->settled, error));
    timed->times = contenders[CONTROL_COUNT].times;
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        timed->controls[kind] = contenders[kind].times;
    return OB_OK;
}

static ob_status verify_and_time(surface_checker *checker, trial *t, point_result *result,
                                 ob_error *error)
{
    check_list *checks = &t->checked->checks;
    const size_t before = checks->count;
    checker->time = checker->job->times->count - 1;
    OB_TRY(point_checks_compare(checker, t->points, t->positions, t->count, error));
    check_list own = {.checks = checks->checks + before, .count = checks->count - before};
    check_list_judge(&own);
    const check_filter all = {ANY, ANY};
    const check *worst = check_list_worst(&own, all);
    timed_case *timed = &result->timed;
    timed->is_verified = check_list_passes(&own, all);
    timed->rel_l2 = check_list_largest(&own, all).rel_l2;
    timed->rel_l2_limit = worst->tolerance.rel_l2;
    if (!timed->is_verified)
        check_describe(worst, timed->message, sizeof timed->message);
    OB_TRY(measure_error(checker, t, result, error));

    const long launched = checker->job->device->dispatches;
    OB_TRY(enqueue_queries(t, 0, error));
    timed->dispatches = checker->job->device->dispatches - launched;
    OB_TRY(finish_queries(t, error));
    return timed->is_verified && t->controls ? time_queries(t, timed, error) : OB_OK;
}

static ob_status try_interpolation(surface_checker *checker, void *context, ob_error *error)
{
    trial *t = context;
    const ob_points_config config = {t->count, checker->reference.interpolation,
                                     OB_QUERY_ITERATIONS};
    point_result *result = &t->results[checker->reference.interpolation];
    const size_t allocated = checker->job->device->allocated_bytes;
    OB_TRY(ob_points_create(t->checked->sea, &config, &t->points, error));
    result->timed.device_bytes = checker->job->device->allocated_bytes - allocated;
    const ob_status status = verify_and_time(checker, t, result, error);
    ob_points_destroy(&t->points);
    return status;
}

static ob_status try_orders(const verification *job, trial *t, point_results *results,
                            ob_error *error)
{
    OB_TRY(ob_host_require((size_t)t->count * 4 * sizeof(double), error));
    OB_TRY(OB_ALLOCATE(t->positions, 2 * (size_t)t->count, error));
    OB_TRY(OB_ALLOCATE(t->values, (size_t)t->count, error));
    for (point_order order = 0; order < ORDER_COUNT; order++) {
        place_points(t, order, job->params->tiles[0]);
        t->exact_count = 0;
        t->results = &results->rows[(size_t)order * INTERPOLATIONS];
        OB_TRY(surface_checker_visit(job, t->checked, try_interpolation, t, error));
    }
    results->exact_count = t->exact_count;
    return OB_OK;
}

/* Rows that have run keep their verdicts. */
static void skip_the_rest(point_results *results, const ob_error *reason)
{
    for (point_result *row = results->rows; row < results->rows + POINT_ROWS; row++) {
        if (row->timed.dispatches > 0)
            continue;
        *row = (point_result){{.is_skipped = true, .rel_l2 = NAN, .rel_l2_limit = NAN}, NAN, NAN};
        snprintf(row->timed.message, sizeof row->timed.message, "%.600s, or --points",
                 reason->message);
    }
}

ob_status sweep_points(const verification *job, subject *checked, int count, yardsticks *controls,
                       double seconds, point_results *results, ob_error *error)
{
    trial t = {.checked = checked, .count = count, .controls = controls, .seconds = seconds};
    results->count = count;
    const ob_status status = try_orders(job, &t, results, error);
    free(t.positions);
    free(t.values);
    if (status != OB_TOO_LARGE)
        return status;
    skip_the_rest(results, error);
    return OB_OK;
}
