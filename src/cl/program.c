#include "cl/program.h"

#include "core/clock.h"
#include "core/embedded.h"
#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ob_embedded_file ob_kernel_files[];

struct ob_program {
    char *source; /* its first line holds the options, so it tells programs apart */
    cl_program built;
    struct ob_program *next;
};

void ob_program_option(ob_program_spec *spec, const char *option)
{
    const size_t used = strlen(spec->options);
    snprintf(spec->options + used, sizeof spec->options - used, " %s", option);
}

void ob_program_define(ob_program_spec *spec, const char *name, long value)
{
    char option[64];
    snprintf(option, sizeof option, "-D%s=%ld", name, value);
    ob_program_option(spec, option);
}

enum { MOST_JOINED_FILES = 48 };

typedef struct {
    FILE *stream;
    ob_source_edit *edit;
    const char *joined[MOST_JOINED_FILES]; /* the texts that are in already */
    int count;
} joining;

static void write_edited(joining *join, const char *text, const char *end)
{
    ob_source_edit *edit = join->edit;
    const char *found = NULL;
    while (edit && (found = memmem(text, (size_t)(end - text), edit->find, strlen(edit->find)))) {
        fprintf(join->stream, "%.*s%s", (int)(found - text), text, edit->replace);
        text = found + strlen(edit->find);
        edit->applied++;
    }
    fprintf(join->stream, "%.*s", (int)(end - text), text);
}

/* OpenCL C 1.2 compilers look for an included file on disk, so it is put in its place here. */
// NOLINTNEXTLINE(misc-no-recursion): each file is entered once
static void join_file(joining *join, const char *name)
{
    static const char directive[] = "\n#include \"";
    const char *const text = ob_embedded_text(ob_kernel_files, name);
    for (int i = 0; i < join->count; i++)
        if (join->joined[i] == text)
            return;
    if (!text || join->count == MOST_JOINED_FILES) {
        fprintf(join->stream, "#error %s is not embedded, or is one file too many\n", name);
        return;
    }
    join->joined[join->count++] = text;
    fprintf(join->stream, "#line 1 \"%s\"\n", name);
    const char *rest = text;
    for (const char *found; (found = strstr(rest, directive));) {
        char included[128] = "";
        sscanf(found + strlen(directive), "%127[^\"]", included);
        write_edited(join, rest, found + 1);
        join_file(join, included);
        rest = strchrnul(found + 1, '\n');
        int line = 2;
        for (const char *c = text; c < rest; c++)
            line += *c == '\n';
        fprintf(join->stream, "#line %d \"%s\"", line, name);
    }
    write_edited(join, rest, rest + strlen(rest));
}

static ob_status join_source(ob_device *device, const ob_program_spec *spec, char **source,
                             ob_error *error)
{
    size_t length = 0;
    joining join = {.stream = open_memstream(source, &length), .edit = device->edit};
    if (!join.stream)
        return OB_FAIL(error, OB_NO_MEMORY, "out of memory while joining the kernels");
    fprintf(join.stream, "/*%s */\n", spec->options);
    for (int i = 0; i < OB_MAX_PROGRAM_FILES && spec->files[i]; i++)
        join_file(&join, spec->files[i]);
    if (fclose(join.stream) != 0)
        return OB_FAIL(error, OB_NO_MEMORY, "out of memory while joining the kernels");
    return OB_OK;
}

static ob_status fail_with_log(const ob_device *device, cl_program program, cl_int result,
                               ob_error *error)
{
    size_t length = 0;
    char *log = NULL;
    clGetProgramBuildInfo(program, device->info.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    OB_TRY(OB_ALLOCATE(log, length + 1, error));
    clGetProgramBuildInfo(program, device->info.id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
    ob_error_set(error, "the kernels do not build on %s (OpenCL error %d):\n%s", device->info.name,
                 result, log);
    free(log);
    return OB_DEVICE_FAILED;
}

static ob_status build(const ob_device *device, const ob_program_spec *spec,
                       struct ob_program *entry, ob_error *error)
{
    cl_int result = CL_SUCCESS;
    const char *source = entry->source;
    entry->built = clCreateProgramWithSource(device->context, 1, &source, NULL, &result);
    OB_TRY(ob_cl_check(result, "creating a program", error));
    ob_program_spec standard = *spec;
    ob_program_option(&standard, "-cl-std=CL1.2");
    if (strcmp(device->info.platform, "rusticl") == 0)
        ob_program_define(&standard, "RUSTICL", 1); /* see kernels/common/large.cl */
    result = clBuildProgram(entry->built, 1, &device->info.id, standard.options, NULL, NULL);
    return result == CL_SUCCESS ? OB_OK : fail_with_log(device, entry->built, result, error);
}

static void release(struct ob_program *entry)
{
    if (entry->built)
        clReleaseProgram(entry->built);
    free(entry->source);
    free(entry);
}

static cl_program find_built(const ob_device *device, const char *source)
{
    for (const struct ob_program *known = device->programs; known; known = known->next)
        if (strcmp(known->source, source) == 0)
            return known->built;
    return NULL;
}

/* Builds the entries that have no program yet. A GPU's compiler leaves most of the host idle, so
 * there each gets a thread. */
static ob_status build_missing(ob_device *device, const ob_program_spec *specs, int count,
                               struct ob_program **entries, ob_error *error)
{
    ob_status status = OB_OK;
    const double start = ob_clock_seconds();
#pragma omp parallel for num_threads(count) if (device->info.is_gpu && count > 1)
    for (int i = 0; i < count; i++) {
        ob_error own_error;
        const ob_status own = entries[i] ? build(device, &specs[i], entries[i], &own_error) : OB_OK;
#pragma omp critical
        if (own != OB_OK) {
            status = own;
            *error = own_error;
        }
    }
    device->build_seconds += ob_clock_seconds() - start;
    return status;
}

ob_status ob_programs_get(ob_device *device, const ob_program_spec *specs, int count,
                          cl_program *programs, ob_error *error)
{
    struct ob_program *entries[OB_MAX_PROGRAMS_AT_ONCE] = {0};
    ob_status status = OB_OK;
    bool has_all = true;
    for (int i = 0; i < count && status == OB_OK; i++) {
        status = OB_ALLOCATE(entries[i], 1, error);
        if (status == OB_OK)
            status = join_source(device, &specs[i], &entries[i]->source, error);
        if (status == OB_OK && (programs[i] = find_built(device, entries[i]->source))) {
            release(entries[i]);
            entries[i] = NULL;
        }
        has_all &= !entries[i];
    }
    if (status == OB_OK && !has_all)
        status = build_missing(device, specs, count, entries, error);
    for (int i = 0; i < count; i++) {
        if (entries[i] && status == OB_OK) {
            entries[i]->next = device->programs;
            device->programs = entries[i];
            programs[i] = entries[i]->built;
        } else if (entries[i]) {
            release(entries[i]);
        }
    }
    return status;
}

ob_status ob_program_get(ob_device *device, const ob_program_spec *spec, cl_program *program,
                         ob_error *error)
{
    return ob_programs_get(device, spec, 1, program, error);
}

void ob_program_release_all(ob_device *device)
{
    while (device->programs) {
        struct ob_program *next = device->programs->next;
        release(device->programs);
        device->programs = next;
    }
}
