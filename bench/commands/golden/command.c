/* `golden`: test vectors for someone else's port. golden.h lays the folder out. */
#include "cli/interrupt.h"
#include "commands/golden/sea.h"
#include "core/memory.h"
#include "harness/file.h"
#include "io/texture_write.h"
#include "models/sea/model.h"
#include "stats/advice.h"

#include <math.h>

typedef struct {
    const char *output;
    ob_int_list formats;
    ob_conventions port;
} settings;

static const settings defaults = {.port = OB_CONVENTIONS_UNDECLARED};
static const char *const format_names[] = {"npy", "raw", "exr", NULL};

static const ob_option options[] = {
    {OB_OPTION("output", TEXT, settings, output), .letter = 'o', .required = true,
     .value_name = "DIR", .help = "the folder; only files of an earlier run are replaced"},
    {OB_OPTION("formats", CHOICES, settings, formats), .choices = format_names,
     .help = "of the textures, else all"},
    OB_CONVENTION_OPTIONS(offsetof(settings, port)),
    {0},
};

enum { CASE_COUNT = 3 };

typedef struct {
    const char *name; /* NULL for the scenario's own sea */
    int mode_count;
    sea_mode modes[3];
} telling_case;

/* The wave is 1 m high above the mean on a tile of 512 m, and keeps that steepness on others. */
static telling_case case_of(const ob_sea_params *params, int index)
{
    const double size = params->tiles[0] / 512, fine = size * 4 / params->n;
    const int edge = -params->n / 2;
    const sea_mode wave = {3, 1, size * (0.4 + 0.3 * I)};
    const telling_case cases[CASE_COUNT] = {
        {"mode", 1, {wave}},
        {"dc", 2, {wave, {0, 0, size * (0.25 + 0.1 * I)}}},
        {"nyquist",
         3,
         {wave, {edge, 2, fine * (0.3 + 0.4 * I)}, {0, edge, fine * (0.4 - 0.3 * I)}}},
    };
    return cases[index];
}

typedef struct {
    const golden_sea *sea;
    const char *case_name;
    ob_path staged;
} destination;

static ob_status write_dump(model_run *run, model_case *current, ob_error *error)
{
    const destination *to = run->context;
    model_file file = {current, .source = SOURCE_REFERENCE};
    model_file_lay_out(&file, (size_t)model_time_count(current), false);
    ob_status status = model_file_begin(&file, to->staged.text, error);
    if (status == OB_OK) {
        golden_write_conventions(file.writer, to->sea->port);
        if (to->case_name)
            ob_h5_put_text(file.writer, NULL, GOLDEN_CASE_ATTRIBUTE, to->case_name);
        status = model_file_write_whole(&file, error);
    }
    model_file_close(&file);
    return status;
}

/* Gives the sum of V in `variance`. */
static ob_status write_sea(const golden_sea *sea, const telling_case *chosen, double *variance,
                           ob_error *error)
{
    destination to = {sea, .case_name = chosen->name};
    char name[64];
    snprintf(name, sizeof name, "%s" GOLDEN_DUMP_NAME, sea->prefix);
    OB_TRY(ob_staged_folder_add(sea->folder, name, &to.staged, error));
    sea_case dumped;
    sea_case_init(&dumped, &sea->scenario->sea, &sea->scenario->time);
    dumped.scenario = sea->scenario;
    dumped.modes = chosen->modes;
    dumped.mode_count = chosen->mode_count;
    model_run run = {&(cli_call){.report = sea->report}, .purpose = RUN_DUMP, .model = &sea_model,
                     .visit = write_dump, .context = &to};
    OB_TRY(model_run_case(&run, &dumped.current, error));
    *variance = sea_dumped_variance(&dumped);
    return golden_write_textures(sea, to.staged.text, error);
}

static ob_status write_cases(golden_sea sea, ob_error *error)
{
    ob_scenario first_tile = *sea.scenario;
    first_tile.sea.cascades = first_tile.cascades.values[0] = first_tile.tiles.count = 1;
    char prefix[32];
    sea.scenario = &first_tile;
    sea.prefix = prefix;
    for (int i = 0; i < CASE_COUNT; i++) {
        const telling_case chosen = case_of(&first_tile.sea, i);
        double variance = 0;
        snprintf(prefix, sizeof prefix, "cases/%s/", chosen.name);
        OB_TRY(write_sea(&sea, &chosen, &variance, error));
    }
    return OB_OK;
}

