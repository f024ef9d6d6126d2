/* `export`: the sea as shaders for an engine. */
#include "cli/command.h"
#include "commands/export/export.h"
#include "core/memory.h"
#include "params/run.h"
#include "pipeline/sea_state.h"
#include "vulkan/translate.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_N = 64, LARGEST_N = 1024, FOLDER_BYTES = 1 << 20 };
enum { GLSL, HLSL, MSL, WGSL, LANGUAGE_COUNT };

static ob_status into_hlsl(const char *name, const char *source, char **translated, ob_error *error)
{
    return ob_shader_translate(name, source, OB_INTO_HLSL, translated, error);
}

static ob_status into_msl(const char *name, const char *source, char **translated, ob_error *error)
{
    return ob_shader_translate(name, source, OB_INTO_MSL, translated, error);
}

ob_status export_scenario(const ob_scenario *scenario, ob_staged_folder *folder, ob_error *error)
{
    char *text = NULL;
    ob_status status = ob_scenario_to_ini(scenario, &text, error);
    if (status == OB_OK)
        status = export_write(folder, "scenario.ini", text, strlen(text), error);
    free(text);
    return status;
}

#define FROM_GLSL                                                                                  \
    .folder = "glsl", .define_format = "#define %s %s\n", .write_more = export_scenario

static const char *const language_names[] = {
    [GLSL] = "glsl", [HLSL] = "hlsl", [MSL] = "msl", [WGSL] = "wgsl", NULL};
static const char *const surface_shaders[] = {"surface.vert", "surface.frag", NULL};

static const export_language languages[LANGUAGE_COUNT] = {
    [GLSL] = {"GLSL", FROM_GLSL,
              .samplings =
                  (const char *const[]){"sampling.glsl", "surface.vert", "surface.frag", NULL},
              .notes =
                  "They are GLSL 450, with every binding in set 0. They have been run through "
                  "Vulkan, and in no engine. `ocean-bench verify --pipeline pipeline.json` runs "
                  "these very files on your own device."},
    [HLSL] = {"HLSL", FROM_GLSL, .samplings = surface_shaders, .translate = into_hlsl,
              .ending = ".hlsl",
              .notes =
                  "SPIRV-Cross translated them for shader model 5.0. A binding's number is that "
                  "of its register: b for a uniform buffer, u for what the pass writes, and t for "
                  "what it only reads. Storage buffers are structured, with the strides that the "
                  "files declare. They have "
                  "been run through Vulkan, and neither on Direct3D nor in an engine. "
                  "`ocean-bench verify --pipeline pipeline.json` runs these very files on your "
                  "own device."},
    [MSL] = {"MSL", FROM_GLSL, .samplings = surface_shaders, .translate = into_msl,
             .ending = ".metal",
             .notes =
                 "**They are untested.** SPIRV-Cross translated them for MSL 2.1, and they have "
                 "been neither compiled nor run on Metal. Each entry point is `main0`, a binding's "
                 "number is its buffer's or texture's index, and a threadgroup's size is the "
                 "constant `gl_WorkGroupSize` in the file. Turn fast math off."},
    [WGSL] =
        {"WGSL", .folder = "wgsl", .define_format = "const %s = %s;\n", .lacks_preprocessor = true,
         .samplings = (const char *const[]){"sampling.wgsl", NULL}, .write_more = export_web_files,
         .notes =
             "Every binding is in group 0. They have been run in Chromium and through wgpu, and in "
             "no engine. Serve this folder, for instance with `python3 -m http.server`, and "
             "`index.html` draws the sea, verifies it on your GPU and times it. In JavaScript, "
             "`ocean.js` does all that follows for you: its first lines show how."},
};

static const ob_option options[] = {
    {OB_OPTION("language", CHOICE, export_choices, language), .choices = language_names,
     .required = true, .help = "the shading language"},
    {OB_OPTION("output", TEXT, export_choices, output), .letter = 'o', .required = true,
     .value_name = "DIR", .help = "the folder to write"},
    {OB_OPTION("storage", CHOICE, export_choices, storage),
     .choices = (const char *const[]){[EXPORT_FP16] = "fp16", [EXPORT_FP32] = "fp32", NULL},
     .help = "the textures' format: RGBA16F or RGBA32F"},
    {OB_OPTION("fields", CHOICES, export_choices, fields), .choices = ob_field_names,
     .help =
         "compute only these, else all; jacobian stands for the three derivatives that make it"},
    {OB_OPTION("intermediate", CHOICE, export_choices, intermediate), .choices = ob_storage_names,
     .help = "what is stored between a frame's two passes"},
    {OB_OPTION("up", CHOICE, export_choices, up), .choices = ob_up_names,
     .help = "the engine's vertical axis"},
    {0},
};

