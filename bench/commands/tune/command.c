/* `tune`: search the fused plan's shapes on this device, and save the fastest that is right. */
#include "commands/tune/candidates.h"
#include "core/memory.h"
#include "harness/comparison.h"
#include "harness/sweep.h"
#include "io/atomic_file.h"
#include "io/extension.h"
#include "io/tuning_file.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"

#include <math.h>

typedef struct {
    const char *output;
    double seconds;
} settings;

static const ob_option options[] = {
    {OB_OPTION("output", OUTPUT, settings, output), .letter = 'o', .required = true,
     .help = "the file that later runs take with --tuning"},
    {OB_OPTION("seconds", REAL, settings, seconds), .min = 0, .max = 600, .units = "s",
     .help = "how long to sample a candidate whose time does not settle"},
    {0},
};

static const cli_column columns[] = {
    {"N", "n", false},
    {"varying", "step", true},
    {"columns", "columns", true},
    {"rows", "rows", true},
    {"tile", "tile", false},
    {"frame us", "frame_us", false},
    {"verdict", "verdict", true},
    {0},
};

/* A smaller gain is as likely to be chance. */
#define WORTHWHILE_GAIN 1.01

typedef struct {
    const cli_call *call;
    ob_device *device;
    ob_sea_params params;
    search_step step;
    ob_sea_config configs[MAX_CANDIDATES], best;
    model_variant candidates[MAX_CANDIDATES];
    double best_us; /* NAN until a candidate has passed */
    int wrong;
    bool is_flat; /* zeros would have passed */
} search;

static ob_tuning_entry entry_of(const search *current, const ob_sea_config *config)
{
    return (ob_tuning_entry){current->params.n, config->run.precision, config->run.storage,
                             config->run.shape, config->tuning,        config->run.intermediate};
}

static void shape_cell(cli_report *report, const ob_fft_shape *shape)
{
    cli_cell_text(report, "%d x %d%s%s", shape->points, shape->lines,
                  shape->by_parts ? " by parts" : "", shape->lean ? " lean" : "");
}

static void report_candidate(search *current, search_step step, int index, bool is_best)
{
    cli_report *report = current->call->report;
    const model_variant *tried = &current->candidates[index];
    const ob_sea_config *config = tried->config;
    const double us = samples_median(&tried->timed.times);
    const bool is_wrong = tried->refusal == OB_OK && !model_variant_passes(tried);
    const char *verdict = tried->refusal != OB_OK ? "skipped"
                          : is_wrong              ? "WRONG"
                          : is_best               ? "best"
                                                  : "verified";
    current->wrong += is_wrong;
    cli_cell_integer(report, current->params.n);
    cli_cell_text(report, "%s", search_step_names[step]);
    shape_cell(report, &config->tuning.columns);
    shape_cell(report, &config->tuning.rows);
    cli_cell_integer(report, config->tuning.tile);
    cli_cell_optional(report, "%.1f", us);
    cli_cell_text(report, "%s", verdict);

    const ob_tuning_entry entry = entry_of(current, config);
    json_t *object = ob_tuning_entry_to_json(&entry);
    json_object_update_new(object,
                           json_pack("{s:s, s:o, s:b}", "step", search_step_names[step], "frame_us",
                                     ob_json_number(us), "verified", model_variant_passes(tried)));
    json_array_append_new(json_object_get(cli_report_json(report), "candidates"), object);
}

static void rank(search *current, search_step step, int count)
{
    int winner = -1;
    double to_beat = INFINITY;
    for (int i = 0; i < count; i++) {
        /* The first is the one that is held, and gives way only to a clear gain. */
        const double us =
            i == 0 ? samples_quantile(&current->candidates[i].timed.times, 0.25) / WORTHWHILE_GAIN
                   : samples_quantile(&current->candidates[i].timed.times, 0.75);
        if (us < to_beat) {
            to_beat = us;
            winner = i;
        }
    }
    for (int i = 0; i < count; i++)
        report_candidate(current, step, i, i == winner);
    if (winner >= 0) {
        current->best = current->configs[winner];
        current->is_flat |= check_rows_are_zeros(&current->candidates[winner].rows,
                                                 (check_filter){.stage = STAGE_END_TO_END});
        current->best_us = samples_median(&current->candidates[winner].timed.times);
    }
}

static ob_status time_and_rank(model_run *run, model_case *tried, ob_error *error)
{
    search *current = run->context;
    OB_TRY(model_verify(tried, harness_time_batch, error));
    rank(current, current->step, tried->variant_count);
    return OB_OK;
}

