#include "core/memory.h"
#include "harness/comparison.h"
#include "models/sea/configure.h"
#include "models/sea/hooks.h"
#include "norms/tolerance.h"
#include "peers/peers.h"
#include "reference/sea/reference.h"

#include <math.h>

#include <string.h>

/* h0 in and nine fields out. */
enum { FLOOR_BYTES_A_SAMPLE = 44 };

enum { MAX_VARIANTS = OB_PLAN_COUNT + MAX_PEERS + 1 };

const char *const sea_part_names[] = {"surface", "points", "ensemble", "probe", "design", NULL};

void sea_case_init(sea_case *sea, const ob_sea_params *params, const ob_times *times)
{
    const int n = params->n;
    *sea = (sea_case){.current = {.inputs = sea,
                                  .fields = sea->fields,
                                  .field_count = SEA_FIELD_COUNT,
                                  .cascades = params->cascades,
                                  .times = times},
                      .params = *params};
    char waves[48] = "";
    if (params->waves != OB_WAVES_FFT)
        snprintf(waves, sizeof waves, " waves=%s wave-count=%d", ob_waves_names[params->waves],
                 ob_wave_count(params));
    snprintf(sea->current.name, sizeof sea->current.name, "n=%d cascades=%d bands=%s%s", n,
             params->cascades, ob_bands_names[params->bands], waves);
    for (int id = 0; id < OB_FIELD_COUNT; id++) {
        sea->fields[id] = model_field_from(&ob_fields[id], id, n, n);
        sea->fields[id].coordinates = "y_m x_m";
    }
    const model_field modes = {.rows = n,
                               .columns = n,
                               .axes = {"mode_y", "mode_x"},
                               .coordinates = "ky kx",
                               .place = {"n", "m"},
                               .origin = -n / 2};
    model_field *h0 = &sea->fields[SEA_H0], *variance = &sea->fields[SEA_VARIANCE];
    *h0 = *variance = modes;
    snprintf(h0->name, sizeof h0->name, "h0");
    h0->units = "m";
    h0->long_name = "real part of the initial amplitude";
    h0->imaginary_long_name = "imaginary part of the initial amplitude";
    h0->uses = FIELD_AT_START | FIELD_DUMPED | FIELD_CONSTANT | FIELD_COMPLEX;
    h0->stage = STAGE_H0;
    h0->id = SEA_H0;
    snprintf(variance->name, sizeof variance->name, "variance");
    variance->units = "m2";
    variance->long_name = "expected height variance of the mode";
    variance->uses = FIELD_DUMPED | FIELD_CONSTANT;
    variance->id = SEA_VARIANCE;
}

model_variant sea_variant(const ob_sea_params *params, ob_sea_config *config)
{
    model_variant variant = {config, .keys = sea_case_keys(params, config),
                             .is_peer = config->peer != NULL};
    snprintf(variant.label, sizeof variant.label, "plan=%s", ob_sea_config_name(config));
    variant.timed.floor_bytes =
        FLOOR_BYTES_A_SAMPLE * (double)params->n * params->n * params->cascades;
    return variant;
}

ob_status sea_check_parts(const part_check *job, unsigned parts, ob_error *error)
{
    static ob_status (*const checks[PART_COUNT])(const part_check *, ob_error *) = {
        surface_checks_run, point_checks_run, ensemble_checks_run, probe_checks_run,
        design_checks_run};
    for (int part = 0; part < PART_COUNT; part++)
        if (parts >> part & 1)
            OB_TRY(checks[part](job, error));
    return OB_OK;
}

static ob_status check_kernels(model_case *current, model_variant *variant, ob_error *error)
{
    const sea_case *sea = sea_case_of(current);
    const ob_sea_config *config = variant->config;
    const part_check job = {current->run->device, &sea->params, current->times,
                            sea_of(variant),      config->run,  .rows = &variant->rows};
    current->exercised |= sea_features_of(sea, config);
    if (sea->points > 0 && model_variant_passes(variant) && !config->peer &&
        config->run.plan == OB_PLAN_FUSED)
        OB_TRY(sea_sweep_points(&job, sea->points, current->run->timer, variant->keys, error));
    return sea_check_parts(&job, sea->parts, error);
}

