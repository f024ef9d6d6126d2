/* The inside of a Vulkan device and of a runner. */
#pragma once

#include "vulkan/runner.h"
#include "vulkan/spirv.h"

struct ob_vulkan {
    ob_vulkan_info info;
    double timeout;
    bool is_hung;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    unsigned timestamp_bits;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkFence fence;
    VkSampler linear, nearest;
};

/* device.c. `doing` completes "... failed". */
ob_status ob_vk_check(VkResult result, const char *doing, ob_error *error);
#define OB_VK_TRY(call, doing, error) OB_TRY(ob_vk_check((call), (doing), (error)))

/* Commands may be submitted any number of times. Each starts after all that went before it. */
ob_status ob_vk_begin(ob_vulkan *vulkan, VkCommandBuffer *commands, ob_error *error);
ob_status ob_vk_submit(ob_vulkan *vulkan, VkCommandBuffer commands, ob_error *error);
ob_status ob_vk_wait(ob_vulkan *vulkan, ob_error *error);

/* Ends the commands, runs them, waits and frees them. */
ob_status ob_vk_run_once(ob_vulkan *vulkan, VkCommandBuffer *commands, ob_error *error);

/* From one pass to the next. */
void ob_vk_compute_barrier(VkCommandBuffer commands);

/* storage.c */
typedef struct {
    VkDeviceMemory memory;
    VkBuffer buffer;
    void *mapped; /* of a buffer for the host */
    VkImage image;
    VkImageView *views; /* all layers; then each layer as an array of one, and as a plain image */
} ob_storage;

ob_status ob_storage_create_buffer(ob_vulkan *vulkan, size_t bytes, bool is_for_host,
                                   ob_storage *storage, ob_error *error);
void ob_storage_destroy(ob_vulkan *vulkan, ob_storage *storage);
ob_status ob_runner_create_storage(ob_runner *runner, ob_error *error);
VkImageView ob_storage_view(const ob_storage *storage, int layer, bool is_array);

/* programs.c */
typedef struct {
    ob_interface interface;
    unsigned set_count;
    VkDescriptorSetLayout set_layouts[OB_MAX_SETS];
    VkPipelineLayout layout;
    VkPipeline pipeline;
} ob_vk_program;

ob_status ob_runner_create_programs(ob_runner *runner, ob_error *error);
void ob_vk_program_destroy(ob_vulkan *vulkan, ob_vk_program *program);

/* What the pass binds there, or NULL. */
const ob_binding *ob_pass_binding(const ob_pass *pass, const ob_slot *slot);

/* recording.c */
typedef struct {
    VkCommandBuffer commands;
    VkDescriptorPool descriptors;
    ob_storage values; /* every block of parameters, for every pass of every frame */
    VkQueryPool timestamps;
} ob_recording;

/* Records `frames` runs of the list, 1/60 s apart. With timestamps, one goes before the first pass
 * and one after each. Destroy the recording even after a failure. */
ob_status ob_recording_create(ob_runner *runner, ob_pass_list list, ob_moment first, int frames,
                              bool has_timestamps, ob_recording *recording, ob_error *error);
void ob_recording_destroy(ob_vulkan *vulkan, ob_recording *recording);

enum { OB_RUN_LENGTHS = 7 };

struct ob_runner {
    ob_vulkan *vulkan;
    const ob_pipeline *pipeline;
    ob_vk_program programs[OB_MAX_SHADERS];
    ob_storage storage[OB_MAX_RESOURCES], staging;
    ob_recording runs[OB_RUN_LENGTHS]; /* of 1, 2, 4 and more frames */
    int run_count, waiting_frames;
};
