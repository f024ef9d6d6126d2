/* Vulkan's loader and SPIRV-Cross, each loaded on request and kept until the process ends.
 */
#pragma once

#include "core/error.h"

#include <spirv_cross_c.h>
#include <vulkan/vulkan_core.h>

// clang-format off
#define VULKAN_CALLS(X) \
    X(CreateInstance) X(DestroyInstance) X(EnumeratePhysicalDevices) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPhysicalDeviceFormatProperties) X(CreateDevice) X(DestroyDevice) X(GetDeviceQueue) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) X(FreeCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) X(QueueSubmit) X(CreateFence) X(DestroyFence) \
    X(WaitForFences) X(ResetFences) X(CreateSampler) X(DestroySampler) X(AllocateMemory) \
    X(FreeMemory) X(MapMemory) X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) \
    X(BindBufferMemory) X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) \
    X(BindImageMemory) X(CreateImageView) X(DestroyImageView) X(CreateShaderModule) \
    X(DestroyShaderModule) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateComputePipelines) X(DestroyPipeline) \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) X(AllocateDescriptorSets) \
    X(UpdateDescriptorSets) X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) X(CmdDispatch) \
    X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) \
    X(CmdFillBuffer) X(CmdClearColorImage) X(CmdUpdateBuffer) X(CmdResetQueryPool) \
    X(CmdWriteTimestamp)

#define SPVC_CALLS(X) \
    X(context_create) X(context_destroy) X(context_get_last_error_string) X(context_parse_spirv) \
    X(context_create_compiler) X(compiler_set_entry_point) X(compiler_get_entry_points) \
    X(compiler_create_shader_resources) X(compiler_get_active_interface_variables) \
    X(compiler_create_shader_resources_for_active_variables) \
    X(resources_get_resource_list_for_type) X(compiler_get_decoration) X(compiler_get_name) \
    X(compiler_get_type_handle) X(compiler_get_declared_struct_size) \
    X(compiler_get_execution_mode_argument_by_index) X(type_get_num_array_dimensions) \
    X(type_get_image_dimension) X(type_get_image_arrayed) X(type_get_image_storage_format) \
    X(compiler_type_struct_member_array_stride) \
    X(compiler_set_name) X(compiler_get_member_name) \
    X(compiler_create_compiler_options) X(compiler_options_set_uint) \
    X(compiler_install_compiler_options) X(compiler_compile)
// clang-format on

#define VULKAN_POINTER(name) __typeof__ (&vk##name)(name);
#define SPVC_POINTER(name) __typeof__ (&spvc_##name)(name);

/* Each is usable once its library has been loaded. */
extern struct ob_vulkan_calls {
    VULKAN_CALLS(VULKAN_POINTER)
} vk;

extern struct ob_spvc_calls {
    SPVC_CALLS(SPVC_POINTER)
} spvc;

ob_status ob_load_vulkan(ob_error *error);
ob_status ob_load_spirv_cross(ob_error *error);