static double folder_bytes(const golden_sea *sea)
{
    const ob_sea_params *params = &sea->scenario->sea;
    const int n = params->n, frames = sea->scenario->time.count;
    const double dumped = (double)n * n * sizeof(double) * (3 + frames * OB_FIELD_COUNT);
    return (params->cascades + CASE_COUNT) *
           (dumped + sea->formats->count * golden_textures_file_bytes(n, frames));
}

static void summarise(const golden_sea *sea, const char *path, size_t files)
{
    const ob_conventions *port = sea->port;
    const ob_scenario *scenario = sea->scenario;
    cli_report_line(sea->report, "Folder:      %s (%zu files, about %.0f MiB); start at README.md",
                    path, files, ceil(folder_bytes(sea) / OB_MIB));
    cli_report_line(sea->report, "Frames:      %d (N %d, cascades %d), and the diagnostic cases",
                    scenario->time.count, scenario->sea.n, scenario->sea.cascades);
    cli_report_line(sea->report, "Conventions: --up %s --time-sign %s --scale %g --dc %s%s%s%s",
                    ob_up_names[port->up], ob_time_sign_names[port->time_sign], port->scale,
                    ob_dc_names[port->dc], port->flip_y ? " --flip-y" : "",
                    port->transpose ? " --transpose" : "", port->no_coth ? " --no-coth" : "");
    json_object_update_new(cli_report_json(sea->report),
                           json_pack("{so sI s{ss ss sf sb ss sb sb}}", "folder",
                                     ob_json_text(path), "files", (json_int_t)files, "conventions",
                                     "up", ob_up_names[port->up], "time-sign",
                                     ob_time_sign_names[port->time_sign], "scale", port->scale,
                                     "flip-y", port->flip_y, "dc", ob_dc_names[port->dc],
                                     "transpose", port->transpose, "no-coth", port->no_coth));
}

static ob_status write_folder(const cli_call *call, golden_sea *sea, ob_error *error)
{
    const settings *chosen = call->settings;
    double variance = 0;
    size_t files = 0;
    OB_TRY(ob_staged_folder_begin(chosen->output, folder_bytes(sea), &sea->folder, error));
    OB_TRY(golden_write_readme(sea, error));
    OB_TRY(write_sea(sea, &(telling_case){0}, &variance, error));
    OB_TRY(write_cases(*sea, error));
    OB_TRY(advise_on_sea(&sea->scenario->sea, variance, call->warnings, error));
    OB_TRY(dump_interrupt_check(error));
    OB_TRY(ob_staged_folder_commit(sea->folder, &files, error));
    summarise(sea, chosen->output, files);
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    if (call->scenario->time.count > OB_MAX_LISTED_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT, "--time gives %d frames; give golden at most %d",
                       call->scenario->time.count, OB_MAX_LISTED_TIMES);
    OB_TRY(ob_host_require(golden_textures_host_bytes(call->scenario->sea.n), error));
    const ob_int_list all = {2 + ob_exr_is_available, {GOLDEN_NPY, GOLDEN_RAW, GOLDEN_EXR}};
    if (!ob_exr_is_available && chosen->formats.count == 0)
        ob_warn(call->warnings, "this build has no EXR support, so only npy and raw are written");
    const ob_conventions port = ob_conventions_resolve(&chosen->port, &ob_our_conventions);
    golden_sea sea = {
        .scenario = call->scenario,
        .port = &port,
        .formats = chosen->formats.count ? &chosen->formats : &all,
        .prefix = "",
        .report = call->report,
    };
    dump_interrupt_watch();
    const ob_status status = write_folder(call, &sea, error);
    ob_staged_folder_discard(&sea.folder);
    dump_interrupt_unwatch();
    *pass = status == OB_OK;
    return status;
}

const cli_command cli_golden = {
    .name = "golden",
    .summary = "write test vectors for someone else's port",
    .example = "ocean-bench golden --n 256 --tiles 100 --up y -o vectors",
    .groups = CLI_SCENARIO,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .scenario_defaults = (const ob_setting[]){{"time", "0,1.5,100"}, {0}},
    .run = run,
};
