#include "core/memory.h"
#include "models/sea/surface/checks.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_COMPARED = 4001, FIELDS = OB_QUERY_COUNT_WITH_VELOCITY };

/* A shift of this share of the displacement's rms shows how a query depends on its position. */
#define NUDGE 1e-4

/* Whose tolerance each takes. */
static const ob_surface_field window_fields[FIELDS] = {
    [OB_QUERY_HEIGHT] = OB_SURFACE_HEIGHT,           [OB_QUERY_NORMAL_X] = OB_SURFACE_NORMAL_X,
    [OB_QUERY_NORMAL_Y] = OB_SURFACE_NORMAL_Y,       [OB_QUERY_NORMAL_Z] = OB_SURFACE_NORMAL_Z,
    [OB_QUERY_MIN_STRETCH] = OB_SURFACE_MIN_STRETCH, [OB_QUERY_VELOCITY_X] = OB_SURFACE_VELOCITY_Z,
    [OB_QUERY_VELOCITY_Y] = OB_SURFACE_VELOCITY_Z,   [OB_QUERY_VELOCITY_Z] = OB_SURFACE_VELOCITY_Z,
};

/* The queries that are compared, out of `total`. Results are [field][count]. */
typedef struct {
    int count, total, fields;
    double displacement; /* its rms over the sea, m */
    double positions[2 * MOST_COMPARED], weights[MOST_COMPARED];
    double expected[FIELDS * MOST_COMPARED], nudged[FIELDS * MOST_COMPARED];
    double sensitivities[FIELDS * MOST_COMPARED];
} selection;

/* The first and the last are among them. */
static size_t selected(const selection *s, int i)
{
    return s->count > 1 ? (size_t)i * (size_t)(s->total - 1) / (size_t)(s->count - 1) : 0;
}

static void ask(ref_surface *reference, selection *s, const double *positions, const double by[2],
                double *results)
{
    for (int i = 0; i < 2 * s->count; i++)
        s->positions[i] = positions[2 * selected(s, i / 2) + i % 2] + by[i % 2];
    ref_surface_query(reference, s->positions, (size_t)s->count, OB_QUERY_ITERATIONS, results);
    if (s->fields > OB_QUERY_VELOCITY_X)
        ref_surface_velocity(reference, s->positions, (size_t)s->count, OB_QUERY_ITERATIONS,
                             results + (size_t)OB_QUERY_VELOCITY_X * s->count);
}

/* An error in D moves the look-up by as much. A sensitivity is what moving it by all of D's rms
 * would do at that rate, so it counts as a size beside the field's own. */
static void expect(ref_surface *reference, selection *s, const double *positions)
{
    const double nudge = NUDGE * s->displacement;
    ask(reference, s, positions, (double[]){0, 0}, s->expected);
    for (int axis = 0; axis < 2; axis++) {
        ask(reference, s, positions, (double[]){axis ? 0 : nudge, axis ? nudge : 0}, s->nudged);
        for (int i = 0; i < s->fields * s->count; i++)
            s->sensitivities[i] =
                hypot(s->sensitivities[i], (s->nudged[i] - s->expected[i]) / NUDGE / M_SQRT2);
    }
}

/* Returns the typical sensitivity, and weighs down the queries that have more. The mean of roots
 * keeps the few at a fold from loosening the check of all the rest. */
static double weigh(selection *s, ob_query_field field)
{
    const double *sensitivities = s->sensitivities + (size_t)field * s->count;
    double roots = 0;
    for (int i = 0; i < s->count; i++)
        roots += sqrt(sensitivities[i]);
    const double typical = pow(roots / s->count, 2);
    for (int i = 0; i < s->count; i++)
        s->weights[i] = sensitivities[i] > typical ? typical / sensitivities[i] : 1;
    return typical;
}

