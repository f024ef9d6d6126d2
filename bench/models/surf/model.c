/* `verify` and `sweep` with --model surf. */
#include "harness/family/family.h"
#include "models/surf/checks.h"
#include "models/surf/rider.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    family_settings family;
    shore_settings shore;
    surf_settings surf;
} settings;

static const settings defaults = {{FAMILY_DEFAULTS}, SHORE_SETTINGS_DEFAULT, SURF_SETTINGS_DEFAULT};

/* A small beach, as its first waves break. The surf starts in time for a whole plunge. */
static const double quick_coarsen = 8, quick_until = 20, lead_seconds = 3;

/* The reference follows this many cells through steps, and a step at the least. */
enum { CHECKED_CELLS = 200000 };

/* A step reads the water and the bed, and reads and writes foam, maps and sand, at the least. */
enum { FLOOR_REALS_A_CELL = 4 + 2 * 11 + 1 };

typedef struct {
    const shore_settings *chosen;
    shore_scene scene;
    ob_surf_params params;
    ob_shore *shore;
    ob_surf *surf;
    surf_checker checker;
} job;

static ob_shore_config config_of(const family_case *current)
{
    return (ob_shore_config){current->call->run.precision, current->call->run.shape};
}

static ob_status warm_up(family_case *current, job *work, double time, ob_error *error)
{
    const ob_shore_config config = config_of(current);
    OB_TRY(ob_shore_create(current->device, &work->scene.params, &config, &work->shore, error));
    ob_shore_clock clock;
    OB_TRY(ob_shore_read_clock(work->shore, &clock, error));
    while (clock.ticks < ob_shore_ticks(time)) {
        OB_TRY(ob_shore_approach(work->shore, time, &clock, error));
        cli_report_progress(current->call->report, "raising waves",
                            (long)(1000 * (clock.time / time)), 1000);
    }
    return ob_surf_create(current->device, work->shore, &work->params, &work->surf, error);
}

/* The steps up to the scene's end, or the first one. */
static ob_status check_scene(family_case *current, job *work, surf_findings *findings,
                             ob_error *error)
{
    const double rate = work->params.rate, cells = (double)work->params.nx * work->params.ny;
    const double last = fmax(1, round(work->scene.until * rate));
    const double steps = fmin(fmin(last, rate), ceil(CHECKED_CELLS / cells));
    OB_TRY(warm_up(current, work, fmax(0, last / rate - lead_seconds), error));
    OB_TRY(ob_surf_advance(work->surf, (last - steps) / rate, error));
    OB_TRY(surf_checker_open(&work->checker, work->shore, work->surf,
                             work->scene.params.grids[OB_SHORE_PARENT].bed, error));
    for (int64_t step = (int64_t)(last - steps) + 1; step <= (int64_t)last; step++) {
        OB_TRY(ob_surf_advance(work->surf, (double)step / rate, error));
        OB_TRY(surf_checker_compare(&work->checker, findings, error));
    }
    return OB_OK;
}

static ob_status enqueue_step(void *surf, long frame, ob_error *error)
{
    (void)frame;
    return ob_surf_enqueue_step(surf, error);
}

static ob_status finish_steps(void *surf, ob_error *error)
{
    return ob_surf_finish(surf, error);
}

/* A scene need not have breakers, so each case also has the made-up ones. */
static ob_status check_case(family_case *current, void *context, ob_error *error)
{
    job *work = context;
    const ob_shore_config config = config_of(current);
    json_t *scenario = shore_scene_json(&work->scene, work->chosen);
    json_object_set_new(scenario, "surf", surf_params_json(&work->params));
    json_object_set_new(current->keys, "scenario", scenario);

    surf_findings findings = {0};
    OB_TRY(check_scene(current, work, &findings, error));
    OB_TRY(surf_check_bores(current->device, &config, &findings, error));
    OB_TRY(surf_check_sections(current->device, config.precision, &current->rows, error));
    surf_findings_add_rows(&findings, &current->rows);

    current->device_bytes = ob_surf_device_bytes(work->surf);
    current->updates = (double)work->params.nx * work->params.ny;
    current->floor_bytes =
        current->updates * FLOOR_REALS_A_CELL * (config.precision == OB_FP64 ? 8 : 4);
    current->simulated_seconds = 1.0 / work->params.rate;
    return family_time(current, &(timed_job){enqueue_step, finish_steps, .context = work->surf},
                       error);
}