static ob_status write_tables(const export_job *job, ob_error *error)
{
    const ob_sea_params *sea = &job->scenario->sea;
    const char *header = ob_embedded_text(ob_shader_files, "ocean_state.h");
    ocean_sea_block block;
    OB_TRY(ob_shader_sea(sea, &block, error));
    OB_TRY(export_write(job->folder, "sea.bin", &block, sizeof block, error));
    OB_TRY(export_write(job->folder, "ocean_state.h", header, strlen(header), error));
    const size_t bytes = ob_shader_spectra_bytes(sea);
    uint32_t *words = NULL;
    OB_TRY(OB_ALLOCATE(words, bytes / sizeof *words, error));
    ob_shader_spectra(sea, words);
    const ob_status status = export_write(job->folder, "spectra.bin", words, bytes, error);
    free(words);
    return status;
}

static ob_status write_files(export_job *job, const ob_pipeline *source, ob_error *error)
{
    json_t *exported = export_description(job, source);
    const ob_status status =
        ob_pipeline_create(exported, "pipeline.json", &job->scenario->sea, &job->pipeline, error);
    json_decref(exported);
    OB_TRY(status);
    OB_TRY(write_tables(job, error));
    for (int i = 0; i < source->shader_count; i++)
        OB_TRY(export_shader(job, source->shaders[i].file, source->defines, error));
    for (const char *const *name = job->language->samplings; *name; name++)
        OB_TRY(export_shader(job, *name, source->defines, error));
    OB_TRY(export_compose(job->folder, "pipeline.json", export_print_description,
                          job->pipeline->description, error));
    OB_TRY(export_compose(job->folder, "README.md", export_print_page, job, error));
    return job->language->write_more(job->scenario, job->folder, error);
}

static ob_status write_folder(const cli_call *call, export_job *job, ob_pipeline **source,
                              ob_error *error)
{
    const export_choices *chosen = call->settings;
    char path[64];
    snprintf(path, sizeof path, "%s/pipeline.json", job->language->folder);
    json_t *description = json_loads(ob_embedded_text(ob_shader_files, path), 0, NULL);
    export_specialise(description, chosen, job->fields);
    const ob_status status =
        ob_pipeline_create(description, "pipeline.json", &job->scenario->sea, source, error);
    json_decref(description);
    OB_TRY(status);

    size_t files = 0;
    OB_TRY(ob_staged_folder_begin(chosen->output, FOLDER_BYTES, &job->folder, error));
    OB_TRY(write_files(job, *source, error));
    OB_TRY(ob_staged_folder_commit(job->folder, &files, error));
    cli_report_line(call->report, "Folder:  %s (%zu files); start at README.md", chosen->output,
                    files);
    cli_report_line(call->report, "Shaders: %s for N = %d, %s up, %s%s", job->language->name,
                    job->scenario->sea.n, ob_up_names[chosen->up],
                    job->is_fp16 ? "RGBA16F" : "RGBA32F",
                    chosen->language == MSL ? "; untested on Metal" : "");
    json_object_update_new(
        cli_report_json(call->report),
        json_pack("{so sI ss ss ss}", "folder", ob_json_text(chosen->output), "files",
                  (json_int_t)files, "language", language_names[chosen->language], "storage",
                  job->is_fp16 ? "fp16" : "fp32", "up", ob_up_names[chosen->up]));
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const export_choices *chosen = call->settings;
    const ob_sea_params *sea = &call->scenario->sea;
    if (sea->n < SMALLEST_N || sea->n > LARGEST_N)
        return OB_FAIL(error, OB_BAD_INPUT, "--n is %d, and the shaders take %d to %d", sea->n,
                       SMALLEST_N, LARGEST_N);
    if (sea->waves != OB_WAVES_FFT)
        return OB_FAIL(error, OB_BAD_INPUT, "the shaders compute --waves fft, and no direct sum");
    export_job job = {
        &languages[chosen->language], call->scenario, .is_fp16 = chosen->storage == EXPORT_FP16,
        .fields = ob_fields_transformed(OB_ALL_FIELDS & ~ob_fields_left_out(&chosen->fields))};
    ob_pipeline *source = NULL;
    const ob_status status = write_folder(call, &job, &source, error);
    ob_staged_folder_discard(&job.folder);
    ob_pipeline_destroy(&job.pipeline);
    ob_pipeline_destroy(&source);
    *pass = status == OB_OK;
    return status;
}

const cli_command cli_export = {
    .name = "export",
    .summary = "write the sea as compute shaders for an engine",
    .example = "ocean-bench export storm --language hlsl --up y -o ocean",
    .groups = CLI_SCENARIO,
    .options = options,
    .defaults = &(export_choices){.language = OB_UNDECLARED},
    .settings_size = sizeof(export_choices),
    /* For the scenario.ini that `verify` will read. The last is 30 days less a moment. */
    .scenario_defaults = (const ob_setting[]){{"time", "0,1.5,100,2591999.3217"}, {0}},
    .run = run,
};
