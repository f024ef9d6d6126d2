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

static void write_edited(FILE *stream, const char *text, ob_source_edit *edit)
{
    const char *found = NULL;
    while (edit && (found = strstr(text, edit->find))) {
        fprintf(stream, "%.*s%s", (int)(found - text), text, edit->replace);
        text = found + strlen(edit->find);
        edit->applied++;
    }
    fputs(text, stream);
}

static ob_status join_source(ob_device *device, const ob_program_spec *spec, char **source,
                             ob_error *error)
{
    size_t length = 0;
    FILE *stream = open_memstream(source, &length);
    if (!stream)
        return OB_FAIL(error, OB_NO_MEMORY, "out of memory while joining the kernels");
    fprintf(stream, "/*%s */\n", spec->options);
    for (int i = 0; i < OB_MAX_PROGRAM_FILES && spec->files[i]; i++) {
        const char *text = ob_embedded_text(ob_kernel_files, spec->files[i]);
        fprintf(stream, "#line 1 \"%s\"\n", spec->files[i]);
        write_edited(stream, text ? text : "#error this file is not embedded\n", device->edit);
    }
    if (fclose(stream) != 0)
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

static ob_status build(ob_device *device, const ob_program_spec *spec, struct ob_program *entry,
                       ob_error *error)
{
    const double start = ob_clock_seconds();
    cl_int result = CL_SUCCESS;
    const char *source = entry->source;
    entry->built = clCreateProgramWithSource(device->context, 1, &source, NULL, &result);
    OB_TRY(ob_cl_check(result, "creating a program", error));
    ob_program_spec standard = *spec;
    ob_program_option(&standard, "-cl-std=CL1.2");
    result = clBuildProgram(entry->built, 1, &device->info.id, standard.options, NULL, NULL);
    device->build_seconds += ob_clock_seconds() - start;
    return result == CL_SUCCESS ? OB_OK : fail_with_log(device, entry->built, result, error);
}

static void release(struct ob_program *entry)
{
    if (entry->built)
        clReleaseProgram(entry->built);
    free(entry->source);
    free(entry);
}

ob_status ob_program_get(ob_device *device, const ob_program_spec *spec, cl_program *program,
                         ob_error *error)
{
    struct ob_program *entry = NULL;
    OB_TRY(OB_ALLOCATE(entry, 1, error));
    ob_status status = join_source(device, spec, &entry->source, error);
    for (const struct ob_program *known = device->programs; known && status == OB_OK;
         known = known->next) {
        if (strcmp(known->source, entry->source) == 0) {
            *program = known->built;
            release(entry);
            return OB_OK;
        }
    }
    if (status == OB_OK)
        status = build(device, spec, entry, error);
    if (status != OB_OK) {
        release(entry);
        return status;
    }
    entry->next = device->programs;
    device->programs = entry;
    *program = entry->built;
    return OB_OK;
}

void ob_program_release_all(ob_device *device)
{
    while (device->programs) {
        struct ob_program *next = device->programs->next;
        release(device->programs);
        device->programs = next;
    }
}
