/* Passes as a command buffer that needs nothing more from the host. */
#include "core/memory.h"
#include "pipeline/reading.h"
#include "vulkan/internal.h"

/* The second is the most that any device aligns a buffer's offset to. */
enum { TICKS_A_FRAME = 17476 /* 60 Hz */, ALIGNMENT = 256 };

typedef struct {
    const ob_runner *runner;
    ob_recording *recording;
    VkCommandBuffer uploads; /* of the parameters, which run once */
    VkDeviceSize used_bytes;
    ob_moment moment;
} recorder;

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static ob_status make_room(recorder *r, ob_pass_list list, uint32_t frames, ob_error *error)
{
    const ob_pipeline *pipeline = r->runner->pipeline;
    uint32_t bindings = 1;
    size_t value_bytes = ALIGNMENT;
    for (const ob_pass *pass = pipeline->passes[list];
         pass < pipeline->passes[list] + pipeline->pass_counts[list]; pass++) {
        bindings += frames * (uint32_t)pass->binding_count;
        for (int i = 0; i < pass->binding_count; i++) {
            const int bound = pass->bindings[i].resource;
            if (bound >= 0 && pipeline->resources[bound].values)
                value_bytes += frames * aligned(pipeline->resources[bound].layer_bytes);
        }
    }
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, bindings},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bindings},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, bindings},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, bindings},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, bindings},
                                          {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, bindings}};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1 + frames * (uint32_t)pipeline->pass_counts[list] * OB_MAX_SETS,
        .poolSizeCount = OB_COUNT(sizes), .pPoolSizes = sizes};
    ob_vulkan *vulkan = r->runner->vulkan;
    OB_VK_TRY(vk.CreateDescriptorPool(vulkan->device, &pool, NULL, &r->recording->descriptors),
              "recording", error);
    return ob_storage_create_buffer(vulkan, value_bytes, false, &r->recording->values, error);
}

static ob_status bind(recorder *r, const ob_pass *pass, const ob_slot *slot, VkDescriptorSet set,
                      ob_error *error)
{
    const ob_vulkan *vulkan = r->runner->vulkan;
    const ob_binding *binding = ob_pass_binding(pass, slot);
    const ob_resource *resource =
        binding->resource < 0 ? NULL : &r->runner->pipeline->resources[binding->resource];
    VkDescriptorBufferInfo buffer = {0};
    VkDescriptorImageInfo image = {binding->resource == OB_NEAREST_SAMPLER ? vulkan->nearest
                                                                           : vulkan->linear,
                                   .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (resource && resource->values) {
        uint32_t words[OB_MAX_VALUES];
        OB_TRY(ob_pass_values(pass, resource->values, r->moment, words, error));
        buffer = (VkDescriptorBufferInfo){r->recording->values.buffer, r->used_bytes,
                                          resource->layer_bytes};
        vk.CmdUpdateBuffer(r->uploads, buffer.buffer, buffer.offset, buffer.range, words);
        r->used_bytes += aligned(resource->layer_bytes);
    } else if (resource && resource->is_texture) {
        image.imageView =
            ob_storage_view(&r->runner->storage[binding->resource], binding->layer, slot->is_array);
    } else if (resource) {
        const bool is_whole = binding->layer == OB_ALL_LAYERS;
        buffer = (VkDescriptorBufferInfo){r->runner->storage[binding->resource].buffer,
                                          is_whole ? 0 : binding->layer * resource->layer_bytes,
                                          is_whole ? VK_WHOLE_SIZE : resource->layer_bytes};
    }
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = (uint32_t)slot->number,
                                        .descriptorCount = 1,
                                        .descriptorType = slot->type,
                                        .pImageInfo = &image,
                                        .pBufferInfo = &buffer};
    vk.UpdateDescriptorSets(vulkan->device, 1, &write, 0, NULL);
    return OB_OK;
}

static ob_status record_pass(recorder *r, const ob_pass *pass, ob_error *error)
{
    const ob_vk_program *program = &r->runner->programs[pass->shader];
    const ob_interface *interface = &program->interface;
    VkCommandBuffer commands = r->recording->commands;
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program->pipeline);
    if (program->set_count > 0) {
        VkDescriptorSet sets[OB_MAX_SETS];
        const VkDescriptorSetAllocateInfo wanted = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                    NULL, r->recording->descriptors,
                                                    program->set_count, program->set_layouts};
        OB_VK_TRY(vk.AllocateDescriptorSets(r->runner->vulkan->device, &wanted, sets), "recording",
                  error);
        for (const ob_slot *slot = interface->slots;
             slot < interface->slots + interface->slot_count; slot++)
            if (slot->is_used)
                OB_TRY(bind(r, pass, slot, sets[slot->set], error));
        vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program->layout, 0,
                                 program->set_count, sets, 0, NULL);
    }
    if (interface->push_bytes > 0) {
        uint32_t words[OB_MAX_VALUES];
        OB_TRY(ob_pass_values(pass, pass->push, r->moment, words, error));
        vk.CmdPushConstants(commands, program->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                            (uint32_t)interface->push_bytes, words);
    }
    vk.CmdDispatch(commands, pass->groups[0], pass->groups[1], pass->groups[2]);
    return OB_OK;
}

static void stamp(const ob_recording *recording, int index)
{
    if (recording->timestamps)
        vk.CmdWriteTimestamp(recording->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                             recording->timestamps, (uint32_t)index);
}

ob_status ob_recording_create(ob_runner *runner, ob_pass_list list, ob_moment first, int frames,
                              bool has_timestamps, ob_recording *recording, ob_error *error)
{
    const ob_pipeline *pipeline = runner->pipeline;
    const int count = pipeline->pass_counts[list];
    recorder r = {runner, recording, .moment = first};
    OB_TRY(make_room(&r, list, (uint32_t)frames, error));
    OB_TRY(ob_vk_begin(runner->vulkan, &r.uploads, error));
    OB_TRY(ob_vk_begin(runner->vulkan, &recording->commands, error));
    if (has_timestamps) {
        const VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                               .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                               .queryCount = (uint32_t)(frames * count + 1)};
        OB_VK_TRY(
            vk.CreateQueryPool(runner->vulkan->device, &queries, NULL, &recording->timestamps),
            "recording", error);
        vk.CmdResetQueryPool(recording->commands, recording->timestamps, 0, queries.queryCount);
    }
    stamp(recording, 0);
    for (int i = 0; i < frames * count; i++) {
        const ob_pass *pass = &pipeline->passes[list][i % count];
        r.moment.ticks = first.ticks + (int64_t)(i / count) * TICKS_A_FRAME;
        if (i > 0)
            ob_vk_compute_barrier(recording->commands);
        OB_TRY_AT(record_pass(&r, pass, error), error, "%s: ", pass->place);
        stamp(recording, i + 1);
    }
    OB_VK_TRY(vk.EndCommandBuffer(recording->commands), "recording", error);
    return ob_vk_run_once(runner->vulkan, &r.uploads, error);
}

void ob_recording_destroy(ob_vulkan *vulkan, ob_recording *recording)
{
    if (vulkan->is_hung)
        return;
    if (recording->commands)
        vk.FreeCommandBuffers(vulkan->device, vulkan->pool, 1, &recording->commands);
    vk.DestroyDescriptorPool(vulkan->device, recording->descriptors, NULL);
    vk.DestroyQueryPool(vulkan->device, recording->timestamps, NULL);
    ob_storage_destroy(vulkan, &recording->values);
    *recording = (ob_recording){0};
}
