/* `bake`: a looping flipbook of one tile, for games without compute shaders. */
#include "cli/interrupt.h"
#include "commands/bake/flipbook.h"
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/image.h"
#include "io/texture_write.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"
#include "params/conventions.h"
#include "params/surface_options.h"
#include "sea/dispersion.h"
#include "stats/advice.h"

#include <math.h>
#include <stdlib.h>

#define DESCRIPTION_NAME "flipbook.json"
#define OPTION(name, kind, member) OB_OPTION(name, kind, bake_settings, member)

/* Of the slopes' variance, from which a warning is due. */
#define NOTICEABLE_ALIASED_SHARE 0.05

enum { MAX_FRAMES = 10000, MAX_FRAMES_A_SECOND = 1000, DEFAULT_GUTTER = 1 };

const char *const bake_format_names[] = {"exr", "png", NULL};
const char *const bake_map_names[] = {"displacement", "normal", "foam", NULL};

static const bake_settings defaults = {
    .frames = 64,
    .maps = {BAKE_MAP_COUNT, {BAKE_DISPLACEMENT, BAKE_NORMAL, BAKE_FOAM}},
    .columns = -1,
    .gutter = -1,
    .foam = OB_FOAM_PARAMS_DEFAULT,
};

static const ob_option options[] = {
    {OPTION("output", TEXT, output), .letter = 'o', .required = true, .value_name = "DIR",
     .help = "the folder; only files of an earlier run are replaced"},
    {OPTION("frames", INT, frames), .min = 1, .max = MAX_FRAMES,
     .help = "in one --loop-period, of which the first is at --time"},
    {OPTION("format", CHOICE, format), .choices = bake_format_names,
     .help = "half floats, or 16 bits with a scale and a bias"},
    {OPTION("maps", CHOICES, maps), .choices = bake_map_names, .help = "the maps to write"},
    {OPTION("up", CHOICE, up), .choices = ob_up_names, .help = "the engine's vertical axis"},
    {OPTION("atlas", FLAG, is_atlas), .help = "one file for each map, instead of numbered frames"},
    {OPTION("atlas-columns", INT, columns), .min = 1, .max = MAX_FRAMES,
     .help = "frames side by side, else as many as make it square"},
    {OPTION("atlas-gutter", INT, gutter), .min = 0, .max = OB_MIN_N,
     .help = "texels that continue the tile round each frame, else 1"},
    OB_FOAM_OPTIONS(offsetof(bake_settings, foam)),
    {0},
};

static ob_status review_options(const cli_call *call, ob_error *error)
{
    const bake_settings *chosen = call->settings;
    const double period = call->scenario->sea.loop_period;
    if (period == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "a flipbook must loop: give --loop-period SECONDS");
    if (call->scenario->time.count > 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--time: give the first frame's time alone; --loop-period and --frames set "
                       "the others");
    if (chosen->frames > MAX_FRAMES_A_SECOND * period)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%d frames in %g s are more than %d a second; lower --frames or raise "
                       "--loop-period",
                       chosen->frames, period, MAX_FRAMES_A_SECOND);
    if (!chosen->is_atlas && (chosen->columns >= 0 || chosen->gutter >= 0))
        return OB_FAIL(error, OB_BAD_INPUT, "--atlas-columns and --atlas-gutter need --atlas");
    if (chosen->format == BAKE_EXR && !ob_exr_is_available)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "this build has no EXR support; give --format png, or install OpenEXR 3.1 "
                       "or later and build with -Dexr=enabled");
    return OB_OK;
}

static ob_status lay_out(flipbook *book, ob_error *error)
{
    const bake_settings *chosen = book->chosen;
    book->columns = book->rows = 1;
    if (!chosen->is_atlas)
        return OB_OK;
    book->gutter = chosen->gutter < 0 ? DEFAULT_GUTTER : chosen->gutter;
    book->columns = chosen->columns < 0 ? (int)ceil(sqrt(chosen->frames)) : chosen->columns;
    book->rows = (chosen->frames + book->columns - 1) / book->columns;
    const int width = book->columns * flipbook_cell_side(book),
              height = book->rows * flipbook_cell_side(book);
    if (width > OB_MAX_IMAGE_SIDE || height > OB_MAX_IMAGE_SIDE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the atlas would be %d x %d texels, and GPUs take at most %d a side; lower "
                       "--frames or --n, change --atlas-columns, or leave out --atlas",
                       width, height, OB_MAX_IMAGE_SIDE);
    return OB_OK;
}

