/* `verify` and `sweep` with --model shore. */
#include "core/memory.h"
#include "harness/family/family.h"
#include "models/shore/checks.h"
#include "models/shore/commands.h"

#include <string.h>

typedef struct {
    family_settings family;
    shore_settings shore;
    double warm_up;
} settings;

static const settings defaults = {{FAMILY_DEFAULTS}, .shore = SHORE_SETTINGS_DEFAULT};

/* Sizes at which the reference takes a second or two. By 30 s the groups have run up the beach. */
static const struct {
    double coarsen, until;
} quick[OB_SHORE_PRESET_COUNT] = {
    [OB_SHORE_BEACH] = {12, 30},        [OB_SHORE_LAKE] = {12, NAN},
    [OB_SHORE_BASIN] = {2, NAN},        [OB_SHORE_RITTER] = {2, NAN},
    [OB_SHORE_STOKER] = {1, NAN},       [OB_SHORE_THACKER] = {2, NAN},
    [OB_SHORE_UNIFORM_FLOW] = {1, NAN}, [OB_SHORE_SMOOTH_WAVE] = {2, NAN},
    [OB_SHORE_SOLITARY] = {2, NAN},
};

/* A step reads the bed, and reads and writes the depth and both discharges, at the least. */
enum { FLOOR_REALS_A_CELL = 7 };

typedef struct {
    shore_request request;
    shore_scene scene;
    ob_shore *timed;
} job;

static shore_request made_quick(shore_request request)
{
    for (int preset = 0; request.preset && preset < OB_SHORE_PRESET_COUNT; preset++) {
        if (strcmp(request.preset, ob_shore_preset_names[preset]) == 0) {
            request.coarsen = quick[preset].coarsen;
            request.until = quick[preset].until;
        }
    }
    return request;
}

static shore_subject subject_of(const family_case *current, const shore_scene *scene)
{
    const ob_run *run = &current->call->run;
    return (shore_subject){
        current->device, {run->precision, run->shape}, &scene->params, scene->fault};
}

static void show_progress(void *report, long done, long total)
{
    cli_report_progress(report, "verifying", done, total);
}