static ob_status run_case(family_run *run, const shore_request *request, ob_error *error)
{
    if (request->chosen->fault != SHORE_NO_FAULT)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--fault lies in the water, which the surf's checks take as it is; use "
                       "--model shore to see it caught");
    job work = {.chosen = request->chosen};
    ob_status status = shore_scene_create(request, family_device(run), &work.scene, error);
    if (status == OB_OK) {
        work.params =
            surf_params_of(&((const settings *)request->call->settings)->surf, &work.scene.params);
        char name[sizeof work.scene.name + 64];
        snprintf(name, sizeof name, "%s %d lanes %d Hz at %g s", work.scene.name, work.params.lanes,
                 work.params.rate, work.scene.until);
        status = family_run_case(run, name, check_case, &work, error);
    }
    surf_checker_close(&work.checker);
    ob_surf_destroy(&work.surf);
    ob_shore_destroy(&work.shore);
    shore_scene_destroy(&work.scene);
    return status;
}

/* `coarsen` and `until` are the beach's, unless the options say otherwise. */
static ob_status run_cases(const cli_call *call, family_run *run, double coarsen, double until,
                           ob_error *error)
{
    const shore_settings *chosen = &((const settings *)call->settings)->shore;
    const char *beach = ob_shore_preset_names[OB_SHORE_BEACH];
    const char *preset = call->arguments.count ? call->arguments.values[0]
                         : chosen->bed         ? NULL
                                               : beach;
    const bool is_beach = preset && strcmp(preset, beach) == 0;
    shore_request request = {call, chosen, preset, is_beach ? coarsen : 1, is_beach ? until : NAN,
                             true};
    for (int size = 0; size == 0 || size < chosen->coarsen.count; size++) {
        if (chosen->coarsen.count > 0)
            request.coarsen = chosen->coarsen.values[size];
        OB_TRY(run_case(run, &request, error));
    }
    return OB_OK;
}

static ob_status verify_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, quick_coarsen, quick_until, error);
}

static ob_status sweep_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, 1, 0, error);
}

static ob_status run_verify(const cli_call *call, bool *pass, ob_error *error)
{
    return family_verify(call, verify_cases, pass, error);
}

static ob_status run_sweep(const cli_call *call, bool *pass, ob_error *error)
{
    return family_sweep(call, sweep_cases, pass, error);
}

static const cli_option_table tables[] = {
    {"Surf", surf_options, offsetof(settings, surf)}, SHORE_TABLES(offsetof(settings, shore)), {0}};

#define PRESET_AND_SETTINGS                                                                        \
    .arguments = "[PRESET]", .max_arguments = 1, .tables = tables, .defaults = &defaults,          \
    .settings_size = sizeof defaults

static const cli_command verify = {
    FAMILY_VERIFY("surf"),
    PRESET_AND_SETTINGS,
    .summary = "Compare each stage of the surf with its reference, on made-up bores and a shore",
    .example = "ocean-bench verify --model surf --details",
    .run = run_verify,
};

static const cli_command sweep = {
    FAMILY_SWEEP("surf"),
    PRESET_AND_SETTINGS,
    .summary = "Verify the surf, then time its step on the water that the shore has at --until",
    .example = "ocean-bench sweep --model surf beach --coarsen 8 --until 20",
    .run = run_sweep,
};

const model surf_model = {
    .usage = {"surf", (const cli_command *const[]){&verify, &sweep, &surf_run_command,
                                                   &surf_dump_command, NULL}}};
