/* Time series at points, under any theory. */
#include "api/handle.h"
#include "core/memory.h"
#include "io/points_file.h"
#include "sea/probe/plan.h"

#include <stdlib.h>

struct oceanbench_probes {
    oceanbench_probes_description description;
    oceanbench_column columns[OB_PROBE_FIELD_COUNT];
    ob_device *device;
    ob_sea_params params;
    ob_run run;
    ob_site *sites;
    int64_t *ticks;
    double *times, *block;
    ob_probe_plan plan; /* whose options last only while the probes are made */
    ob_instrument instrument;

    int (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
    size_t done;
    bool is_cancelled;
};

/* What making probes needs, and no more after that. */
typedef struct {
    oceanbench_params params;
    oceanbench_probe_request request;
    oceanbench_probes *probes;
    ob_probe_settings chosen;
    ob_api_state state;
    ob_sea *own_sea;
} making;

static const ob_option *option_at(int index)
{
    const ob_option *const tables[] = {ob_theory_options, ob_probe_options};
    for (int i = 0; i < OB_COUNT(tables); i++)
        for (const ob_option *option = tables[i]; option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

const char *oceanbench_probe_option(int index)
{
    const ob_option *option = index < 0 ? NULL : option_at(index);
    return option ? option->name : NULL;
}

static ob_status parse_options(const oceanbench_setting *options, ob_probe_settings *chosen,
                               ob_error *error)
{
    for (; options && (options->key || options->value); options++) {
        if (!options->key || !options->value)
            return OB_FAIL(error, OB_BAD_INPUT, "an option has a NULL key or value; give both");
        const ob_option *option = ob_option_find(ob_theory_options, options->key);
        option = option ? option : ob_option_find(ob_probe_options, options->key);
        if (!option)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "probes have no option %.80s; a key of the sea belongs in its settings",
                           options->key);
        if (option->kind == OB_OPTION_FLAG && *options->value)
            return OB_FAIL(error, OB_BAD_INPUT, "--%s takes no value; give \"\", or leave it out",
                           option->name);
        const ob_status status = ob_option_parse(option, options->value, chosen, error);
        if (status != OB_OK) {
            ob_error_prefix(error, "--%s: ", option->name);
            return status;
        }
    }
    return OB_OK;
}

static ob_status copy_points(const making *job, ob_error *error)
{
    const size_t count = job->request.point_count;
    const double *points = job->request.points;
    if (count == 0 || count > OB_MAX_PROBES)
        return OB_FAIL(error, OB_BAD_INPUT, "there are %zu points; give 1 to %d", count,
                       OB_MAX_PROBES);
    OB_API_REQUIRE(points, error);
    for (size_t i = 0; i < 3 * count; i++)
        if (!(fabs(points[i]) <= OB_MAX_COORDINATE))
            return OB_FAIL(error, OB_BAD_INPUT, "point %zu has %c = %g m; stay within %g m of 0",
                           i / 3, "xyz"[i % 3], points[i], OB_MAX_COORDINATE);
    OB_TRY(OB_ALLOCATE(job->probes->sites, count, error));
    for (size_t i = 0; i < count; i++, points += 3)
        job->probes->sites[i].probe =
            (ob_probe){points[0], points[1], points[2], job->chosen.follow};
    return OB_OK;
}

static ob_status copy_times(const making *job, double *duration, ob_error *error)
{
    oceanbench_probes *probes = job->probes;
    const size_t count = job->request.time_count;
    const double *times = job->request.times;
    if (count == 0 || count > OB_MAX_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT, "there are %zu times; give 1 to %d", count,
                       OB_MAX_TIMES);
    OB_API_REQUIRE(times, error);
    OB_TRY(OB_ALLOCATE(probes->ticks, count, error));
    OB_TRY(OB_ALLOCATE(probes->times, count, error));
    double earliest = INFINITY, latest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        OB_TRY(ob_api_ticks(times[i], &probes->ticks[i], error));
        probes->times[i] = (double)probes->ticks[i] / OB_TICKS_PER_SECOND;
        earliest = fmin(earliest, probes->times[i]);
        latest = fmax(latest, probes->times[i]);
    }
    *duration = latest - earliest;
    return OB_OK;
}

static ob_status take_sea(making *job, ob_error *error)
{
    const oceanbench_sea *sea = job->request.sea;
    const oceanbench_params *params = &job->params;
    if (sea && (params->scenario || params->settings || params->device || params->queue))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the request's sea has its own state and device; leave those params NULL");
    if (!sea)
        OB_TRY(ob_api_load_any_state(params, &job->state, error));
    const oceanbench_precision precision =
        sea ? sea->description.info.precision : params->precision;
    OB_TRY(ob_api_check_precision(precision, error));
    job->probes->params = (sea ? sea->state : job->state).scenario->sea;
    job->probes->run.precision = precision == OCEANBENCH_FP64 ? OB_FP64 : OB_FP32;
    job->probes->description.precision = precision;
    if (!sea || !sea->has_given_h0 || job->chosen.components || job->chosen.regular.count > 0)
        return OB_OK;
    if (job->chosen.synthesis == OB_SYNTHESIS_RECORD)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a record is drawn from a spectrum, and the sea has your own h0; use tiles");
    job->chosen.synthesis = OB_SYNTHESIS_TILES;
    return OB_OK;
}

static ob_status list_waves(making *job, const ob_warnings *warnings, ob_error *error)
{
    oceanbench_probes *probes = job->probes;
    const oceanbench_sea *given = job->request.sea;
    if (given)
        job->params.queue = given->device->queue;
    OB_TRY(ob_api_open_device(&job->params, &probes->device, error));
    if (!given && ob_probe_plan_needs_sea(&probes->plan))
        OB_TRY(ob_probe_plan_create_sea(&probes->plan, probes->device, probes->run.precision,
                                        &job->own_sea, error));
    if (job->own_sea)
        OB_TRY(ob_api_advise_on_grid(job->own_sea, &probes->params, &job->params, error));
    if (probes->plan.source == OB_FROM_RECORD)
        OB_TRY(ob_api_advise_on_record(&probes->params, probes->plan.period, warnings, error));
    return ob_probe_plan_waves(&probes->plan, given ? given->sea : job->own_sea, warnings, error);
}

static ob_status tell_progress(void *context, ob_error *error)
{
    oceanbench_probes *probes = context;
    probes->is_cancelled =
        probes->progress &&
        probes->progress(probes->progress_context, probes->done, probes->description.time_count);
    return probes->is_cancelled ? OB_FAIL(error, OB_BAD_INPUT, "the caller cancelled the probes")
                                : OB_OK;
}

static void describe(const making *job)
{
    oceanbench_probes *probes = job->probes;
    for (int i = 0; i < probes->instrument.field_count; i++)
        probes->columns[i] = ob_api_column(&probes->instrument.fields[i]);
    probes->description = (oceanbench_probes_description){
        .column_count = probes->instrument.field_count,
        .columns = probes->columns,
        .time_count = job->request.time_count,
        .point_count = job->request.point_count,
        .waves = probes->plan.waves.count,
        .times = probes->times,
        .precision = probes->description.precision,
        .device = probes->device->info.name,
        .theory = ob_theory_names[probes->plan.design.theory],
    };
    probes->progress = job->request.progress;
    probes->progress_context = job->request.progress_context;
}

static ob_status build(void *context, ob_error *error)
{
    making *job = context;
    oceanbench_probes *probes = job->probes;
    const oceanbench_probe_request *request = &job->request;
    const ob_warnings sink = {job->params.warn, job->params.warn_context};
    const ob_warnings *warnings = job->params.warn ? &sink : NULL;
    double duration = 0;
    OB_TRY(parse_options(request->options, &job->chosen, error));
    OB_TRY(copy_points(job, error));
    OB_TRY(copy_times(job, &duration, error));
    OB_TRY(take_sea(job, error));
    OB_TRY(ob_probe_plan_read(&job->chosen, &probes->params, duration, warnings, &probes->plan,
                              error));
    OB_TRY(list_waves(job, warnings, error));
    ob_probe_plan_advise(&probes->plan, probes->sites, request->point_count, warnings);
    ob_instrument_setup setup = {.device = probes->device,
                                 .run = &probes->run,
                                 .sites = probes->sites,
                                 .site_count = request->point_count,
                                 .time_count = request->time_count,
                                 .poll = tell_progress,
                                 .poll_context = probes};
    ob_probe_plan_apply(&probes->plan, &setup);
    ob_instrument *instrument = &probes->instrument;
    OB_TRY(ob_instrument_open(&setup, &probes->plan.waves, instrument, error));
    describe(job);
    return OB_ALLOCATE(probes->block,
                       ob_least(instrument->block_times, request->time_count) *
                           instrument->field_count * request->point_count,
                       error);
}

static ob_status create(const oceanbench_params *params, const oceanbench_probe_request *request,
                        oceanbench_probes **probes, ob_error *error)
{
    OB_API_REQUIRE(probes, error);
    *probes = NULL;
    OB_API_REQUIRE(request, error);
    making job = {.chosen = OB_PROBE_SETTINGS_DEFAULT};
    OB_TRY(ob_api_copy_params(params, &job.params, error));
    OB_TRY(ob_api_copy_sized(request, offsetof(oceanbench_probe_request, sea) + sizeof(void *),
                             &job.request, sizeof job.request, error));
    OB_TRY(OB_ALLOCATE(job.probes, 1, error));
    const ob_status status = ob_api_in_c_locale(build, &job, error);
    ob_sea_destroy(&job.own_sea);
    ob_api_state_clear(&job.state);
    if (status != OB_OK)
        oceanbench_probes_destroy(&job.probes);
    *probes = job.probes;
    return status;
}

oceanbench_status oceanbench_probes_create(const oceanbench_params *params,
                                           const oceanbench_probe_request *request,
                                           oceanbench_probes **probes, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(create(params, request, probes, &cause), &cause, error);
}

void oceanbench_probes_destroy(oceanbench_probes **probes)
{
    if (!probes || !*probes)
        return;
    ob_instrument_close(&(*probes)->instrument);
    ob_probe_plan_free(&(*probes)->plan);
    ob_device_close(&(*probes)->device);
    free((*probes)->sites);
    free((*probes)->ticks);
    free((*probes)->times);
    free((*probes)->block);
    free(*probes);
    *probes = NULL;
}

const oceanbench_probes_description *oceanbench_probes_describe(const oceanbench_probes *probes)
{
    return probes ? &probes->description : NULL;
}

static void store_block(const oceanbench_probes *probes, size_t times, void *values)
{
    enum { PARALLEL_SAMPLES = 1 << 15 };
    const oceanbench_probes_description *all = &probes->description;
    const size_t plane = times * all->point_count;
#pragma omp parallel for if (plane > PARALLEL_SAMPLES)
    for (int column = 0; column < all->column_count; column++) {
        const size_t first = (column * all->time_count + probes->done) * all->point_count;
        for (size_t i = 0; i < plane; i++) {
            if (all->precision == OCEANBENCH_FP64)
                ((double *)values)[first + i] = probes->block[column * plane + i];
            else
                ((float *)values)[first + i] = (float)probes->block[column * plane + i];
        }
    }
}

static ob_status read_all(oceanbench_probes *probes, void *values, size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(probes, error);
    probes->is_cancelled = false;
    OB_API_REQUIRE(values, error);
    const oceanbench_probes_description *all = &probes->description;
    OB_TRY(ob_api_check_array(bytes, all->column_count * all->time_count * all->point_count,
                              all->precision == OCEANBENCH_FP64, "the series", error));
    ob_instrument *instrument = &probes->instrument;
    ob_instrument_restart(instrument);
    for (probes->done = 0; probes->done < all->time_count;) {
        const size_t times = ob_least(instrument->block_times, all->time_count - probes->done);
        OB_TRY(ob_instrument_read(instrument, probes->ticks + probes->done, times, probes->block,
                                  error));
        OB_TRY(ob_instrument_check(instrument, times, probes->block, error));
        store_block(probes, times, values);
        probes->done += times;
    }
    return tell_progress(probes, error);
}

oceanbench_status oceanbench_probes_read(oceanbench_probes *probes, void *values, size_t bytes,
                                         oceanbench_error *error)
{
    ob_error cause;
    const oceanbench_status status =
        ob_api_result(read_all(probes, values, bytes, &cause), &cause, error);
    return probes && probes->is_cancelled ? OCEANBENCH_CANCELLED : status;
}
