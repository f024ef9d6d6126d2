/* Builds a pipeline's shaders, once all that the passes bind has been found to suit them. A driver
 * checks none of this, and would compute nonsense or crash. */
#include "pipeline/reading.h"
#include "vulkan/internal.h"

#include <stdlib.h>

static const SpvImageFormat image_formats[OB_TEXEL_FORMAT_COUNT] = {
    [OB_R32F] = SpvImageFormatR32f,       [OB_RG32F] = SpvImageFormatRg32f,
    [OB_RGBA32F] = SpvImageFormatRgba32f, [OB_R16F] = SpvImageFormatR16f,
    [OB_RG16F] = SpvImageFormatRg16f,     [OB_RGBA16F] = SpvImageFormatRgba16f,
};

/* One shader, while its passes are checked. */
typedef struct {
    const ob_runner *runner;
    ob_spirv spirv;
    ob_interface *interface;
    bool has_format[2 * OB_MAX_BINDINGS]; /* an HLSL image takes it from the first texture bound */
} shader_check;

const ob_binding *ob_pass_binding(const ob_pass *pass, const ob_slot *slot)
{
    for (int i = 0; i < pass->binding_count; i++)
        if (pass->bindings[i].set == slot->set && pass->bindings[i].number == slot->number)
            return &pass->bindings[i];
    return NULL;
}

static ob_status check_buffer(const VkPhysicalDeviceLimits *limits, const ob_slot *slot,
                              const ob_resource *resource, int layer, ob_error *error)
{
    const bool is_uniform = slot->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    const size_t bytes =
        resource->layer_bytes * (layer == OB_ALL_LAYERS ? (size_t)resource->layers : 1);
    const size_t alignment = is_uniform ? limits->minUniformBufferOffsetAlignment
                                        : limits->minStorageBufferOffsetAlignment;
    if (bytes < slot->least_bytes)
        return OB_FAIL(error, OB_BAD_INPUT, "the shader's block has %zu bytes, and %s has only %zu",
                       slot->least_bytes, resource->name, bytes);
    if (is_uniform && bytes > limits->maxUniformBufferRange)
        return OB_FAIL(error, OB_BAD_INPUT, "%s has %zu bytes, and a uniform block may have %u",
                       resource->name, bytes, limits->maxUniformBufferRange);
    if (layer > 0 && resource->layer_bytes % alignment)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "to bind the layers of %s one by one, make each a multiple of 256 bytes",
                       resource->name);
    return OB_OK;
}

static ob_status check_texture(shader_check *check, ob_slot *slot, const ob_resource *resource,
                               int layer, ob_error *error)
{
    if (!slot->is_array && layer == OB_ALL_LAYERS && resource->layers > 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the shader takes one layer and %s has %d: bind one, as in \"%s[cascade]\"",
                       resource->name, resource->layers, resource->name);
    if (slot->type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        return OB_OK;
    const SpvImageFormat format = image_formats[resource->format - ob_texel_formats];
    ob_slot *slots = check->interface->slots;
    if (check->spirv.is_hlsl && !check->has_format[slot - slots]) {
        ob_spirv_set_format(&check->spirv, slot->type_id, format);
        for (int i = 0; i < check->interface->slot_count; i++) {
            if (slots[i].type_id != slot->type_id)
                continue;
            slots[i].format = format;
            check->has_format[i] = true;
        }
    }
    if (slot->format == format || slot->format == SpvImageFormatUnknown)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s is %s, and the shader's image has another format%s",
                   resource->name, resource->format->name,
                   check->spirv.is_hlsl ? "; in HLSL state it, as in [[spv::format_rgba16f]]" : "");
}

static ob_status check_slot(shader_check *check, const ob_pass *pass, ob_slot *slot,
                            ob_error *error)
{
    const ob_binding *binding = ob_pass_binding(pass, slot);
    if (!binding)
        return OB_FAIL(error, OB_BAD_INPUT, "the shader uses it, and the pass binds nothing there");
    const ob_resource *resource =
        binding->resource < 0 ? NULL : &check->runner->pipeline->resources[binding->resource];
    const bool is_buffer = slot->type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
                           slot->type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    if (slot->type == VK_DESCRIPTOR_TYPE_SAMPLER)
        return resource ? OB_FAIL(error, OB_BAD_INPUT, "it is a sampler: bind linear or nearest")
                        : OB_OK;
    if (!resource || resource->is_texture == is_buffer)
        return OB_FAIL(error, OB_BAD_INPUT, "the shader needs a %s, and %s is none",
                       is_buffer ? "buffer" : "texture", resource ? resource->name : "a sampler");
    return is_buffer
               ? check_buffer(&check->runner->vulkan->limits, slot, resource, binding->layer, error)
               : check_texture(check, slot, resource, binding->layer, error);
}