/* What looping and sampling in time cost. */
typedef struct {
    double variance;      /* m2 */
    double speed_error;   /* rms and relative, weighted by variance */
    double aliased_share; /* of the slopes' variance, in waves with under two frames a period */
} fidelity;

static fidelity weigh_modes(const flipbook *book, const double *variances)
{
    const ob_sea_params *params = book->params;
    const int n = params->n, half = n / 2;
    const double fastest = M_PI * book->chosen->frames / params->loop_period;
    double variance = 0, errors = 0, slopes = 0, aliased = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) {
            const double v = *variances++;
            const double k = hypot(column - half, row - half) * ob_mode_spacing(params, 0);
            if (v == 0)
                continue;
            const double omega = ob_evolution_omega(params, k);
            variance += v;
            errors += v * pow(omega / ob_omega(params, k) - 1, 2);
            slopes += v * k * k;
            aliased += omega >= fastest ? v * k * k : 0;
        }
    return variance > 0 ? (fidelity){variance, sqrt(errors / variance), aliased / slopes}
                        : (fidelity){0};
}

static ob_status judge_loop(const flipbook *book, fidelity *judged, ob_error *error)
{
    const ob_warnings *warnings = book->call->warnings;
    double *variances = NULL;
    OB_TRY(OB_ALLOCATE(variances, (size_t)book->params->n * book->params->n, error));
    const ob_status status = ob_sea_read_variance(book->sea, 0, variances, error);
    *judged = weigh_modes(book, variances);
    free(variances);
    OB_TRY(status);
    if (judged->aliased_share > NOTICEABLE_ALIASED_SHARE)
        ob_warn(
            warnings,
            "waves with %.0f %% of the slopes' variance get under two frames a period, and will "
            "flicker or run backwards: raise --frames",
            100 * judged->aliased_share);
    return advise_on_sea(book->params, judged->variance, warnings, error);
}

static json_t *describe(const flipbook *book)
{
    const bake_settings *chosen = book->chosen;
    json_t *atlas = chosen->is_atlas ? json_pack("{si si si}", "columns", book->columns, "rows",
                                                 book->rows, "gutter", book->gutter)
                                     : json_null();
    return json_pack("{si ss si sf sf si sf ss so s{}}", "schema", 1, "format",
                     bake_format_names[chosen->format], "frames", chosen->frames, "loop_period",
                     book->params->loop_period, "start_time",
                     ob_times_seconds(&book->call->scenario->time, 0), "n", book->params->n,
                     "tile_size", book->params->tiles[0], "up", ob_up_names[chosen->up], "atlas",
                     atlas, "maps");
}

static ob_status write_description(const flipbook *book, const json_t *description, ob_error *error)
{
    ob_path staged;
    ob_atomic_file *file = NULL;
    OB_TRY(ob_staged_folder_add(book->folder, DESCRIPTION_NAME, &staged, error));
    OB_TRY(ob_atomic_file_begin(staged.text, &file, error));
    json_dumpf(description, ob_atomic_file_stream(file), JSON_INDENT(2));
    fputc('\n', ob_atomic_file_stream(file));
    return ob_atomic_file_commit(&file, error);
}

static double folder_bytes(const flipbook *book)
{
    const bake_settings *chosen = book->chosen;
    const int cells = chosen->is_atlas ? book->columns * book->rows : chosen->frames;
    int channels = 0;
    for (int i = 0; i < chosen->maps.count; i++)
        channels += chosen->maps.values[i] == BAKE_FOAM ? 1 : BAKE_MAX_CHANNELS;
    return pow(flipbook_cell_side(book), 2) * cells * channels * sizeof(uint16_t);
}

