/* `stats`: the energy budget and the sea state's statistics, against theory. */
#include "commands/stats/parts.h"
#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"
#include "params/probe_options.h"
#include "sea/ensemble/ensemble.h"
#include "stats/advice.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int ensemble;
    int theory; /* for the help alone: it chooses the other form */
    ob_foam_params foam;
} settings;

static const settings defaults = {.theory = OB_NOT_CHOSEN, .foam = OB_FOAM_PARAMS_DEFAULT};

static const ob_option options[] = {
    {OB_OPTION("ensemble", INT, settings, ensemble), .min = 1, .max = OB_MAX_MEMBERS,
     .value_name = "COUNT",
     .help = "set the elevations and crests of this many seeds against Gauss and Rayleigh; "
             "mpirun shares them out"},
    {OB_OPTION("foam-threshold", REAL, settings, foam.threshold), .min = -10, .max = 10,
     .help = "the Jacobian below which a sample counts as foam"},
    {OB_OPTION("theory", CHOICE, settings, theory), .choices = ob_theory_names,
     .help = "instead, set the crests of records at a point against Rayleigh and Forristall; add "
             "--help for their options"},
    {0},
};

typedef struct {
    const cli_call *call;
    ob_device *device;
    ob_sea *sea;
    ob_sea_params params; /* with the wind in hand */
    int count;
    budget *books;
    json_t *cases;    /* borrowed from the report */
    json_t *warnings; /* borrowed from the case in hand */
} survey;

static void pass_on_warning(void *context, const char *message)
{
    const survey *job = context;
    json_array_append_new(job->warnings, ob_json_text(message));
    if (job->count > 1)
        ob_warn(job->call->warnings, "at %g m/s %s", job->params.systems[0].wind, message);
    else
        ob_warn(job->call->warnings, "%s", message);
}

static ob_status create_sea(survey *job, ob_error *error)
{
    const cli_call *call = job->call;
    ob_sea_config config;
    OB_TRY(bench_configure(call, job->device, &job->params, call->run.plan, &config, error));
    OB_TRY(
        ob_sea_require(job->device, &job->params, &config, budget_host_bytes(&job->params), error));
    const bool has_ensemble = ((const settings *)call->settings)->ensemble > 0;
    OB_TRY(sea_self_test(call, job->device, &job->params, &config,
                         (unsigned)has_ensemble << PART_ENSEMBLE, error));
    return ob_sea_create(job->device, &job->params, &config, &job->sea, error);
}

static ob_status survey_wind(survey *job, int index, ob_error *error)
{
    const cli_call *call = job->call;
    const settings *chosen = call->settings;
    for (int i = 0; job->count > 1 && i < job->params.system_count; i++)
        job->params.systems[i].wind = call->winds.values[index];
    OB_TRY(job->sea ? ob_sea_set_state(job->sea, &job->params, error) : create_sea(job, error));
    budget *book = &job->books[index];
    const budget_request request = {ob_times_tick(&call->scenario->time, 0),
                                    chosen->foam.threshold};
    OB_TRY(budget_draw_up(job->sea, &job->params, request, book, error));

    json_array_append_new(job->cases, stats_budget_json(book));
    json_t *entry = json_array_get(job->cases, (size_t)index);
    json_object_set_new(entry, "warnings", json_array());
    job->warnings = json_object_get(entry, "warnings");
    const ob_warnings warnings = {pass_on_warning, job};
    if (index == 0)
        OB_TRY(stats_match_ranks(call, &job->device->info, chosen->ensemble, NULL, 0, &warnings,
                                 error));
    if (!budget_is_finite(book))
        ob_warn(&warnings, "the fields are not finite: run verify on this scenario and device");
    OB_TRY(advise_on_sea(&job->params, book->total.variance.represented, &warnings, error));
    if (job->count == 1)
        stats_print_budget(call->report, book);
    if (chosen->ensemble)
        OB_TRY(stats_run_ensemble(call->report, job->sea, book, chosen->ensemble, entry, error));
    return cli_report_check(call->report, error);
}

static ob_status survey_winds(survey *job, bool *pass, ob_error *error)
{
    cli_report *report = job->call->report;
    json_t *root = cli_report_json(report);
    json_object_set_new(root, "cases", json_array());
    job->cases = json_object_get(root, "cases");
    *pass = true;
    for (int i = 0; i < job->count; i++) {
        cli_report_progress(report, "winds", i, job->count);
        OB_TRY(survey_wind(job, i, error));
        *pass &= budget_is_finite(&job->books[i]);
    }
    stats_tabulate(report, job->books, job->count);
    json_object_update(root, json_array_get(job->cases, 0));
    return OB_OK;
}

static ob_status survey_on(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    survey job = {
        .call = call,
        .device = device,
        .params = call->scenario->sea,
        .count = call->winds.count > 1 ? call->winds.count : 1,
    };
    if (call->scenario->time.count > 1)
        ob_warn(call->warnings, "stats looks at one instant, and takes the first of the times");
    OB_TRY(OB_ALLOCATE(job.books, job.count, error));
    const ob_status status = survey_winds(&job, pass, error);
    ob_sea_destroy(&job.sea);
    free(job.books);
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return bench_with_device(call, survey_on, pass, error);
}

static const cli_command *choose_form(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strncmp(*words, "--theory", strlen("--theory")) == 0)
            return &stats_records_form;
    return NULL;
}

const cli_command cli_stats = {
    .name = "stats",
    .summary = "Energy budget and sea-state statistics against theory; --wind takes a list",
    .example = "ocean-bench stats --wind 4,9,25 --tiles 2048,384,72 --csv winds.csv",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_WINDS | CLI_CSV | CLI_RANKS,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .forms = (const cli_command *const[]){&stats_records_form, NULL},
    .choose_form = choose_form,
    .run = run,
};
