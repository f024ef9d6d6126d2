/* `check`: judges someone else's dump, and names its faults. */
#include "commands/check/job.h"

#include "core/memory.h"
#include "core/text.h"
#include "scenario/keys.h"

#include <stdlib.h>

/* From OB_PORT_H0 on. */
static const char *const stage_names[] = {"h0", "evolved", "rows", "columns", "fields", NULL};

#define CHECK(name, kind, member) OB_OPTION(name, kind, check_settings, member)

static const ob_option options[] = {
    {CHECK("golden", INPUT, golden), .value_name = "DIR",
     .help = "compare sample by sample with the vectors that the port started from"},
    {CHECK("tile-size", TEXT, tiles), .value_name = "METRES[xMETRES],...",
     .help = "judge by physics alone, for a port that has its own noise; a size for each cascade"},
    {CHECK("scenario", TEXT, scenario), .value_name = "FILE|PRESET",
     .help = "judge by physics, and hold the spectrum to this sea's"},
    {CHECK("manifest", INPUT, manifest),
     .help = "a JSON file that lists the files of every time and cascade, and any options"},
    {CHECK("time", TIMES, time), .units = "s", .help = "the time of each file, else 0"},
    {CHECK("stage", CHOICE, stage), .choices = stage_names,
     .help = "the stage that the files hold, else fields"},
    {CHECK("n", TEXT, n), .value_name = "N[xROWS]",
     .help = "samples along a side; raw files need it, unless the golden gives it"},
    {CHECK("allow", TEXTS, allowed), .value_name = "ID,...",
     .help = "report these faults, and do not fail for them"},
    {CHECK("ignore-below", REAL, ignored_share), .max = 1, .value_name = "SHARE",
     .help = "likewise for faults with a smaller share of the variance"},
    {CHECK("png", OUTPUT, png),
     .help = "draw the input, the expectation and their differences, in space and by wavenumber"},
    {0},
};

/* The scenario parses these. Its n and time are not among them, since ours may be any. */
#define SEA_KEY(index, name, value, text)                                                          \
    {                                                                                              \
        CHECK(name, TEXT, sea_keys[index]), .value_name = (value), .help = (text)                  \
    }

const ob_option check_sea_keys[] = {
    SEA_KEY(0, "depth", "METRES|deep", "the water depth, else deep"),
    SEA_KEY(1, "gravity", "M/S2", "the acceleration of gravity"),
    SEA_KEY(2, "surface-tension", "N/M", "for capillary dispersion"),
    SEA_KEY(3, "loop-period", "SECONDS",
            "omega is rounded so that the sea repeats after this time"),
    SEA_KEY(4, "choppiness", "FACTOR", "that the displacement should have"),
    SEA_KEY(5, "bands", "split|overlap", "with overlap the cascades may hold the same waves"),
    SEA_KEY(6, "tiles", "METRES,...", "the tile sizes, unless --tile-size gives them"),
    SEA_KEY(7, "cascades", "COUNT", "how many of those tiles"),
    SEA_KEY(8, "band-edge", "WAVES", "not judged: a port may put its edges anywhere"),
    SEA_KEY(9, "seed", "SEED", "not judged: the port has its own noise"),
    SEA_KEY(10, "amplitudes", "gaussian|fixed", "not judged: either is accepted"),
    {0},
};

static const cli_option_table tables[] = {
    {"Files", dg_file_options, offsetof(check_settings, files)},
    {"The sea that is meant, without --golden", check_sea_keys, 0},
    {NULL, ob_wave_keys, offsetof(check_settings, wave_keys)},
    {0},
};

static const check_settings defaults = {
    .stage = OB_UNDECLARED,
    .ignored_share = NAN,
    .files = DG_FILE_DEFAULTS,
    .wave_keys = {.waves = {.spectrum = -1,
                            .wind = NAN,
                            .hs = NAN,
                            .tp = NAN,
                            .peak_wavelength = NAN,
                            .fetch = NAN,
                            .alpha = NAN,
                            .gamma = NAN,
                            .normalise = -1,
                            .from = NAN,
                            .spreading = -1,
                            .spread = NAN,
                            .damping = NAN},
                  .location = -1,
                  .tail = -1},
};

static ob_status check_usage(const check_job *job, ob_error *error)
{
    const check_settings *chosen = &job->chosen;
    const bool has_tiles = chosen->tiles || chosen->scenario ||
                           ob_option_is_set(ob_option_find(check_sea_keys, "tiles"), chosen);
    if (job->sources.count == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "check needs FILE... or --manifest, as in: %s",
                       job->call->command->example);
    if ((chosen->golden != NULL) == has_tiles)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "give one of --golden DIR, if the port started from our h0, and "
                       "--tile-size METRES or --scenario, if it has its own noise");
    for (const cli_option_table *table = tables + 1; chosen->golden && table->options; table++)
        for (const ob_option *key = table->options; key->name; key++)
            if (ob_option_is_set(key, (const char *)chosen + table->offset))
                return OB_FAIL(error, OB_BAD_INPUT,
                               "--%s goes with --tile-size; with --golden the sea is the golden's",
                               key->name);
    const int stage = OB_PORT_H0 + chosen->stage;
    if (!chosen->golden && (stage == OB_PORT_ROWS || stage == OB_PORT_COLUMNS))
        return OB_FAIL(error, OB_BAD_INPUT, "--stage %s needs --golden",
                       stage_names[chosen->stage]);
    if (chosen->files.raw != OB_UNDECLARED && !chosen->n && !chosen->golden)
        return OB_FAIL(error, OB_BAD_INPUT, "--raw needs --n, the samples along a side");
    return OB_OK;
}

