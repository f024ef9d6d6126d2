/* `shore --benchmarks`: the published benchmarks, on the device and the reference. */
#include "commands/shore/run.h"
#include "core/memory.h"
#include "models/shore/benchmarks/figures.h"

#include <string.h>

typedef struct {
    bool benchmarks;
    ob_int_list only;
    const char *data;
    int source, fault;
    double lake_coarsen;
} settings;

static const ob_option options[] = {
    {OB_OPTION("benchmarks", FLAG, settings, benchmarks),
     .help = "chooses this form of the command"},
    {OB_OPTION("only", CHOICES, settings, only), .choices = shore_benchmark_names,
     .value_name = "NAME,...",
     .help = "some of lake, basin, ritter, stoker, thacker, uniform-flow, smooth-wave, solitary, "
             "laboratory, phase-speed, shoaling, bar, breaker and shoal"},
    {OB_OPTION("data", TEXT, settings, data), .value_name = "DIR",
     .help = "the folder with solitary-wave and laboratory, or one of those; the figures that "
             "need their measurements are skipped without them"},
    {OB_OPTION("source", CHOICE, settings, source), .choices = model_source_names,
     .help = "the solver to judge"},
    {OB_OPTION("lake-coarsen", REAL, settings, lake_coarsen), .min = 1, .max = 32,
     .value_name = "FACTOR", .help = "divides the lake's cells along each axis"},
    {OB_OPTION("fault", CHOICE, settings, fault), .choices = shore_fault_names,
     .help = "plants a known mistake, to see it caught"},
    {0},
};

static const cli_column columns[] = {
    {"benchmark", "benchmark", true}, {"figure", NULL, true},       {NULL, "figure", true},
    {"solver", "solver", true},       {"value", "value", false},    {"at least", "at_least", false},
    {"at most", "at_most", false},    {"verdict", "verdict", true}, {0},
};

typedef struct {
    cli_report *report;
    int solver_count;
    const char *solver_names[2];
    shore_examination exams[2];
    int judged, failed, skipped;
} table;

static void add_row(table *all, const char *benchmark, const char *solver,
                    const shore_figure *figure)
{
    cli_report *report = all->report;
    const bool passes = shore_figure_passes(figure), is_skipped = figure->bound == FIGURE_SKIPPED;
    const bool is_judged = !is_skipped && (figure->bound != FIGURE_SHOWN || !passes);
    const double least = figure->bound == FIGURE_AT_LEAST ? figure->limit : NAN,
                 most = figure->bound == FIGURE_AT_MOST ? figure->limit : NAN;
    all->judged += is_judged;
    all->failed += !passes;
    all->skipped += is_skipped;
    const char *const texts[] = {benchmark, figure->meaning, figure->name, solver};
    for (int i = 0; i < OB_COUNT(texts); i++)
        cli_cell_text(report, "%s", texts[i]);
    cli_cell_optional(report, "%.3g", figure->value);
    cli_cell_optional(report, "%g", least);
    cli_cell_optional(report, "%g", most);
    cli_cell_text(report, "%s",
                  is_skipped  ? "skipped"
                  : !passes   ? "FAIL"
                  : is_judged ? "pass"
                              : "");

    char name[128], message[160];
    snprintf(name, sizeof name, "%s %s %s", benchmark, figure->name, solver);
    snprintf(message, sizeof message, "%s: %g, and the limit is %g", figure->meaning, figure->value,
             figure->limit);
    if (is_judged || is_skipped)
        cli_report_test(report, "shore.benchmarks", name,
                        is_skipped ? CLI_SKIPPED
                        : passes   ? CLI_PASSED
                                   : CLI_FAILED,
                        is_skipped ? "it needs --data"
                        : passes   ? NULL
                                   : message);
    json_array_append_new(json_object_get(cli_report_json(report), "figures"),
                          json_pack("{ss ss ss so so so so}", "benchmark", benchmark, "figure",
                                    figure->name, "solver", solver, "value",
                                    ob_json_number(figure->value), "at_least",
                                    ob_json_number(least), "at_most", ob_json_number(most), "pass",
                                    is_judged ? json_boolean(passes) : json_null()));
}

static void add_lab_runs(const table *all, const char *solver, const shore_figures *found)
{
    for (const shore_lab_result *run = found->lab; run < found->lab + found->lab_count; run++)
        json_array_append_new(json_object_get(cli_report_json(all->report), "laboratory"),
                              json_pack("{ss sf sf so so}", "solver", solver, "wave_height",
                                        run->measured.wave_height, "measured", run->measured.runup,
                                        "with_friction", ob_json_number(run->with_friction),
                                        "without_friction", ob_json_number(run->without_friction)));
}