static ob_status check_run(family_case *current, const shore_scene *scene, ob_error *error)
{
    if (ob_shore_ticks(scene->until) == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--until 0 leaves nothing to compare; give a later end");
    const shore_subject subject = subject_of(current, scene);
    return shore_check_run(&subject, scene->until,
                           (shore_progress){show_progress, current->call->report}, &current->rows,
                           error);
}

/* The kernels are the same at every size, and the reference cannot follow a large grid for long. */
static ob_status check_quick_run(family_case *current, const job *work, ob_error *error)
{
    const shore_request request = made_quick(work->request);
    if (request.coarsen <= work->request.coarsen)
        return check_run(current, &work->scene, error);
    shore_scene scene;
    ob_status status = shore_scene_create(&request, current->device, &scene, error);
    if (status == OB_OK)
        status = check_run(current, &scene, error);
    shore_scene_destroy(&scene);
    return status;
}

static ob_status enqueue_step(void *shore, long frame, ob_error *error)
{
    (void)frame;
    return ob_shore_enqueue_steps(shore, OB_SHORE_MAX_TIME, 1, error);
}

/* Reading the clock also shows a run that has gone unstable, whose steps would take no time. */
static ob_status finish_steps(void *shore, ob_error *error)
{
    ob_shore_clock clock;
    return ob_shore_read_clock(shore, &clock, error);
}

static ob_status time_steps(family_case *current, job *work, ob_error *error)
{
    const settings *chosen = current->call->settings;
    const shore_subject subject = subject_of(current, &work->scene);
    OB_TRY(ob_shore_create(subject.device, subject.params, &subject.config, &work->timed, error));
    ob_shore_clock start, end;
    OB_TRY(ob_shore_advance(work->timed, chosen->warm_up, error));
    OB_TRY(ob_shore_read_clock(work->timed, &start, error));
    OB_TRY(family_time(current, &(timed_job){enqueue_step, finish_steps, .context = work->timed},
                       error));
    OB_TRY(ob_shore_read_clock(work->timed, &end, error));
    current->device_bytes = ob_shore_device_bytes(work->timed);
    current->updates = ob_shore_cell_updates(subject.params);
    current->floor_bytes =
        current->updates * FLOOR_REALS_A_CELL * (subject.config.precision == OB_FP64 ? 8 : 4);
    current->simulated_seconds = (end.time - start.time) / (double)(end.steps - start.steps);
    return OB_OK;
}

static ob_status check_and_time(family_case *current, job *work, ob_error *error)
{
    const shore_subject subject = subject_of(current, &work->scene);
    json_object_set_new(current->keys, "scenario",
                        shore_scene_json(&work->scene, work->request.chosen));
    OB_TRY(shore_check_stages(&subject, &current->rows, error));
    if (!current->is_sweep)
        return check_run(current, &work->scene, error);
    OB_TRY(check_quick_run(current, work, error));
    return check_rows_pass(&current->rows, ALL_ROWS) ? time_steps(current, work, error) : OB_OK;
}

static ob_status check_case(family_case *current, void *work, ob_error *error)
{
    const ob_status status = check_and_time(current, work, error);
    if (status != OB_OK)
        ob_memory_remedy(error, SHORE_MEMORY_REMEDY);
    return status;
}

static ob_status refuse(family_case *current, void *cause, ob_error *error)
{
    (void)current;
    *error = *(const ob_error *)cause;
    ob_memory_remedy(error, SHORE_MEMORY_REMEDY);
    return OB_TOO_LARGE;
}

static ob_status run_case(family_run *run, const shore_request *request, ob_error *error)
{
    job work = {.request = *request};
    ob_status status = shore_scene_create(request, family_device(run), &work.scene, error);
    if (status == OB_OK) {
        status = family_run_case(run, work.scene.name, check_case, &work, error);
    } else if (status == OB_TOO_LARGE && request->preset) {
        char name[64];
        ob_error cause = *error;
        snprintf(name, sizeof name, "%.20s coarsened by %g", request->preset, request->coarsen);
        status = family_run_case(run, name, refuse, &cause, error);
    }
    ob_shore_destroy(&work.timed);
    shore_scene_destroy(&work.scene);
    return status;
}

static ob_status run_cases(const cli_call *call, family_run *run, const char *const *presets,
                           int count, bool is_sweep, ob_error *error)
{
    const shore_settings *chosen = &((const settings *)call->settings)->shore;
    if (call->arguments.count > 0) {
        presets = call->arguments.values;
        count = call->arguments.count;
    } else if (chosen->bed) {
        return run_case(run, &(shore_request){call, chosen, NULL, 1, NAN, true}, error);
    }
    for (int i = 0; i < count; i++) {
        shore_request request = made_quick((shore_request){call, chosen, presets[i], 1, NAN, true});
        if (is_sweep)
            request.coarsen = 1;
        if (chosen->coarsen.count == 0)
            OB_TRY(run_case(run, &request, error));
        for (int size = 0; size < chosen->coarsen.count; size++) {
            request.coarsen = chosen->coarsen.values[size];
            OB_TRY(run_case(run, &request, error));
        }
    }
    return OB_OK;
}

static ob_status verify_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, ob_shore_preset_names, OB_SHORE_PRESET_COUNT, false, error);
}

static ob_status sweep_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, &ob_shore_preset_names[OB_SHORE_BEACH], 1, true, error);
}

static ob_status run_verify(const cli_call *call, bool *pass, ob_error *error)
{
    return family_verify(call, verify_cases, pass, error);
}

static ob_status run_sweep(const cli_call *call, bool *pass, ob_error *error)
{
    return family_sweep(call, sweep_cases, pass, error);
}

static const ob_option timing_options[] = {
    {OB_OPTION("warm-up", REAL, settings, warm_up), .max = OB_SHORE_MAX_TIME, .units = "s",
     .help = "the simulated time at which the timing starts"},
    {0},
};

#define PRESETS_AND_SETTINGS                                                                       \
    .arguments = "[PRESET...]", .max_arguments = OB_SHORE_PRESET_COUNT, .defaults = &defaults,     \
    .settings_size = sizeof defaults

static const cli_command verify = {
    FAMILY_VERIFY("shore"),
    PRESETS_AND_SETTINGS,
    .summary = "Compare the shore's kernels with its reference; by default every preset, coarsened",
    .example = "ocean-bench verify --model shore beach basin --details",
    .tables = (const cli_option_table[]){SHORE_TABLES(offsetof(settings, shore)), {0}},
    .run = run_verify,
};

static const cli_command sweep = {
    FAMILY_SWEEP("shore"),
    PRESETS_AND_SETTINGS,
    .summary = "Verify the shore, then time its steps; by default the beach at full size",
    .example = "ocean-bench sweep --model shore beach --coarsen 8,4 --warm-up 5",
    .tables = (const cli_option_table[]){{NULL, timing_options, 0},
                                         SHORE_TABLES(offsetof(settings, shore)),
                                         {0}},
    .run = run_sweep,
};

const model shore_model = {
    .usage = {"shore", (const cli_command *const[]){&verify, &sweep, &shore_dump_command, NULL}}};