static void summarise(const flipbook *book, const fidelity *judged, size_t files)
{
    cli_report *report = book->call->report;
    const ob_sea_params *params = book->params;
    cli_report_line(report, "Folder: %s (%zu files); " DESCRIPTION_NAME " says how to read them",
                    book->chosen->output, files);
    cli_report_line(report, "Frames: %d of %d x %d texels, on a tile of %g m", book->chosen->frames,
                    params->n, params->n, params->tiles[0]);
    cli_report_line(report, "Loop:   %g s, which changes the waves' speeds by %.1f %% rms",
                    params->loop_period, 100 * judged->speed_error);
    cli_report_line(report, "Hs:     %.4f m", 4 * sqrt(judged->variance));
    json_object_update_new(cli_report_json(report),
                           json_pack("{so sI si so so so}", "folder",
                                     ob_json_text(book->chosen->output), "files", (json_int_t)files,
                                     "frames", book->chosen->frames, "hs_represented",
                                     ob_json_number(4 * sqrt(judged->variance)), "speed_error",
                                     ob_json_number(judged->speed_error), "aliased_share",
                                     ob_json_number(judged->aliased_share)));
}

static ob_status write_folder(flipbook *book, ob_device *device, json_t *description,
                              ob_error *error)
{
    const cli_call *call = book->call;
    const bake_settings *chosen = book->chosen;
    ob_sea_config config;
    fidelity judged;
    size_t files = 0;
    OB_TRY(bench_configure(call, device, book->params, call->run.plan, &config, error));
    OB_TRY(ob_sea_require(device, book->params, &config, bake_host_bytes(book), error));
    OB_TRY(ob_staged_folder_begin(chosen->output, folder_bytes(book), &book->folder, error));
    OB_TRY(sea_self_test(call, device, book->params, &config, 0, error));
    book->device = device;
    OB_TRY(ob_sea_create(device, book->params, &config, &book->sea, error));
    OB_TRY(judge_loop(book, &judged, error));
    for (int i = 0; i < chosen->maps.count; i++)
        OB_TRY(bake_write_map(book, chosen->maps.values[i], json_object_get(description, "maps"),
                              error));
    json_object_set(description, "scenario",
                    json_object_get(cli_report_json(call->report), "scenario"));
    OB_TRY(write_description(book, description, error));
    OB_TRY(dump_interrupt_check(error));
    OB_TRY(ob_staged_folder_commit(book->folder, &files, error));
    summarise(book, &judged, files);
    return OB_OK;
}

static ob_status bake_on(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    flipbook book = {.call = call, .chosen = call->settings, .params = &call->scenario->sea};
    OB_TRY(lay_out(&book, error));
    json_t *description = describe(&book);
    const ob_status status = write_folder(&book, device, description, error);
    json_decref(description);
    ob_sea_destroy(&book.sea);
    ob_staged_folder_discard(&book.folder);
    *pass = status == OB_OK;
    return status;
}

/* N x N texels hold the waves of one tile and no others: shorter tiles would alias, and would not
 * repeat with the longest. */
static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    OB_TRY(review_options(call, error));
    ob_scenario one_tile = *call->scenario;
    if (one_tile.sea.cascades > 1)
        ob_warn(
            call->warnings,
            "a flipbook is one tile, so only that of %g m is baked, with every wave that it can "
            "hold; raise --n or shorten --tiles for finer waves",
            one_tile.sea.tiles[0]);
    one_tile.sea.cascades = one_tile.cascades.values[0] = one_tile.tiles.count = 1;
    json_object_set_new(cli_report_json(call->report), "scenario", ob_scenario_to_json(&one_tile));
    cli_call narrowed = *call;
    narrowed.scenario = &one_tile;
    dump_interrupt_watch();
    const ob_status status = bench_with_device(&narrowed, bake_on, pass, error);
    dump_interrupt_unwatch();
    if (status != OB_OK)
        OB_TRY(dump_interrupt_check(error));
    return status;
}

const cli_command cli_bake = {
    .name = "bake",
    .summary = "write a looping flipbook of displacement, normals and foam",
    .example = "ocean-bench bake --wind 8 --frames 64 --format png --atlas --up y -o flipbook",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof(bake_settings),
    .scenario_defaults = (const ob_setting[]){{"tiles", "200"}, {"loop-period", "20"}, {0}},
    .run = run,
};
