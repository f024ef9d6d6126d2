#include "vulkan/translate.h"

#include "vulkan/spirv.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { HLSL_SHADER_MODEL = 50, MSL_VERSION = 20100 };

/* Each storage buffer of ours is one array of scalars or vectors. */
typedef struct {
    spvc_compiler compiler;
    const spvc_reflected_resource *list;
    size_t count;
} storage_buffers;

/* Engines bind by name, and a GLSL block that has none would be called by its number. */
static ob_status name_buffers(spvc_context context, storage_buffers *buffers, ob_error *error)
{
    spvc_resources resources = NULL;
    OB_TRY(ob_spvc_check(
        context, spvc.compiler_create_shader_resources(buffers->compiler, &resources), error));
    spvc.resources_get_resource_list_for_type(resources, SPVC_RESOURCE_TYPE_STORAGE_BUFFER,
                                              &buffers->list, &buffers->count);
    for (size_t i = 0; i < buffers->count; i++)
        spvc.compiler_set_name(
            buffers->compiler, buffers->list[i].id,
            spvc.compiler_get_member_name(buffers->compiler, buffers->list[i].base_type_id, 0));
    return OB_OK;
}

/* The bytes in an element of the buffer with that name, or 0 if there is none. */
static unsigned stride_of(const storage_buffers *buffers, const char *name, int length)
{
    unsigned stride = 0;
    for (const spvc_reflected_resource *next = buffers->list; next < buffers->list + buffers->count;
         next++) {
        const char *own = spvc.compiler_get_name(buffers->compiler, next->id);
        if (strncmp(own, name, (size_t)length) == 0 && !own[length])
            spvc.compiler_type_struct_member_array_stride(
                buffers->compiler,
                spvc.compiler_get_type_handle(buffers->compiler, next->base_type_id), 0, &stride);
    }
    return stride;
}

static void declare_structured(const storage_buffers *buffers, const char *line, FILE *stream)
{
    char name[64] = "", place[32] = "";
    sscanf(line, "%*s %63s : %31[^;]", name, place);
    const unsigned stride = stride_of(buffers, name, (int)strlen(name));
    const char *width = stride == 16 ? "4" : stride == 8 ? "2" : "";
    const bool is_written = line[0] == 'R';
    fprintf(stream, "%sStructuredBuffer<uint%s> %s : %s;\n", is_written ? "RW" : "", width, name,
            place);
    fprintf(stream, "uint%s %s_Load%s(uint at) { return %s[at / %u]; }\n", width, name, width, name,
            stride);
    if (*width)
        fprintf(stream, "uint %s_Load(uint at) { return %s[at / %u][at %% %u / 4]; }\n", name, name,
                stride, stride);
    if (is_written)
        fprintf(stream, "void %s_Store%s(uint at, uint%s value) { %s[at / %u] = value; }\n", name,
                width, width, name, stride);
}

/* SPIRV-Cross makes raw buffers, whose vectors a driver moves a word at a time, since it cannot
 * know how they are aligned. This declares them structured, and turns NAME.Load into NAME_Load. */
static void print_structured(const storage_buffers *buffers, const char *text, FILE *stream)
{
    while (*text) {
        int length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        if (memmem(text, (size_t)length, "ByteAddressBuffer", strlen("ByteAddressBuffer"))) {
            declare_structured(buffers, text, stream);
            text += strcspn(text, "\n");
            continue;
        }
        fprintf(stream, "%.*s", length, text);
        const bool is_method = text[length] == '.' && stride_of(buffers, text, length) > 0;
        text += length;
        if (*text)
            fputc(is_method ? '_' : *text, stream);
        text += *text != 0;
    }
}

static ob_status write_source(const ob_spirv *spirv, ob_translation into, spvc_context *context,
                              char **translated, ob_error *error)
{
    storage_buffers buffers = {0};
    spvc_compiler_options options = NULL;
    OB_TRY(ob_spirv_parse(spirv, into == OB_INTO_HLSL ? SPVC_BACKEND_HLSL : SPVC_BACKEND_MSL,
                          context, &buffers.compiler, error));
    OB_TRY(name_buffers(*context, &buffers, error));
    OB_TRY(ob_spvc_check(*context,
                         spvc.compiler_create_compiler_options(buffers.compiler, &options), error));
    if (into == OB_INTO_HLSL) {
        spvc.compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL,
                                       HLSL_SHADER_MODEL);
    } else {
        spvc.compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION, MSL_VERSION);
        spvc.compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_ENABLE_DECORATION_BINDING,
                                       1);
    }
    const char *source = NULL;
    OB_TRY(ob_spvc_check(*context,
                         spvc.compiler_install_compiler_options(buffers.compiler, options), error));
    OB_TRY(ob_spvc_check(*context, spvc.compiler_compile(buffers.compiler, &source), error));

    size_t size = 0;
    FILE *stream = open_memstream(translated, &size);
    if (stream && into == OB_INTO_HLSL)
        print_structured(&buffers, source, stream);
    else if (stream)
        fputs(source, stream);
    return stream && fclose(stream) == 0 ? OB_OK
                                         : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
}

ob_status ob_shader_translate(const char *name, const char *glsl, ob_translation into,
                              char **translated, ob_error *error)
{
    ob_spirv spirv = {0};
    spvc_context context = NULL;
    ob_status status = ob_spirv_compile(name, glsl, "main", NULL, &spirv, error);
    if (status == OB_OK)
        status = write_source(&spirv, into, &context, translated, error);
    if (context)
        spvc.context_destroy(context);
    free(spirv.words);
    return status;
}
