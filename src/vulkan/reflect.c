/* What a shader asks to have bound, as SPIRV-Cross reads it. */
#include "core/memory.h"
#include "vulkan/spirv.h"

#include <string.h>

enum { HEADER_WORDS = 5, IMAGE_FORMAT_WORD = 8 };

static const struct {
    spvc_resource_type resource;
    VkDescriptorType descriptor;
} kinds[] = {
    {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, VK_DESCRIPTOR_TYPE_SAMPLER},
};

ob_status ob_spvc_check(spvc_context context, spvc_result result, ob_error *error)
{
    if (result == SPVC_SUCCESS)
        return OB_OK;
    return OB_FAIL(error, result == SPVC_ERROR_OUT_OF_MEMORY ? OB_NO_MEMORY : OB_BAD_INPUT,
                   "SPIRV-Cross cannot read it: %s",
                   context ? spvc.context_get_last_error_string(context) : "no memory");
}

ob_status ob_spirv_parse(const ob_spirv *spirv, spvc_backend backend, spvc_context *context,
                         spvc_compiler *compiler, ob_error *error)
{
    spvc_parsed_ir parsed = NULL;
    OB_TRY(ob_load_spirv_cross(error));
    OB_TRY(ob_spvc_check(NULL, spvc.context_create(context), error));
    OB_TRY(ob_spvc_check(
        *context, spvc.context_parse_spirv(*context, spirv->words, spirv->count, &parsed), error));
    return ob_spvc_check(*context,
                         spvc.context_create_compiler(*context, backend, parsed,
                                                      SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, compiler),
                         error);
}

static size_t list_of(spvc_resources resources, spvc_resource_type type,
                      const spvc_reflected_resource **list)
{
    size_t count = 0;
    spvc.resources_get_resource_list_for_type(resources, type, list, &count);
    return count;
}

static ob_status describe(spvc_compiler compiler, const spvc_reflected_resource *resource,
                          ob_slot *slot, ob_error *error)
{
    spvc_type type = spvc.compiler_get_type_handle(compiler, resource->base_type_id);
    const char *own_name = spvc.compiler_get_name(compiler, resource->id);
    snprintf(slot->name, sizeof slot->name, "%s", *own_name ? own_name : resource->name);
    slot->set =
        (int)spvc.compiler_get_decoration(compiler, resource->id, SpvDecorationDescriptorSet);
    slot->number = (int)spvc.compiler_get_decoration(compiler, resource->id, SpvDecorationBinding);
    if (!slot->is_used || slot->type == VK_DESCRIPTOR_TYPE_SAMPLER)
        return OB_OK;
    if (spvc.type_get_num_array_dimensions(
            spvc.compiler_get_type_handle(compiler, resource->type_id)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "binding %d (%s) is an array of resources; use a texture's layers instead",
                       slot->number, slot->name);
    if (slot->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
        slot->type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
        spvc.compiler_get_declared_struct_size(compiler, type, &slot->least_bytes);
        return OB_OK;
    }
    slot->is_array = spvc.type_get_image_arrayed(type);
    slot->format = spvc.type_get_image_storage_format(type);
    slot->type_id = resource->base_type_id;
    if (spvc.type_get_image_dimension(type) == SpvDim2D)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "binding %d (%s) must be a 2D image or an array of layers",
                   slot->number, slot->name);
}

/* HLSL may give a texture and its sampler one number. */
static ob_status add_slot(ob_interface *interface, const ob_slot *slot, ob_error *error)
{
    for (ob_slot *other = interface->slots; other < interface->slots + interface->slot_count;
         other++) {
        if (other->set != slot->set || other->number != slot->number)
            continue;
        if (!slot->is_used)
            return OB_OK;
        if (other->type != VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
            slot->type != VK_DESCRIPTOR_TYPE_SAMPLER)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "%s and %s both have binding %d. Give each a number of its own, which "
                           "in HLSL is that of its register or of [[vk::binding(N)]]",
                           other->name, slot->name, slot->number);
        other->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        return OB_OK;
    }
    if (interface->slot_count == OB_COUNT(interface->slots))
        return OB_FAIL(error, OB_BAD_INPUT, "the limit is %d bindings", OB_MAX_BINDINGS);
    interface->slots[interface->slot_count++] = *slot;
    return OB_OK;
}

