/* From source text to SPIR-V. glslc is run as a program, because Debian 12's shared library of it
 * cannot be loaded. */
#include "core/file_guard.h"
#include "core/memory.h"
#include "core/number.h"
#include "io/binary_file.h"
#include "vulkan/spirv.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The compiler's first four file descriptors. */
enum { SOURCE, CODE, MESSAGES, DEPENDENCIES, STREAM_COUNT };

static bool ends_with(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static json_t *command_line(const char *path, bool is_piped, const char *entry,
                            const json_t *defines)
{
    const char *stage = ends_with(path, ".vert")   ? "vert"
                        : ends_with(path, ".frag") ? "frag"
                                                   : "comp";
    json_t *words = json_pack("[s s s+ s+ s s s s s s s s s]", "glslc", "--target-env=vulkan1.1",
                              "-fshader-stage=", stage, "-fentry-point=", entry, "-x",
                              ends_with(path, ".hlsl") ? "hlsl" : "glsl", "-MD", "-MF", "/dev/fd/3",
                              "-MT", "code", "-o", "-");
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach ((json_t *)defines, name, value)
        json_array_append_new(
            words, json_sprintf("-D%s=%s", name, ob_number_format(json_number_value(value)).text));
    /* No file's name may pass for an option, and it need not be UTF-8. */
    ob_path source;
    snprintf(source.text, sizeof source.text, "%s%s", path[0] == '-' ? "./" : "", path);
    json_array_append_new(words, json_string_nocheck(is_piped ? "-" : source.text));
    return words;
}

static ob_status run(const json_t *words, FILE *const streams[STREAM_COUNT], ob_error *error)
{
    const char **list = NULL;
    OB_TRY(OB_ALLOCATE(list, json_array_size(words) + 1, error));
    for (size_t i = 0; i < json_array_size(words); i++)
        list[i] = json_string_value(json_array_get(words, i));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, "glslc", &actions, NULL, (char **)list, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(list);
    if (failure)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "the shader compiler glslc cannot be run (%s); ./quickstart installs it",
                       strerror(failure));
    int ending = -1;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    if (ending == 0)
        return OB_OK;
    char message[sizeof error->message / 2] = "";
    rewind(streams[MESSAGES]);
    const size_t length = fread(message, 1, sizeof message - 1, streams[MESSAGES]);
    return OB_FAIL(error, OB_BAD_INPUT, "it does not compile:\n%.*s",
                   (int)length - (length > 0 && message[length - 1] == '\n'), message);
}

static ob_status take_results(FILE *const streams[STREAM_COUNT], ob_spirv *spirv, ob_error *error)
{
    char included[4096];
    rewind(streams[DEPENDENCIES]);
    while (fscanf(streams[DEPENDENCIES], "%4095s", included) == 1)
        OB_TRY(ob_input_note(included, error));
    fseek(streams[CODE], 0, SEEK_END);
    const size_t count = (size_t)ftell(streams[CODE]) / sizeof(uint32_t);
    OB_TRY(OB_ALLOCATE(spirv->words, count + 1, error));
    rewind(streams[CODE]);
    spirv->count = fread(spirv->words, sizeof(uint32_t), count, streams[CODE]);
    return OB_OK;
}

ob_status ob_spirv_compile(const char *path, const char *text, const char *entry,
                           const json_t *defines, ob_spirv *spirv, ob_error *error)
{
    spirv->is_hlsl = ends_with(path, ".hlsl");
    spirv->is_glsl = !spirv->is_hlsl;
    FILE *streams[STREAM_COUNT] = {0};
    bool has_streams = true;
    for (int i = 0; i < STREAM_COUNT && has_streams; i++)
        has_streams = (streams[i] = tmpfile()) != NULL;
    ob_status status = OB_OK;
    if (!has_streams || fputs(text ? text : "", streams[SOURCE]) < 0 ||
        fseek(streams[SOURCE], 0, SEEK_SET) != 0)
        status =
            OB_FAIL(error, OB_WRITE_FAILED, "cannot write a temporary file: %s", strerror(errno));
    json_t *words = command_line(path, text != NULL, entry, defines);
    if (status == OB_OK)
        status = run(words, streams, error);
    if (status == OB_OK)
        status = take_results(streams, spirv, error);
    json_decref(words);
    for (int i = 0; i < STREAM_COUNT && streams[i]; i++)
        fclose(streams[i]);
    return status;
}

ob_status ob_spirv_load(const char *path, const char *entry, const json_t *defines, ob_spirv *spirv,
                        ob_error *error)
{
    if (ends_with(path, ".wgsl") || ends_with(path, ".metal"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "Vulkan runs GLSL, HLSL and SPIR-V. The page that export --language wgsl "
                       "writes runs WGSL");
    if (ends_with(path, ".spv")) {
        size_t bytes = 0;
        OB_TRY(ob_binary_file_read(path, (void **)&spirv->words, &bytes, error));
        spirv->count = bytes / sizeof(uint32_t);
        return OB_OK;
    }
    OB_TRY(ob_input_note(path, error));
    if (access(path, R_OK) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    return ob_spirv_compile(path, NULL, entry, defines, spirv, error);
}