static ob_status take_step(search *current, search_step step, ob_error *error)
{
    const ob_device_info *info = &current->device->info;
    const ob_fft_limits limits = {info->max_work_group, info->local_bytes,
                                  current->best.run.precision == OB_FP64 ? sizeof(double)
                                                                         : sizeof(float)};
    ob_fused_tuning candidates[MAX_CANDIDATES];
    const int count = tune_candidates(step, current->best.run.shape, current->params.n, &limits,
                                      &current->best.tuning, candidates);
    if (count == 1 && !isnan(current->best_us))
        return OB_OK;
    for (int i = 0; i < count; i++) {
        current->configs[i] = (ob_sea_config){.run = current->best.run, .tuning = candidates[i]};
        current->candidates[i] = (model_variant){&current->configs[i], .may_not_build = true};
    }
    sea_case sea;
    sea_case_init(&sea, &current->params, &current->call->scenario->time);
    sea.current.variants = current->candidates;
    sea.current.variant_count = count;
    current->step = step;
    frame_timer timer = {current->device,
                         .seconds = ((const settings *)current->call->settings)->seconds};
    model_run run = {
        current->call,       current->device,        RUN_VERIFY,         true,
        .model = &sea_model, .visit = time_and_rank, .context = current, .timer = &timer};
    return model_run_case(&run, &sea.current, error);
}

static ob_status tune_size(search *current, ob_device *device, const ob_sea_params *params,
                           ob_error *error)
{
    const cli_call *call = current->call;
    current->params = *params;
    current->best_us = NAN;
    OB_TRY(bench_configure(call, device, params, OB_PLAN_FUSED, &current->best, error));
    OB_TRY(sea_require_verifiable(device, params, &current->best, error));
    ob_sea *start = NULL;
    OB_TRY(ob_sea_create(device, params, &current->best, &start, error));
    current->best = *ob_sea_get_config(start);
    ob_sea_destroy(&start);
    for (int step = 0; step < SEARCH_COUNT; step++) {
        cli_report_progress(call->report, "tuning", step, SEARCH_COUNT);
        OB_TRY(take_step(current, step, error));
    }
    return OB_OK;
}

static ob_status save(const cli_call *call, const ob_tuning_file *file, ob_error *error)
{
    json_t *root = ob_tuning_file_to_json(file);
    ob_atomic_file *output = NULL;
    ob_status status =
        root ? ob_atomic_file_begin(((const settings *)call->settings)->output, &output, error)
             : OB_FAIL(error, OB_NO_MEMORY, "out of memory");
    if (status == OB_OK) {
        json_dumpf(root, ob_atomic_file_stream(output), JSON_INDENT(2));
        fputc('\n', ob_atomic_file_stream(output));
        status = ob_atomic_file_commit(&output, error);
        json_object_set(cli_report_json(call->report), "tunings", json_object_get(root, "tunings"));
    }
    json_decref(root);
    return status;
}

static ob_status tune(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    search current = {.call = call, .device = device};
    ob_tuning_file file = {0};
    snprintf(file.device, sizeof file.device, "%s", device->info.name);
    json_object_set_new(cli_report_json(call->report), "candidates", json_array());
    cli_table_begin(call->report, columns);
    for (int index = 0; index < call->scenario->n.count; index++) {
        const ob_sea_params params = ob_scenario_case(call->scenario, index);
        OB_TRY(tune_size(&current, device, &params, error));
        if (!isnan(current.best_us))
            file.entries[file.count++] = entry_of(&current, &current.best);
    }
    cli_table_end(call->report);
    if (current.is_flat)
        ob_warn(call->warnings, "every field is flat, so a wrong candidate could have passed; tune "
                                "on a sea with waves in the chosen fields");
    const bool has_all = file.count == call->scenario->n.count;
    if (has_all)
        OB_TRY(save(call, &file, error));
    *pass = has_all && current.wrong == 0;
    cli_report_line(call->report, "%s: %d candidates were wrong; %s %s", *pass ? "PASS" : "FAIL",
                    current.wrong,
                    has_all ? "use the winners with --tuning"
                            : "some N has no right one, so nothing was written to",
                    ((const settings *)call->settings)->output);
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    if (ob_scenario_case_count(call->scenario) != call->scenario->n.count ||
        call->plans.count > 1 || call->run.plan != OB_PLAN_FUSED ||
        call->scenario->sea.waves != OB_WAVES_FFT)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "tune is for --plan fused with --waves fft, and takes a list for --n only");
    OB_TRY(ob_extension_check(((const settings *)call->settings)->output, OB_FILE_JSON, error));
    return bench_with_device(call, tune, pass, error);
}

const cli_command cli_tune = {
    .name = "tune",
    .summary = "Find the fused plan's fastest shapes on this device",
    .example = "ocean-bench tune --n 256..1024 -o tuning.json",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_FRAME | CLI_LISTS | CLI_CSV,
    .options = options,
    .defaults = &(const settings){.seconds = 0.3},
    .settings_size = sizeof(settings),
    .scenario_defaults = (const ob_setting[]){{"time", "100"}, {0}},
    .run = run,
};