ob_status check_parse_sides(const ob_option *range, const char *text, double sides[2],
                            ob_error *error)
{
    char *first = strdup(text), *second = first ? strchr(first, 'x') : NULL;
    if (second)
        *second++ = '\0';
    ob_status status = first ? OB_OK : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    for (int i = 0; i < 2 && status == OB_OK; i++) {
        int whole = 0;
        status = ob_option_parse(range, i && second ? second : first,
                                 range->kind == OB_OPTION_INT ? (void *)&whole : &sides[i], error);
        sides[i] = range->kind == OB_OPTION_INT ? whole : sides[i];
    }
    free(first);
    if (status != OB_OK)
        ob_error_prefix(error, "--%s: ", range->name);
    return status;
}

static ob_status read_acceptance(const check_settings *chosen, dg_acceptance *accepted,
                                 ob_error *error)
{
    const char *ids[OB_FAULT_COUNT + 1] = {0};
    for (int i = 0; i < OB_FAULT_COUNT; i++)
        ids[i] = ob_faults[i].id;
    *accepted = (dg_acceptance){.below_share = fmax(0, chosen->ignored_share)};
    for (int i = 0; i < chosen->allowed.count; i++) {
        ob_int_list faults;
        if (ob_option_parse(&(ob_option){.kind = OB_OPTION_CHOICES, .choices = ids},
                            chosen->allowed.values[i], &faults, error) != OB_OK) {
            ob_error_prefix(error, "--allow: ");
            return OB_BAD_INPUT;
        }
        for (int k = 0; k < faults.count; k++)
            accepted->faults |= 1U << faults.values[k];
    }
    return OB_OK;
}

ob_status check_read_files(check_job *job, const dg_file_request *request, ob_error *error)
{
    OB_TRY(dg_read_cascades(request, &job->cascades, error));
    OB_TRY(OB_ALLOCATE(job->results, job->cascades.count + 1, error));
    dg_result_start(check_joint(job));
    for (int i = 0; i < job->cascades.count; i++) {
        const dg_input *input = &job->cascades.inputs[i];
        const size_t count = dg_count(dg_shape_of(input));
        dg_result_start(&job->results[i]);
        OB_TRY(ob_host_require(
            dg_physics_bytes(dg_shape_of(input), job->cascades.count) +
                (job->chosen.png ? 2 * input->channel_count * count * sizeof(double) : 0),
            error));
        for (int c = 0; job->chosen.png && c < input->channel_count; c++) {
            dg_channel_planes *planes = &job->results[i].planes[c];
            OB_TRY(OB_ALLOCATE(planes->expected, 2 * count, error));
            planes->remainder = planes->expected + count;
            for (size_t k = 0; k < 2 * count; k++)
                planes->expected[k] = NAN;
        }
    }
    return OB_OK;
}

static ob_status diagnose(check_job *job, bool *pass, ob_error *error)
{
    check_settings *chosen = &job->chosen;
    if (chosen->manifest)
        OB_TRY(check_read_manifest(job, error));
    chosen->stage = chosen->stage == OB_UNDECLARED ? OB_PORT_FIELDS - OB_PORT_H0 : chosen->stage;
    OB_TRY(check_usage(job, error));
    dg_acceptance accepted;
    OB_TRY(read_acceptance(chosen, &accepted, error));
    double sides[2] = {0};
    if (chosen->n)
        OB_TRY(check_parse_sides(
            &(ob_option){"n", .kind = OB_OPTION_INT, .min = OB_MIN_N, .max = OB_MAX_N + 1},
            chosen->n, sides, error));
    const dg_file_request request = {&chosen->files, &job->sources, &chosen->time,
                                     OB_PORT_H0 + chosen->stage,
                                     .shape = {(int)sides[0], (int)sides[1]}};
    OB_TRY((chosen->golden ? check_against_golden : check_by_physics)(job, request, error));
    for (int i = 0; i <= job->cascades.count; i++)
        dg_result_finish(&job->results[i], &accepted);
    json_object_set_new(cli_report_json(job->call->report), "stage",
                        json_string(stage_names[chosen->stage]));
    *pass = check_report(job);
    return chosen->png ? check_draw(job, error) : OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    check_job job = {.call = call,
                     .chosen = *(const check_settings *)call->settings,
                     .sources = call->arguments};
    const ob_status status = diagnose(&job, pass, error);
    for (int i = 0; job.results && i < job.cascades.count * OB_MAX_CHANNELS; i++)
        free(job.results[i / OB_MAX_CHANNELS].planes[i % OB_MAX_CHANNELS].expected);
    free(job.results);
    dg_cascades_release(&job.cascades);
    ob_scenario_destroy(&job.scenario);
    json_decref(job.manifest);
    return status;
}

const cli_command cli_check = {
    .name = "check",
    .summary = "judge someone else's dump and name its faults",
    .example = "ocean-bench check port.exr --channels disp_x,disp_y,height,jacobian --time 1.5 "
               "--golden vectors",
    .groups = CLI_JUNIT,
    .arguments = "FILE...",
    .max_arguments = OB_MAX_TEXTS,
    .options = options,
    .tables = tables,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .run = run,
};
