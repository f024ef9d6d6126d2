/* `verify` and `sweep` with --model optics. */
#include "harness/family/family.h"
#include "models/optics/inputs.h"

#define CHECKED_SIZE "128x72"

enum { FRAMES_A_SECOND = 60 };

typedef struct {
    family_settings family;
    ob_int_list cases;
    const char *size;
    int samples;
    render_foam foam;
} settings;

static const settings verify_defaults = {
    {FAMILY_DEFAULTS},
    {CASE_COUNT, {CASE_FUNCTIONS, CASE_SEA, CASE_UNDERWATER, CASE_SHALLOWS, CASE_BEACH}},
    CHECKED_SIZE,
    RENDER_DEFAULT_SAMPLES,
    RENDER_FOAM_DEFAULT,
};

static const settings sweep_defaults = {
    {FAMILY_DEFAULTS}, {1, {CASE_SEA}}, "1920x1080", RENDER_DEFAULT_SAMPLES, RENDER_FOAM_DEFAULT};

static const ob_option options[] = {
    {OB_OPTION("cases", CHOICES, settings, cases), .choices = optics_case_names,
     .help = "the optical functions by themselves, and pictures"},
    {OB_OPTION("size", TEXT, settings, size), .value_name = "WxH", .help = "of the pictures"},
    {OB_OPTION("samples", INT, settings, samples), .min = 1, .max = OB_MAX_PIXEL_SAMPLES,
     .help = "rays along each side of a pixel"},
    {0},
};

typedef struct {
    optics_case which;
    int64_t ticks;
    double pixels;
    ob_device *device;
    optics_subject subject;
} job;

static ob_status check_functions(family_case *current, void *context, ob_error *error)
{
    (void)context;
    OB_TRY(optics_check_functions(current->device, &current->rows, error));
    return optics_check_search(current->device, &current->rows, error);
}

static ob_status draw_first(family_case *current, job *work, const char *size, ob_error *error)
{
    const settings *chosen = current->call->settings;
    optics_subject_destroy(&work->subject);
    const optics_request request = {
        work->which, size, chosen->samples, &current->call->scenario->sea, current->call->run.shape,
        chosen->foam};
    OB_TRY(optics_subject_create(current->device, &request, &work->subject, error));
    current->device_bytes = current->device->allocated_bytes;
    return optics_subject_enqueue(&work->subject, work->ticks, error);
}

static ob_status enqueue_frame(void *context, long frame, ob_error *error)
{
    job *work = context;
    const int64_t later = frame * (int64_t)OB_TICKS_PER_SECOND / FRAMES_A_SECOND;
    return optics_subject_enqueue(&work->subject, work->ticks + later, error);
}

static ob_status finish_frames(void *context, ob_error *error)
{
    return ob_device_finish(((job *)context)->device, error);
}

/* The kernels are the same at every size, so a sweep checks a small picture and times a large. */
static ob_status check_picture(family_case *current, void *context, ob_error *error)
{
    job *work = context;
    const settings *chosen = current->call->settings;
    const size_t bytes_before = current->device->allocated_bytes;
    OB_TRY(draw_first(current, work, current->is_sweep ? CHECKED_SIZE : chosen->size, error));
    OB_TRY(optics_subject_check(&work->subject, &current->rows, error));
    if (current->is_sweep && check_rows_pass(&current->rows, ALL_ROWS)) {
        OB_TRY(draw_first(current, work, chosen->size, error));
        OB_TRY(family_time(current, &(timed_job){enqueue_frame, finish_frames, .context = work},
                           error));
    }
    current->device_bytes -= bytes_before;
    current->updates = work->pixels;
    return OB_OK;
}

static ob_status run_pictures(const cli_call *call, family_run *run, optics_case which, int times,
                              ob_error *error)
{
    const settings *chosen = call->settings;
    const ob_scenario *scenario = call->scenario;
    int width = 0, height = 0;
    OB_TRY(render_parse_size(chosen->size, &width, &height, error));
    for (int time = 0; time < times; time++) {
        char sea[48] = "", name[160];
        if (which != CASE_BEACH)
            snprintf(sea, sizeof sea, " n=%d cascades=%d", scenario->sea.n, scenario->sea.cascades);
        snprintf(name, sizeof name, "%s %dx%d samples=%d%s t=%.9g", optics_case_names[which], width,
                 height, chosen->samples, sea, ob_times_seconds(&scenario->time, time));
        job work = {which, ob_times_tick(&scenario->time, time), (double)width * height,
                    .device = family_device(run)};
        const ob_status status = family_run_case(run, name, check_picture, &work, error);
        optics_subject_destroy(&work.subject);
        OB_TRY(status);
    }
    return OB_OK;
}

static ob_status run_cases(const cli_call *call, family_run *run, int times, ob_error *error)
{
    const ob_int_list *cases = &((const settings *)call->settings)->cases;
    for (int i = 0; i < cases->count; i++)
        OB_TRY(cases->values[i] == CASE_FUNCTIONS
                   ? family_run_case(run, "functions", check_functions, NULL, error)
                   : run_pictures(call, run, cases->values[i], times, error));
    return OB_OK;
}

static ob_status verify_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, call->scenario->time.count, error);
}

static ob_status sweep_cases(const cli_call *call, family_run *run, ob_error *error)
{
    return run_cases(call, run, 1, error);
}

static ob_status check_options(const cli_call *call, ob_error *error)
{
    int width = 0, height = 0;
    if (call->run.precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "--precision: the optics are fp32 only; leave it out");
    return render_parse_size(((const settings *)call->settings)->size, &width, &height, error);
}

static ob_status run_verify(const cli_call *call, bool *pass, ob_error *error)
{
    OB_TRY(check_options(call, error));
    return family_verify(call, verify_cases, pass, error);
}

static ob_status run_sweep(const cli_call *call, bool *pass, ob_error *error)
{
    OB_TRY(check_options(call, error));
    return family_sweep(call, sweep_cases, pass, error);
}

static const cli_option_table tables[] = {
    {NULL, options, 0}, {"Foam", render_foam_options, offsetof(settings, foam)}, {0}};
static const ob_setting scenario_defaults[] = {{"time", "1.5"}, {0}};

#define OPTICS_COMMAND(more_groups)                                                                \
    .model = "optics",                                                                             \
    .groups = CLI_SCENARIO | CLI_KERNELS | CLI_DEVICE | CLI_CSV | (more_groups), .tables = tables, \
    .settings_size = sizeof(settings), .scenario_defaults = scenario_defaults

static const cli_command verify = {
    .name = "verify",
    OPTICS_COMMAND(CLI_JUNIT),
    .summary = "Compare the optical functions and small pictures with their reference",
    .example = "ocean-bench verify --model optics --cases functions,sea --details",
    .options = family_verify_options,
    .defaults = &verify_defaults,
    .run = run_verify,
};

static const cli_command sweep = {
    .name = "sweep",
    OPTICS_COMMAND(0),
    .summary = "Verify a small picture, then time the frames of a film at 60 Hz",
    .example = "ocean-bench sweep --model optics --cases sea,underwater --size 320x180",
    .options = family_sweep_options,
    .defaults = &sweep_defaults,
    .run = run_sweep,
};

const model optics_model = {
    .usage = {"optics", (const cli_command *const[]){&verify, &sweep, NULL}}};