/* The plans and peers that run one sea of the scenario. */
typedef struct {
    ob_sea_config configs[MAX_VARIANTS];
    int count;
} lineup;

/* `verify` runs a pipeline in place of the default plan, unless something else needs that. */
static bool is_pipeline_alone(const cli_call *call)
{
    const sea_settings *chosen = call->settings;
    return chosen->pipeline.path && strcmp(call->command->name, "verify") == 0 &&
           chosen->parts.count == 0 && call->plans.count == 1 &&
           call->plans.values[0] == OB_PLAN_FUSED;
}

static ob_status configure_plans(const cli_call *call, const ob_device *device,
                                 const ob_sea_params *params, lineup *plans, ob_error *error)
{
    /* A direct sum is the same under all plans. */
    plans->count = is_pipeline_alone(call)         ? 0
                   : params->waves == OB_WAVES_FFT ? call->plans.count
                                                   : 1;
    for (int i = 0; i < plans->count; i++)
        OB_TRY(bench_configure(call, device, params, call->plans.values[i], &plans->configs[i],
                               error));
    return OB_OK;
}

/* Says what a pass will not vouch for. */
static ob_status review_frame(const model_run *run, bool has_fused, ob_error *error)
{
    const cli_call *call = run->call;
    const bool is_covering = run->covering != NULL;
    const sea_settings *chosen = call->settings;
    const bool has_halves = call->run.intermediate == OB_STORAGE_FP16;
    if (has_halves && (chosen->points > 0 || chosen->parts.count > 0))
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "--with and --points have no tolerance for --intermediate fp16: leave that out");
    if (is_pipeline_alone(call) && (has_halves || call->run.left_out))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--fields and --intermediate shape our kernels, and a pipeline is what its "
                       "description says: give them to export instead");
    if (has_halves && !(has_fused && ob_scenario_has_waves(call->scenario, OB_WAVES_FFT)))
        ob_warn(call->warnings, "--intermediate: has no effect without %s",
                has_fused ? "--waves fft" : "--plan fused");
    else if (has_halves && !is_covering)
        cli_report_line(call->report,
                        "The fused plan keeps halves between its passes, with looser limits.");
    if (call->run.left_out && !is_covering)
        cli_report_line(call->report, "Not computed: %s.",
                        ob_fields_format(call->run.left_out).text);
    return OB_OK;
}

/* Gives the warnings, and in `verify` refuses at once a case that is too large. */
static ob_status review_cases(const model_run *run, ob_error *error)
{
    const cli_call *call = run->call;
    bool has_fused = false;
    for (int i = 0; i < call->plans.count; i++)
        has_fused |= call->plans.values[i] == OB_PLAN_FUSED;
    if (((const sea_settings *)call->settings)->points > 0 && !has_fused)
        return OB_FAIL(error, OB_BAD_INPUT, "--points runs on the fused plan: add that to --plan");
    OB_TRY(review_frame(run, has_fused, error));
    OB_TRY(bench_warn_of_folds(call, error));
    for (int index = 0; index < ob_scenario_case_count(call->scenario); index++) {
        const ob_sea_params params = ob_scenario_case(call->scenario, index);
        lineup plans;
        OB_TRY(configure_plans(call, run->device, &params, &plans, error));
        for (int i = 0; i < plans.count && run->purpose == RUN_VERIFY; i++)
            OB_TRY(sea_require_verifiable(run->device, &params, &plans.configs[i], error));
    }
    return OB_OK;
}

static void limit_time(const cli_call *call, sea_case *sea)
{
    const ob_times *times = sea->current.times;
    const double omega = ref_omega_max(&sea->params, sea->params.cascades - 1);
    sea->current.latest =
        ob_tolerance_latest_seconds(omega, sea->parts & (1U << PART_PROBE | 1U << PART_DESIGN));
    double farthest = 0;
    for (int i = 0; i < times->count; i++)
        farthest = fmax(farthest, fabs(ob_times_seconds(times, i)));
    if (farthest > sea->current.latest && call->run.precision == OB_FP32)
        ob_warn(call->warnings,
                "the host holds the phase of this sea's shortest waves (%.3g Hz) only up to %.3g "
                "s, so correct kernels may fail at %.3g s: use an earlier --time, a lower --n or "
                "longer --tiles",
                omega / (2 * M_PI), sea->current.latest, farthest);
}

