#include "models/sea/surface/checks.h"

#include "core/memory.h"
#include "reference/sea/foam.h"
#include "sea/surface/surface.h"

#include <stdlib.h>

/* Neither is a whole number of work-groups. */
enum { COLUMNS = 149, ROWS = 67, SELF_TEST_ROWS = 3, SAMPLES = COLUMNS * ROWS };

/* Any sea foams at this threshold, and few steps span the history. */
static const ob_foam_params brief_foam = {
    .threshold = 1.02, .width = 0.3, .rate = 4, .lifetime = 0.45, .step_hz = 4.5};

typedef struct {
    ob_surface_config config;
    int count; /* of its samples */
    ob_surface *surface;
    ref_foam *foam;
    double actual[SAMPLES], expected[SAMPLES], normal_weights[SAMPLES];
} window_check;

/* Far from the origin on both sides of it, wider than a tile, and on no cascade's grid. */
static ob_window awkward_window(double tile, int rows)
{
    return (ob_window){-24117.3 * tile, 19290.7 * tile, 1.13 * tile, 0.71 * tile, COLUMNS, rows};
}

static void weigh_normals(ref_surface *reference, window_check *w)
{
    ref_surface_field(reference, &w->config.window, OB_SURFACE_JACOBIAN, w->normal_weights);
    ref_surface_field(reference, &w->config.window, OB_SURFACE_NORMAL_Z, w->expected);
    for (int i = 0; i < w->count; i++)
        w->normal_weights[i] = ob_normal_weight(w->normal_weights[i], w->expected[i]);
}

static ob_status check_time(surface_checker *checker, window_check *w, ob_error *error)
{
    const int64_t ticks = ob_times_tick(checker->job->times, checker->time);
    ref_surface *reference = checker->reference.surface;
    OB_TRY(ob_surface_poison(w->surface, error));
    OB_TRY(ob_surface_advance(w->surface, ticks, error));
    const double *foam = ref_foam_advance(w->foam, reference, ticks);
    weigh_normals(reference, w);
    for (ob_surface_field field = 0; field < OB_SURFACE_FIELD_COUNT; field++) {
        if (!(w->config.fields & OB_SURFACE_BIT(field)))
            continue;
        OB_TRY(ob_surface_read(w->surface, field, w->actual, error));
        surface_checker_widen(checker, w->actual, (size_t)w->count);
        if (field != OB_SURFACE_FOAM)
            ref_surface_field(reference, &w->config.window, field, w->expected);
        const surface_samples samples = {
            .part = PART_SURFACE,
            .field = field,
            .actual = w->actual,
            .expected = field == OB_SURFACE_FOAM ? foam : w->expected,
            .weights = ob_surface_is_normal(field) ? w->normal_weights : NULL,
            .count = w->count,
            .columns = COLUMNS,
            .phase = ob_window_phase(checker->job->params, &w->config.window),
            .foam = &brief_foam,
        };
        surface_checker_record(checker, &samples);
    }
    return OB_OK;
}

static ob_status check_window(surface_checker *checker, void *context, ob_error *error)
{
    window_check *w = context;
    w->config.interpolation = checker->reference.interpolation;
    ob_status status = ob_surface_create(checker->job->sea, &w->config, &w->surface, error);
    if (status == OB_OK)
        status = ref_foam_create(&brief_foam, &w->config.window, &w->foam, error);
    for (; checker->time < checker->job->times->count && status == OB_OK; checker->time++)
        status = check_time(checker, w, error);
    ref_foam_destroy(&w->foam);
    ob_surface_destroy(&w->surface);
    return status;
}

ob_status surface_checks_run(const part_check *job, ob_error *error)
{
    window_check *w = NULL;
    OB_TRY(OB_ALLOCATE(w, 1, error));
    const int rows = job->used ? SELF_TEST_ROWS : ROWS;
    w->count = COLUMNS * rows;
    w->config = (ob_surface_config){
        .window = awkward_window(job->params->tiles[0], rows),
        .fields = job->used ? job->used->fields : ob_surface_possible_fields(job->run.layout),
        .foam = brief_foam};
    const ob_status status = surface_checker_visit(job, check_window, w, error);
    free(w);
    return status;
}
