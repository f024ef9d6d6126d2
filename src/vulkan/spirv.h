/* Shaders as SPIR-V, and what they ask to have bound. */
#pragma once

#include "pipeline/pipeline.h"
#include "vulkan/libraries.h"

typedef struct {
    uint32_t *words; /* for free() */
    size_t count;
    bool is_glsl, is_hlsl; /* neither if it came as SPIR-V */
} ob_spirv;

/* The ending of `path` gives the language and the stage. The file is read unless there is a text.
 */
ob_status ob_spirv_compile(const char *path, const char *text, const char *entry,
                           const json_t *defines, ob_spirv *spirv, ob_error *error);

/* From a file of GLSL, HLSL or SPIR-V. `defines` is an object of numbers. */
ob_status ob_spirv_load(const char *path, const char *entry, const json_t *defines, ob_spirv *spirv,
                        ob_error *error);

typedef struct {
    char name[64];
    int set, number;
    VkDescriptorType type;
    bool is_used;
    size_t least_bytes; /* of a buffer */
    bool is_array;      /* of an image, like the next two */
    SpvImageFormat format;
    uint32_t type_id;
} ob_slot;

typedef struct {
    int slot_count;
    ob_slot slots[2 * OB_MAX_BINDINGS];
    size_t push_bytes;
    unsigned local_size[3];
} ob_interface;

ob_status ob_spirv_reflect(const ob_spirv *spirv, const char *entry, ob_interface *interface,
                           ob_error *error);

/* HLSL cannot say what format a storage image has, and its compiler guesses. This corrects it. */
void ob_spirv_set_format(ob_spirv *spirv, uint32_t type_id, SpvImageFormat format);

/* Destroy `*context` even after a failure. It owns the compiler. */
ob_status ob_spirv_parse(const ob_spirv *spirv, spvc_backend backend, spvc_context *context,
                         spvc_compiler *compiler, ob_error *error);
ob_status ob_spvc_check(spvc_context context, spvc_result result, ob_error *error);