static ob_status add_slots(spvc_compiler compiler, spvc_resources resources, bool are_used,
                           ob_interface *interface, ob_error *error)
{
    for (int kind = 0; kind < OB_COUNT(kinds); kind++) {
        const spvc_reflected_resource *list = NULL;
        const size_t count = list_of(resources, kinds[kind].resource, &list);
        for (size_t i = 0; i < count; i++) {
            ob_slot slot = {.type = kinds[kind].descriptor, .is_used = are_used};
            OB_TRY(describe(compiler, &list[i], &slot, error));
            OB_TRY(add_slot(interface, &slot, error));
        }
    }
    return OB_OK;
}

static ob_status choose_entry(spvc_compiler compiler, const char *entry, ob_error *error)
{
    const spvc_entry_point *entries = NULL;
    size_t count = 0;
    spvc.compiler_get_entry_points(compiler, &entries, &count);
    for (size_t i = 0; i < count; i++)
        if (entries[i].execution_model == SpvExecutionModelGLCompute &&
            strcmp(entries[i].name, entry) == 0 &&
            spvc.compiler_set_entry_point(compiler, entry, SpvExecutionModelGLCompute) ==
                SPVC_SUCCESS)
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "it has no compute shader called %s; give its \"entry\"",
                   entry);
}

static ob_status reflect(spvc_context context, spvc_compiler compiler, ob_interface *interface,
                         ob_error *error)
{
    spvc_set active = NULL;
    spvc_resources used = NULL, declared = NULL;
    OB_TRY(ob_spvc_check(context, spvc.compiler_get_active_interface_variables(compiler, &active),
                         error));
    OB_TRY(ob_spvc_check(
        context,
        spvc.compiler_create_shader_resources_for_active_variables(compiler, &used, active),
        error));
    OB_TRY(
        ob_spvc_check(context, spvc.compiler_create_shader_resources(compiler, &declared), error));
    OB_TRY(add_slots(compiler, used, true, interface, error));
    OB_TRY(add_slots(compiler, declared, false, interface, error));

    const spvc_reflected_resource *push = NULL;
    if (list_of(used, SPVC_RESOURCE_TYPE_PUSH_CONSTANT, &push) > 0)
        spvc.compiler_get_declared_struct_size(
            compiler, spvc.compiler_get_type_handle(compiler, push->base_type_id),
            &interface->push_bytes);
    for (unsigned axis = 0; axis < 3; axis++)
        interface->local_size[axis] = spvc.compiler_get_execution_mode_argument_by_index(
            compiler, SpvExecutionModeLocalSize, axis);
    return OB_OK;
}

ob_status ob_spirv_reflect(const ob_spirv *spirv, const char *entry, ob_interface *interface,
                           ob_error *error)
{
    spvc_context context = NULL;
    spvc_compiler compiler = NULL;
    ob_status status = ob_spirv_parse(spirv, SPVC_BACKEND_NONE, &context, &compiler, error);
    if (status == OB_OK)
        status = choose_entry(compiler, entry, error);
    if (status == OB_OK)
        status = reflect(context, compiler, interface, error);
    if (context)
        spvc.context_destroy(context);
    return status;
}

void ob_spirv_set_format(ob_spirv *spirv, uint32_t type_id, SpvImageFormat format)
{
    for (uint32_t *op = spirv->words + HEADER_WORDS; op < spirv->words + spirv->count;
         op += *op >> SpvWordCountShift)
        if ((*op & SpvOpCodeMask) == SpvOpTypeImage && op[1] == type_id)
            op[IMAGE_FORMAT_WORD] = format;
}
