/* `check`: judges someone else's dump, and names its faults. */
#include "commands/check/job.h"
#include "params/ranges.h"

#include "core/memory.h"
#include "diagnose/samples/explain.h"

#include <stdlib.h>

/* From OB_PORT_H0 on. */
static const char *const stage_names[] = {"h0", "evolved", "rows", "columns", "fields", NULL};

#define CHECK(name, kind, member) OB_OPTION(name, kind, check_settings, member)

static const ob_option options[] = {
    {CHECK("channels", TEXT, channels), .value_name = "NAME,...",
     .help = "the fields in the files' order, with - to skip one"},
    {CHECK("time", TIMES, time), .units = "s", .help = "the time of each file, else 0"},
    {CHECK("golden", INPUT, golden), .value_name = "DIR",
     .help = "compare sample by sample with the vectors that the port started from"},
    {CHECK("cascade-index", INT, cascade), .max = OB_MAX_CASCADES - 1,
     .help = "which of the golden's or a dump's cascades the files hold"},
    {CHECK("stage", CHOICE, stage), .choices = stage_names,
     .help = "with --golden: the stage that the files hold"},
    {CHECK("tile-size", REAL, claim.tile_size), OB_LENGTH_RANGE,
     .help = "judge by physics alone, for a port that has its own noise"},
    {CHECK("hs", REAL, claim.hs), .min = 1e-9, .max = OB_MAX_HS, .units = "m",
     .help = "with --tile-size: the significant wave height that the tile should have"},
    {CHECK("from", REAL, claim.from), OB_BEARING_RANGE,
     .help = "with --tile-size: where the waves should come from, clockwise from north"},
    {CHECK("depth", REAL, claim.depth), OB_DEPTH_RANGE,
     .help = "with --tile-size: the water depth, else deep"},
    {CHECK("gravity", REAL, claim.gravity), OB_GRAVITY_RANGE,
     .help = "with --tile-size: the acceleration of gravity, else " OB_AS_TEXT(OB_DEFAULT_GRAVITY)},
    {CHECK("surface-tension", REAL, claim.surface_tension), OB_SURFACE_TENSION_RANGE,
     .help = "with --tile-size: for capillary dispersion, else 0"},
    {CHECK("loop-period", REAL, claim.loop_period), OB_LOOP_PERIOD_RANGE,
     .help = "with --tile-size: omega is rounded so that the sea repeats after this time"},
    {CHECK("raw", CHOICE, raw), .choices = ob_format_names,
     .help = "the files have no header, and hold little-endian pixels of this type"},
    {CHECK("n", INT, n), .min = OB_MIN_N, .max = OB_MAX_N,
     .help = "samples along a side; raw files need it, unless the golden gives it"},
    {CHECK("row-pitch", INT, row_pitch), .min = 1, .max = 1 << 30, .value_name = "BYTES",
     .help = "from one row of a raw file to the next, if rows are padded"},
    OB_CONVENTION_OPTIONS(offsetof(check_settings, port)),
    {CHECK("png", OUTPUT, png), .help = "draw the input, the expectation and their difference"},
    {0},
};

static const check_settings defaults = {
    .stage = OB_PORT_FIELDS - OB_PORT_H0,
    .claim = {NAN, NAN, NAN, NAN, NAN, NAN, NAN},
    .raw = OB_UNDECLARED,
    .port = OB_CONVENTIONS_UNDECLARED,
};

static ob_status check_usage(const check_settings *chosen, ob_error *error)
{
    const dg_claim *claim = &chosen->claim;
    if ((chosen->golden != NULL) != (bool)isnan(claim->tile_size))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "give one of --golden DIR, if the port started from our h0, and "
                       "--tile-size METRES, if it has its own noise");
    const char *const claims[] = {"hs",         "from", "depth", "gravity", "surface-tension",
                                  "loop-period"};
    for (int i = 0; chosen->golden && i < OB_COUNT(claims); i++)
        if (!isnan(*(const double *)ob_option_value(ob_option_find(options, claims[i]), chosen)))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--%s goes with --tile-size; with --golden the sea is the golden's",
                           claims[i]);
    if (!chosen->golden && chosen->stage != defaults.stage)
        return OB_FAIL(error, OB_BAD_INPUT, "--stage %s needs --golden",
                       stage_names[chosen->stage]);
    if (chosen->raw == OB_UNDECLARED && chosen->row_pitch)
        return OB_FAIL(error, OB_BAD_INPUT, "--row-pitch is for raw files; add --raw fp32 or fp16");
    if (chosen->raw != OB_UNDECLARED && !chosen->n && !chosen->golden)
        return OB_FAIL(error, OB_BAD_INPUT, "--raw needs --n, the samples along a side");
    return OB_OK;
}

static ob_status diagnose(check_job *job, ob_error *error)
{
    const check_settings *chosen = job->chosen;
    ob_conventions fallback = ob_our_conventions;
    if (chosen->golden)
        OB_TRY(check_read_golden(job, &fallback, error));
    job->input.stage = OB_PORT_H0 + chosen->stage;
    job->input.port = ob_conventions_resolve(&chosen->port, &fallback);
    OB_TRY(check_read_input(job, error));
    OB_TRY(OB_ALLOCATE(job->result, 1, error));
    dg_result_start(job->result);
    if (chosen->golden) {
        OB_TRY(dg_port_start(&job->port, &job->golden, &job->input, error));
        OB_TRY(dg_explain(&job->port, job->result, error));
    } else {
        OB_TRY(dg_judge_physics(&job->input, &chosen->claim, job->result, error));
    }
    dg_result_finish(job->result);
    json_object_set_new(cli_report_json(job->call->report), "stage",
                        json_string(stage_names[chosen->stage]));
    check_report(job);
    return chosen->png ? check_draw(job, error) : OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    check_settings chosen = *(const check_settings *)call->settings;
    OB_TRY(check_usage(&chosen, error));
    const ob_sea_params usual = ob_sea_params_default();
    chosen.claim.depth = isnan(chosen.claim.depth) ? usual.depth : chosen.claim.depth;
    chosen.claim.gravity = isnan(chosen.claim.gravity) ? usual.gravity : chosen.claim.gravity;

    chosen.claim.surface_tension = fmax(chosen.claim.surface_tension, 0);
    chosen.claim.loop_period = fmax(chosen.claim.loop_period, 0);

    check_job job = {.call = call, .chosen = &chosen};
    const ob_status status = diagnose(&job, error);
    *pass = status == OB_OK && dg_result_passes(job.result);
    dg_port_release(&job.port);
    check_release_input(&job.input);
    ob_scenario_destroy(&job.scenario);
    free(job.h0);
    free(job.result);
    return status;
}

const cli_command cli_check = {
    .name = "check",
    .summary = "judge someone else's dump and name its faults",
    .example = "ocean-bench check port.exr --channels disp_x,disp_y,height,jacobian --time 1.5 "
               "--golden vectors",
    .groups = CLI_JUNIT,
    .arguments = "FILE...",
    .min_arguments = 1,
    .max_arguments = OB_MAX_TEXTS,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .run = run,
};