static ob_status run_case(model_run *run, ob_sea_params params, const lineup *peers,
                          pipeline_job *pipeline, ob_error *error)
{
    const sea_settings *chosen = run->call->settings;
    const sea_covering_extra *extra = run->covering ? run->covering->extra : NULL;
    if (extra && extra->change)
        extra->change(&params);
    cli_call quiet = *run->call;
    quiet.warnings = NULL;
    lineup all;
    OB_TRY(configure_plans(&quiet, run->device, &params, &all, error));
    if (extra)
        all.configs[0].tuning = extra->tuning;
    for (int i = 0; i < peers->count && params.waves == OB_WAVES_FFT; i++)
        all.configs[all.count++] = peers->configs[i];

    sea_case sea;
    sea_case_init(&sea, &params, &run->call->scenario->time);
    sea.points = chosen->points;
    for (int i = 0; i < chosen->parts.count; i++)
        sea.parts |= 1U << chosen->parts.values[i];
    limit_time(run->call, &sea);
    model_variant variants[MAX_VARIANTS];
    for (int i = 0; i < all.count; i++)
        variants[i] = sea_variant(&params, &all.configs[i]);
    if (pipeline->description)
        OB_TRY(pipeline_variant(pipeline, &sea, &variants[all.count++], error));
    sea.current.variants = variants;
    sea.current.variant_count = all.count;
    return model_run_case(run, &sea.current, error);
}

static ob_status cases(model_run *run, ob_error *error)
{
    const cli_call *call = run->call;
    if (run->purpose == RUN_DUMP)
        return sea_dump_case(run, error);
    OB_TRY(review_cases(run, error));
    const ob_sea_peer *available[MAX_PEERS];
    lineup peers = {0};
    if (((const sea_settings *)call->settings)->peers)
        peers.count = peers_available(run->device, &call->run, call->warnings, available);
    for (int i = 0; i < peers.count; i++)
        peers.configs[i] = (ob_sea_config){.run = call->run, .peer = available[i]};
    const pipeline_settings *described = &((const sea_settings *)call->settings)->pipeline;
    pipeline_job pipeline = {0};
    ob_status status =
        described->path ? pipeline_job_open(run, described, &pipeline, error) : OB_OK;
    for (int index = 0; index < ob_scenario_case_count(call->scenario) && status == OB_OK; index++)
        status = run_case(run, ob_scenario_case(call->scenario, index), &peers, &pipeline, error);
    pipeline_job_close(&pipeline);
    return status;
}

const model sea_model = {
    .usage = {"sea", sea_commands},
    .cases = cases,
    .stages = (const char *const[]){STAGE_NOISE, STAGE_H0, STAGE_EVOLVED, STAGE_TRANSFORM,
                                    STAGE_FIELDS, STAGE_END_TO_END, STAGE_RERUN, STAGE_LATE, NULL},
    .fused = (const char *const[]){STAGE_NOISE, STAGE_EVOLVED, STAGE_TRANSFORM, NULL},
    .features = sea_features,
    .covering = sea_covering,
    .device = {sea_device_create, sea_device_advance, sea_device_read, sea_side_destroy},
    .reference = {sea_reference_create, sea_reference_advance, sea_reference_read,
                  sea_side_destroy},
    .tolerance = sea_tolerance,
    .check_stages = sea_check_stages,
    .check_kernels = check_kernels,
    .self_test = sea_self_test_case,
    .flat_remedy = "if it should have waves, stats says where they went",
    .timing = {.enqueue = sea_device_enqueue, .finish = sea_device_finish, .measure = sea_measure},
    .file = {sea_lay_out, sea_begin_file, sea_summarise_file},
    .layout = &sea_layout,
};