/* Takes the curves over. */
static void add_curves(const table *all, const char *benchmark, const char *solver, json_t *curves)
{
    for (size_t i = 0; i < json_array_size(curves); i++)
        json_object_update_new(json_array_get(curves, i),
                               json_pack("{ss ss}", "benchmark", benchmark, "solver", solver));
    json_array_extend(json_object_get(cli_report_json(all->report), "curves"), curves);
    json_decref(curves);
}

static ob_status run_benchmark(table *all, int benchmark, ob_error *error)
{
    shore_figures found[2] = {0};
    /* The reference takes a quarter of an hour over the shoal, so it must be asked to. */
    const int solvers =
        strcmp(shore_benchmark_names[benchmark], "shoal") == 0 ? 1 : all->solver_count;
    for (int i = 0; i < solvers; i++) {
        found[i].curves = json_array();
        const ob_status status = shore_figures_measure(&all->exams[i], benchmark, &found[i], error);
        add_curves(all, shore_benchmark_names[benchmark], all->solver_names[i], found[i].curves);
        if (status != OB_OK)
            ob_error_prefix(error, "%s on the %s: ", shore_benchmark_names[benchmark],
                            all->solver_names[i]);
        OB_TRY(status);
        add_lab_runs(all, all->solver_names[i], &found[i]);
    }
    for (int figure = 0; figure < found[0].count; figure++)
        for (int i = 0; i < solvers; i++)
            add_row(all, shore_benchmark_names[benchmark], all->solver_names[i],
                    &found[i].figures[figure]);
    return cli_report_check(all->report, error);
}

static ob_status run_on(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    const shore_backend on_device =
        shore_device_backend(device, (ob_shore_config){call->run.precision, call->run.shape});
    table all = {.report = call->report};
    for (int source = SOURCE_DEVICE; source <= SOURCE_REFERENCE; source++) {
        if (chosen->source != source && chosen->source != SOURCE_BOTH)
            continue;
        const bool is_reference = source == SOURCE_REFERENCE;
        all.solver_names[all.solver_count] = model_source_names[source];
        all.exams[all.solver_count++] =
            (shore_examination){is_reference ? &shore_reference_backend : &on_device,
                                is_reference || call->run.precision == OB_FP64,
                                chosen->lake_coarsen, chosen->data, chosen->fault};
    }
    json_object_update_new(cli_report_json(call->report),
                           json_pack("{ss sf s[] s[] s[]}", "precision",
                                     ob_precision_names[call->run.precision], "lake_coarsen",
                                     chosen->lake_coarsen, "figures", "laboratory", "curves"));
    int count = chosen->only.count;
    while (chosen->only.count == 0 && shore_benchmark_names[count])
        count++;
    cli_table_begin(call->report, columns);
    for (int i = 0; i < count; i++) {
        const int benchmark = chosen->only.count ? chosen->only.values[i] : i;
        cli_report_progress(call->report, shore_benchmark_names[benchmark], i, count);
        OB_TRY(run_benchmark(&all, benchmark, error));
    }
    cli_table_end(call->report);
    *pass = all.judged > 0 && all.failed == 0;
    cli_report_line(call->report, "%s: %d of %d requirements are met%s", *pass ? "PASS" : "FAIL",
                    all.judged - all.failed, all.judged,
                    all.skipped ? "; the skipped figures need --data" : "");
    return OB_OK;
}

/* The benchmarks that read it come last, after a minute of others. */
static ob_status check_data(const cli_call *call, ob_error *error)
{
    static const char *const names[] = {SHORE_PROFILES_FILE, SHORE_RUNUP_FILE, SHORE_BAR_FILES "4",
                                        SHORE_BREAKER_FILE, SHORE_SHOAL_FILES "2"};
    const char *folder = ((const settings *)call->settings)->data;
    char path[PATH_MAX];
    for (int i = 0; i < OB_COUNT(names); i++)
        if (!folder || shore_data_find(folder, names[i], path))
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "--data: %s is not a folder with measurements such as %s or %s", folder,
                   names[1], names[2]);
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    OB_TRY(check_data(call, error));
    ob_device *device = NULL;
    if (((const settings *)call->settings)->source != SOURCE_REFERENCE) {
        OB_TRY(ob_device_open(&call->device, &device, error));
        cli_report_device(call->report, &device->info);
    }
    const ob_status status = run_on(call, device, pass, error);
    ob_device_close(&device);
    return status;
}

const cli_command shore_benchmarks_command = {
    .name = "shore",
    .model = "shore",
    .arguments = "--benchmarks",
    .summary = "Hold the shore to closed forms and published results",
    .example = "ocean-bench shore --benchmarks --only lake,stoker,thacker",
    .groups = CLI_KERNELS | CLI_DEVICE | CLI_CSV | CLI_JUNIT,
    .options = options,
    .defaults = &(const settings){.source = SOURCE_BOTH, .lake_coarsen = 8},
    .settings_size = sizeof(settings),
    .run = run,
};