static ob_status check_pass(shader_check *check, const ob_pass *pass, ob_error *error)
{
    ob_interface *interface = check->interface;
    bool is_declared[OB_MAX_BINDINGS] = {0};
    for (ob_slot *slot = interface->slots; slot < interface->slots + interface->slot_count;
         slot++) {
        char set[16] = "";
        if (slot->set > 0)
            snprintf(set, sizeof set, "%d.", slot->set);
        if (slot->is_used)
            OB_TRY_AT(check_slot(check, pass, slot, error), error, "binding %s%d (%s): ", set,
                      slot->number, slot->name);
        const ob_binding *binding = ob_pass_binding(pass, slot);
        if (binding)
            is_declared[binding - pass->bindings] = true;
    }
    /* An optimiser drops what is not used, so this can be told only of GLSL. */
    for (int i = 0; i < pass->binding_count && check->spirv.is_glsl; i++)
        if (!is_declared[i])
            return OB_FAIL(error, OB_BAD_INPUT, "the shader has no binding %d in set %d",
                           pass->bindings[i].number, pass->bindings[i].set);
    if (json_array_size(pass->push) * sizeof(uint32_t) < interface->push_bytes)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the shader has %zu bytes of push constants, and \"push\" gives %zu",
                       interface->push_bytes, json_array_size(pass->push) * sizeof(uint32_t));
    for (int axis = 0; axis < 3; axis++)
        if (pass->groups[axis] > check->runner->vulkan->limits.maxComputeWorkGroupCount[axis])
            return OB_FAIL(error, OB_BAD_INPUT, "groups[%d] is %u, and the device allows %u", axis,
                           pass->groups[axis],
                           check->runner->vulkan->limits.maxComputeWorkGroupCount[axis]);
    return OB_OK;
}

static ob_status check_group_size(const VkPhysicalDeviceLimits *limits, const unsigned size[3],
                                  ob_error *error)
{
    bool fits = (double)size[0] * size[1] * size[2] <= limits->maxComputeWorkGroupInvocations;
    for (int axis = 0; axis < 3; axis++)
        fits = fits && size[axis] <= limits->maxComputeWorkGroupSize[axis];
    if (fits)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "its workgroup is %u x %u x %u, and the device allows %u invocations", size[0],
                   size[1], size[2], limits->maxComputeWorkGroupInvocations);
}

static ob_status create_layouts(VkDevice device, ob_vk_program *program, ob_error *error)
{
    const ob_interface *interface = &program->interface;
    for (int i = 0; i < interface->slot_count; i++)
        if (interface->slots[i].is_used && (unsigned)interface->slots[i].set >= program->set_count)
            program->set_count = (unsigned)interface->slots[i].set + 1;
    for (unsigned set = 0; set < program->set_count; set++) {
        VkDescriptorSetLayoutBinding bindings[OB_MAX_BINDINGS];
        VkDescriptorSetLayoutCreateInfo layout = {
            VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
        for (const ob_slot *slot = interface->slots;
             slot < interface->slots + interface->slot_count; slot++)
            if (slot->is_used && (unsigned)slot->set == set)
                bindings[layout.bindingCount++] = (VkDescriptorSetLayoutBinding){
                    (uint32_t)slot->number, slot->type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        OB_VK_TRY(vk.CreateDescriptorSetLayout(device, &layout, NULL, &program->set_layouts[set]),
                  "building it", error);
    }
    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                      (uint32_t)interface->push_bytes};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = program->set_count,
        .pSetLayouts = program->set_layouts, .pushConstantRangeCount = push.size > 0,
        .pPushConstantRanges = &push};
    return ob_vk_check(vk.CreatePipelineLayout(device, &layout, NULL, &program->layout),
                       "building it", error);
}

static ob_status build(VkDevice device, const ob_spirv *spirv, const char *entry,
                       ob_vk_program *program, ob_error *error)
{
    OB_TRY(create_layouts(device, program, error));
    const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = spirv->count * sizeof(uint32_t),
                                           .pCode = spirv->words};
    VkComputePipelineCreateInfo pipeline = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = entry},
        .layout = program->layout};
    OB_VK_TRY(vk.CreateShaderModule(device, &code, NULL, &pipeline.stage.module), "building it",
              error);
    const VkResult result =
        vk.CreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL, &program->pipeline);
    vk.DestroyShaderModule(device, pipeline.stage.module, NULL);
    return ob_vk_check(result, "building it", error);
}

static ob_status create_program(ob_runner *runner, int index, shader_check *check, ob_error *error)
{
    const ob_pipeline *pipeline = runner->pipeline;
    const ob_shader *shader = &pipeline->shaders[index];
    const ob_path path = ob_path_beside(pipeline->path, shader->file);
    OB_TRY(ob_spirv_load(path.text, shader->entry, pipeline->defines, &check->spirv, error));
    OB_TRY(ob_spirv_reflect(&check->spirv, shader->entry, check->interface, error));
    OB_TRY(check_group_size(&runner->vulkan->limits, check->interface->local_size, error));
    bool is_used = false;
    for (int list = 0; list < OB_PASS_LIST_COUNT; list++) {
        for (int i = 0; i < pipeline->pass_counts[list]; i++) {
            const ob_pass *pass = &pipeline->passes[list][i];
            if (pass->shader != index)
                continue;
            is_used = true;
            OB_TRY_AT(check_pass(check, pass, error), error, "%s: ", pass->place);
        }
    }
    if (!is_used)
        return OB_OK;
    return build(runner->vulkan->device, &check->spirv, shader->entry, &runner->programs[index],
                 error);
}

ob_status ob_runner_create_programs(ob_runner *runner, ob_error *error)
{
    for (int i = 0; i < runner->pipeline->shader_count; i++) {
        shader_check check = {runner, .interface = &runner->programs[i].interface};
        const ob_status status = create_program(runner, i, &check, error);
        free(check.spirv.words);
        OB_TRY_AT(status, error, "%s: ", runner->pipeline->shaders[i].file);
    }
    return OB_OK;
}

void ob_vk_program_destroy(ob_vulkan *vulkan, ob_vk_program *program)
{
    vk.DestroyPipeline(vulkan->device, program->pipeline, NULL);
    vk.DestroyPipelineLayout(vulkan->device, program->layout, NULL);
    for (int set = 0; set < OB_MAX_SETS; set++)
        vk.DestroyDescriptorSetLayout(vulkan->device, program->set_layouts[set], NULL);
}