static ob_status check_field(surface_checker *checker, ob_points *points, selection *s,
                             ob_query_field field, double *values, ob_error *error)
{
    OB_TRY(ob_points_read(points, field, values, error));
    surface_checker_widen(checker, values, (size_t)s->total);
    bool all_finite = true;
    for (int i = 0; i < s->total; i++)
        all_finite &= isfinite(values[i]) != 0;
    for (int i = 0; i < s->count; i++)
        values[i] = all_finite ? values[selected(s, i)] : NAN;
    /* The stretch along a short step divides the rounding of D by that step. */
    const double quotient =
        field == OB_QUERY_MIN_STRETCH ? s->displacement / (16 * OB_QUERY_SHORT_STEP) : 0;
    const surface_samples samples = {
        .part = PART_POINTS,
        .field = window_fields[field],
        .name = ob_query_fields[field].name,
        .actual = values,
        .expected = s->expected + (size_t)field * s->count,
        .weights = s->weights,
        .count = s->count,
        .columns = s->count,
        .floor = hypot(weigh(s, field), quotient),
    };
    surface_checker_record(checker, &samples);
    return OB_OK;
}

static ob_status compare(surface_checker *checker, ob_points *points, const double *positions,
                         selection *s, double *values, ob_error *error)
{
    const int64_t ticks = ob_times_tick(checker->job->times, checker->time);
    OB_TRY(ob_points_set_positions(points, positions, error));
    OB_TRY(ob_sea_enqueue_frame(checker->job->sea, ticks, error));
    if (checker->derivative)
        OB_TRY(ob_sea_enqueue_frame(checker->derivative, ticks, error));
    OB_TRY(ob_points_enqueue(points, error));
    ref_surface_evolve(checker->reference.surface, ticks);
    expect(checker->reference.surface, s, positions);
    for (int field = 0; field < s->fields; field++)
        OB_TRY(check_field(checker, points, s, field, values, error));
    return OB_OK;
}

ob_status point_checks_compare(surface_checker *checker, ob_points *points, const double *positions,
                               int count, ob_error *error)
{
    const ob_surface_sizes *sizes = &checker->reference.sizes;
    selection *s = ob_calloc(1, sizeof *s, error);
    double *values = ob_calloc((size_t)count, sizeof *values, error);
    ob_status status = OB_NO_MEMORY_UNLESS(s && values);
    if (status == OB_OK) {
        s->total = count;
        s->fields = checker->derivative ? FIELDS : OB_QUERY_FIELD_COUNT;
        s->count = count < MOST_COMPARED ? count : MOST_COMPARED;
        s->displacement = sqrt(sizes->disp[0] + sizes->disp[1]);
        status = compare(checker, points, positions, s, values, error);
    }
    free(s);
    free(values);
    return status;
}

static ob_status check_points(surface_checker *checker, void *positions, ob_error *error)
{
    const ob_points_config config = {MOST_COMPARED, checker->reference.interpolation,
                                     OB_QUERY_ITERATIONS};
    ob_points *points = NULL;
    ob_status status = ob_points_create(checker->job->sea, &config, &points, error);
    if (status == OB_OK)
        status = ob_sea_create_derivative(checker->job->sea, &checker->derivative, error);
    if (status == OB_OK)
        status = ob_points_reshape(points, MOST_COMPARED, checker->derivative, error);
    for (; checker->time < checker->job->times->count && status == OB_OK; checker->time++)
        status = point_checks_compare(checker, points, positions, config.count, error);
    ob_points_destroy(&points);
    ob_sea_destroy(&checker->derivative);
    return status;
}

/* The origin, and a spiral through every quadrant from a thousandth of a tile to 100,000 tiles. */
ob_status point_checks_run(const part_check *job, ob_error *error)
{
    double *positions = NULL;
    OB_TRY(OB_ALLOCATE(positions, 2 * MOST_COMPARED, error));
    for (int i = 1; i < MOST_COMPARED; i++) {
        const double radius = job->params->tiles[0] * pow(10, 8.0 * i / MOST_COMPARED - 3);
        positions[2 * i] = radius * cos(i);
        positions[2 * i + 1] = radius * sin(i);
    }
    const ob_status status = surface_checker_visit(job, check_points, positions, error);
    free(positions);
    return status;
}
