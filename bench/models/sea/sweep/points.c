/* `sweep --points`: interpolated point queries, verified and then timed. */
#include "core/memory.h"
#include "harness/timing/keys.h"
#include "models/sea/surface/checks.h"
#include "reference/sea/probe.h"

#include <math.h>
#include <stdlib.h>

/* An exact sum visits every mode, so a large sea gets fewer of them. */
enum { MOST_EXACT = 200, LEAST_EXACT = 16, EXACT_TERMS = 50000000 };

/* Random positions lie this many of the longest tiles either side of the origin. */
enum { SPREAD_TILES = 20 };

typedef enum { ORDERED, RANDOM, ORDER_COUNT } point_order;
enum { INTERPOLATIONS = 2 };

typedef struct {
    timed_case timed;                  /* its frame is all the queries */
    double height_error, normal_error; /* rms, against exact sums: m, and the difference's length */
} point_result;

/* One order of positions, with both interpolations. */
typedef struct {
    const part_check *job;
    int count, exact_count;
    double *positions, *values;
    double exact[MOST_EXACT][OB_PROBE_FIELD_COUNT];
    frame_timer *timer;
    json_t *results;
    ob_points *points;
} query_run;

/* Rows across the longest tile, as a mesh would ask, or no pattern at all. */
static void place_points(query_run *t, point_order order, double tile)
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
static size_t exact_query(const query_run *t, int i)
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

static ob_status sum_exactly(const surface_checker *checker, query_run *t, ob_error *error)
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

static ob_status measure_error(const surface_checker *checker, query_run *t, point_result *result,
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
    return ob_points_enqueue(((query_run *)context)->points, error);
}

static ob_status finish_queries(void *context, ob_error *error)
{
    return ob_sea_finish(((query_run *)context)->job->sea, error);
}

static ob_status verify_and_time(surface_checker *checker, query_run *t, point_result *result,
                                 ob_error *error)
{
    checker->time = checker->job->times->count - 1;
    OB_TRY(point_checks_compare(checker, t->points, t->positions, t->count, error));
    OB_TRY(measure_error(checker, t, result, error));
    timed_job queries = {enqueue_queries, finish_queries, .context = t};
    OB_TRY(timed_job_count(checker->job->device, &queries, &result->timed, error));
    if (!t->timer || !check_rows_pass(checker->job->rows, ALL_ROWS))
        return OB_OK;
    return frame_timer_run(t->timer, &queries, (timed_case *[]){&result->timed}, 1, error);
}

static void add_result(query_run *t, const point_result *result, const check_rows *rows,
                       const char *refusal)
{
    static const char *const order_names[ORDER_COUNT] = {"ordered", "random"};
    const size_t index = json_array_size(t->results);
    json_t *row = json_pack("{si ss ss so so so si}", "count", t->count, "positions",
                            order_names[index / INTERPOLATIONS], "interpolation",
                            ob_interpolation_names[index % INTERPOLATIONS], "queries_us",
                            ob_json_number(samples_median(&result->timed.times)), "height_error",
                            ob_json_number(result->height_error), "normal_error",
                            ob_json_number(result->normal_error), "exact_count", t->exact_count);
    timed_add_verdict(&result->timed, rows, NULL, refusal, row);
    timed_add_noise(&result->timed, row);
    json_array_append_new(t->results, row);
}

/* Its rows are judged by themselves, and then join the frame's. */
static ob_status try_interpolation(surface_checker *checker, void *context, ob_error *error)
{
    query_run *t = context;
    const ob_points_config config = {t->count, checker->reference.interpolation,
                                     OB_QUERY_ITERATIONS};
    const size_t allocated = t->job->device->allocated_bytes;
    OB_TRY(ob_points_create(t->job->sea, &config, &t->points, error));
    point_result result = {.timed.device_bytes = t->job->device->allocated_bytes - allocated};
    check_rows own = check_rows_create(NULL);
    part_check job = *t->job;
    job.rows = &own;
    checker->job = &job;
    const ob_status status = verify_and_time(checker, t, &result, error);
    checker->job = t->job;
    if (status == OB_OK)
        add_result(t, &result, &own, NULL);
    check_rows_take(t->job->rows, &own);
    ob_points_destroy(&t->points);
    return status;
}

static ob_status try_orders(query_run *t, ob_error *error)
{
    OB_TRY(ob_host_require((size_t)t->count * 4 * sizeof(double), error));
    OB_TRY(OB_ALLOCATE(t->positions, 2 * (size_t)t->count, error));
    OB_TRY(OB_ALLOCATE(t->values, (size_t)t->count, error));
    for (point_order order = 0; order < ORDER_COUNT; order++) {
        place_points(t, order, t->job->params->tiles[0]);
        t->exact_count = 0;
        OB_TRY(surface_checker_visit(t->job, try_interpolation, t, error));
    }
    return OB_OK;
}

ob_status sea_sweep_points(const part_check *job, int count, frame_timer *timer, json_t *keys,
                           ob_error *error)
{
    query_run t = {.job = job, .count = count, .timer = timer, .results = json_array()};
    const ob_status status = try_orders(&t, error);
    free(t.positions);
    free(t.values);
    char refusal[640];
    snprintf(refusal, sizeof refusal, "%.600s, or --points", status ? error->message : "");
    /* Queries that do not fit in memory are skipped, and those that have run keep their verdicts.
     */
    for (size_t i = json_array_size(t.results);
         status == OB_TOO_LARGE && i < (size_t)ORDER_COUNT * INTERPOLATIONS; i++)
        add_result(&t, &(point_result){.height_error = NAN, .normal_error = NAN}, job->rows,
                   refusal);
    json_object_set_new(keys, "points", t.results);
    return status == OB_TOO_LARGE ? OB_OK : status;
}
