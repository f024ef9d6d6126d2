/* The README.md of an export: shaders/export.md, with each {{part}} filled in. */
#include "commands/export/export.h"
#include "core/memory.h"

#include <string.h>

static void print_summary(const export_job *job, FILE *stream)
{
    const ob_sea_params *sea = &job->scenario->sea;
    fprintf(stream,
            "ocean-bench " OB_VERSION
            " wrote these %s shaders for N = %d, with %s up and %s textures. ",
            job->language->name, sea->n, ob_up_names[job->pipeline->conventions.up],
            job->is_fp16 ? "RGBA16F" : "RGBA32F");
    fprintf(stream,
            "The sizes below are for %d cascade%s; pipeline.json gives them for any number.",
            sea->cascades, sea->cascades > 1 ? "s" : "");
    if (job->fields != OB_LINEAR_FIELDS)
        fputs(" They compute only the channels that are named below. The others are zero, and so "
              "add nothing to a position or a normal.",
              stream);
    if ((job->fields & OB_DERIVATIVES) != OB_DERIVATIVES)
        fputs(" **There is no foam**, which needs `jacobian` among the fields: run the `foam` pass "
              "once to clear its texture.",
              stream);
    if (job->pipeline->claimed_rel_l2 > 0)
        fprintf(stream,
                " They keep halves between a frame's passes, and so claim a relative error of %g.",
                job->pipeline->claimed_rel_l2);
}

static void print_notes(const export_job *job, FILE *stream)
{
    fputs(job->language->notes, stream);
}

static void print_samplings(const export_job *job, FILE *stream)
{
    for (const char *const *name = job->language->samplings; *name; name++)
        fprintf(stream, "%s`%s`",
                name == job->language->samplings ? ""
                : name[1]                        ? ", "
                                                 : " and ",
                export_file_name(job->language, *name).text);
}

static void print_resources(const export_job *job, FILE *stream)
{
    const ob_pipeline *pipeline = job->pipeline;
    fputs("| Name | Kind | Size | Contents |\n|---|---|---|---|", stream);
    for (int i = 0; i < pipeline->resource_count; i++) {
        const ob_resource *resource = &pipeline->resources[i];
        const bool is_uniform = resource->values || resource->fill == OB_FILL_SEA;
        fprintf(stream, "\n| `%s` | ", resource->name);
        if (resource->is_texture)
            fprintf(stream, "%s texture | %d x %d, %d layer%s | ", resource->format->name,
                    resource->width, resource->height, resource->layers,
                    resource->layers > 1 ? "s" : "");
        else
            fprintf(stream, "%s buffer | %zu bytes | ", is_uniform ? "uniform" : "storage",
                    resource->layer_bytes * (size_t)resource->layers);
        const json_t *channels =
            json_object_get(json_object_get(pipeline->description, "fields"), resource->name);
        for (size_t c = 0; c < json_array_size(channels); c++)
            fprintf(stream, "%s%s", c ? ", " : "", json_string_value(json_array_get(channels, c)));
        if (resource->fill != OB_FILL_NONE)
            fprintf(stream, "Upload `%s.bin`", resource->name);
        else if (resource->values)
            fputs("Write it for every frame", stream);
        fputs(" |", stream);
    }
}

static void print_passes(const export_job *job, FILE *stream)
{
    const ob_pipeline *pipeline = job->pipeline;
    fputs("| When | Shader | Workgroups | Bindings |\n|---|---|---|---|", stream);
    for (int list = 0; list < OB_PASS_LIST_COUNT; list++) {
        for (int i = 0; i < pipeline->pass_counts[list]; i++) {
            const ob_pass *pass = &pipeline->passes[list][i];
            fprintf(stream, "\n| %s | `%s` | %u, %u, %u |", ob_pass_list_names[list],
                    pipeline->shaders[pass->shader].file, pass->groups[0], pass->groups[1],
                    pass->groups[2]);
            for (int b = 0; b < pass->binding_count; b++) {
                const int bound = pass->bindings[b].resource;
                fprintf(stream, "%s %d %s", b ? "," : "", pass->bindings[b].number,
                        bound < 0 ? "a sampler" : pipeline->resources[bound].name);
            }
            fputs(" |", stream);
        }
    }
}

static const struct {
    const char *mark;
    void (*print)(const export_job *job, FILE *stream);
} parts[] = {
    {"{{summary}}", print_summary},     {"{{notes}}", print_notes},
    {"{{samplings}}", print_samplings}, {"{{resources}}", print_resources},
    {"{{passes}}", print_passes},
};

void export_print_page(const void *job, FILE *stream)
{
    for (const char *text = ob_embedded_text(ob_shader_files, "export.md"); *text;) {
        int part = 0;
        while (part < OB_COUNT(parts) &&
               strncmp(text, parts[part].mark, strlen(parts[part].mark)) != 0)
            part++;
        if (part == OB_COUNT(parts)) {
            fputc(*text++, stream);
        } else {
            parts[part].print(job, stream);
            text += strlen(parts[part].mark);
        }
    }
}
