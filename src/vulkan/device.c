/* Choosing and opening a Vulkan device, and giving it work. */
#include "core/memory.h"
#include "vulkan/internal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 64, MOST_QUEUE_FAMILIES = 16 };

#define NO_DRIVER_REMEDY "install the GPU's Vulkan driver, or lavapipe (mesa-vulkan-drivers)"

ob_status ob_vk_check(VkResult result, const char *doing, ob_error *error)
{
    if (result == VK_SUCCESS)
        return OB_OK;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return OB_FAIL(error, OB_NO_MEMORY, "%s ran out of memory: lower --n or --cascades", doing);
    if (result == VK_ERROR_DEVICE_LOST)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "the Vulkan device was lost while %s; a shader may have gone out of bounds, "
                       "or run for too long",
                       doing);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return OB_FAIL(error, OB_DEVICE_FAILED, "there is no Vulkan device: " NO_DRIVER_REMEDY);
    return OB_FAIL(error, OB_DEVICE_FAILED, "%s failed (VkResult %d)", doing, (int)result);
}

static bool is_gpu(const VkPhysicalDeviceProperties *device)
{
    return device->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/* 0 for a device that will not do, and 2 for the very one. */
static int fitness(const ob_vulkan_params *params, const VkPhysicalDeviceProperties *device,
                   int index)
{
    if (params->choice) {
        char *end = NULL;
        const long number = strtol(params->choice, &end, 10);
        const bool is_index = end != params->choice && !*end && number < MOST_DEVICES;
        return (is_index ? number == index : strcasestr(device->deviceName, params->choice) != NULL)
                   ? 2
                   : 0;
    }
    if (is_gpu(device) != params->is_gpu)
        return 0;
    return params->name && strcasestr(device->deviceName, params->name) ? 2 : 1;
}

static ob_status choose_device(const ob_vulkan_params *params, ob_vulkan *vulkan, ob_error *error)
{
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vk.EnumeratePhysicalDevices(vulkan->instance, &count, devices) < 0 || count == 0)
        return ob_vk_check(VK_ERROR_INCOMPATIBLE_DRIVER, "", error);
    char names[1024] = "";
    int best = 0, candidates = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties device;
        vk.GetPhysicalDeviceProperties(devices[i], &device);
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%u %s", i ? ", " : "", i, device.deviceName);
        const int fit = fitness(params, &device, (int)i);
        candidates += fit > 0;
        if (fit <= best)
            continue;
        best = fit;
        vulkan->physical = devices[i];
        vulkan->limits = device.limits;
        vulkan->info.is_gpu = is_gpu(&device);
        snprintf(vulkan->info.name, sizeof vulkan->info.name, "%s", device.deviceName);
    }
    if (best == 2 || candidates == 1)
        return OB_OK;
    if (params->choice)
        return OB_FAIL(error, OB_DEVICE_FAILED, "--vulkan-device '%s' is none of: %s",
                       params->choice, names);
    return OB_FAIL(error, OB_DEVICE_FAILED,
                   "%s is not among Vulkan's devices (%s): choose one with --vulkan-device, "
                   "or " NO_DRIVER_REMEDY,
                   params->name ? params->name : "the device", names);
}

static ob_status create_device(ob_vulkan *vulkan, uint32_t *family, ob_error *error)
{
    VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES];
    uint32_t count = MOST_QUEUE_FAMILIES;
    vk.GetPhysicalDeviceQueueFamilyProperties(vulkan->physical, &count, families);
    while (*family < count && !(families[*family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        ++*family;
    if (*family == count)
        return OB_FAIL(error, OB_DEVICE_FAILED, "%s runs no compute shaders", vulkan->info.name);
    vulkan->timestamp_bits = families[*family].timestampValidBits;

    /* A user's shaders may use any core feature. Checks of bounds would slow a GPU down, but on a
     * CPU a stray write would land in this process's memory. */
    VkPhysicalDeviceFeatures features;
    vk.GetPhysicalDeviceFeatures(vulkan->physical, &features);
    features.robustBufferAccess = !vulkan->info.is_gpu;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = *family, .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                                       .pEnabledFeatures = &features};
    OB_VK_TRY(vk.CreateDevice(vulkan->physical, &device, NULL, &vulkan->device),
              "opening the Vulkan device", error);
    vk.GetDeviceQueue(vulkan->device, *family, 0, &vulkan->queue);
    vk.GetPhysicalDeviceMemoryProperties(vulkan->physical, &vulkan->memory);

    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &driver};
    vk.GetPhysicalDeviceProperties2(vulkan->physical, &properties);
    snprintf(vulkan->info.driver, sizeof vulkan->info.driver, "%s", driver.driverInfo);
    return OB_OK;
}

ob_status ob_vulkan_open(const ob_vulkan_params *params, ob_vulkan **vulkan, ob_error *error)
{
    OB_TRY(ob_load_vulkan(error));
    OB_TRY(OB_ALLOCATE(*vulkan, 1, error));
    ob_vulkan *opened = *vulkan;
    opened->timeout = params->timeout;
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "ocean-bench",
                                           .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
    OB_VK_TRY(vk.CreateInstance(&instance, NULL, &opened->instance), "starting Vulkan", error);
    OB_TRY(choose_device(params, opened, error));

    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    OB_TRY(create_device(opened, &pool.queueFamilyIndex, error));
    OB_VK_TRY(vk.CreateCommandPool(opened->device, &pool, NULL, &opened->pool),
              "making a command pool", error);
    OB_VK_TRY(vk.CreateFence(opened->device, &fence, NULL, &opened->fence), "making a fence",
              error);
    OB_VK_TRY(vk.CreateSampler(opened->device, &sampler, NULL, &opened->nearest),
              "making a sampler", error);
    sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR;
    return ob_vk_check(vk.CreateSampler(opened->device, &sampler, NULL, &opened->linear),
                       "making a sampler", error);
}

void ob_vulkan_close(ob_vulkan **vulkan)
{
    ob_vulkan *going = *vulkan;
    if (going && going->device && !going->is_hung) {
        vk.DestroySampler(going->device, going->linear, NULL);
        vk.DestroySampler(going->device, going->nearest, NULL);
        vk.DestroyFence(going->device, going->fence, NULL);
        vk.DestroyCommandPool(going->device, going->pool, NULL);
        vk.DestroyDevice(going->device, NULL);
    }
    if (going && going->instance && !going->is_hung)
        vk.DestroyInstance(going->instance, NULL);
    free(going);
    *vulkan = NULL;
}

const ob_vulkan_info *ob_vulkan_describe(const ob_vulkan *vulkan)
{
    return &vulkan->info;
}

void ob_vk_compute_barrier(VkCommandBuffer commands)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_SHADER_WRITE_BIT,
                                     VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                          VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void whole_barrier(VkCommandBuffer commands, VkPipelineStageFlags before)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_MEMORY_WRITE_BIT,
                                     VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, before, 0, 1, &barrier, 0,
                          NULL, 0, NULL);
}

ob_status ob_vk_begin(ob_vulkan *vulkan, VkCommandBuffer *commands, ob_error *error)
{
    const VkCommandBufferAllocateInfo wanted = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = vulkan->pool,
                                                .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    OB_VK_TRY(vk.AllocateCommandBuffers(vulkan->device, &wanted, commands), "recording", error);
    OB_VK_TRY(vk.BeginCommandBuffer(*commands, &begin), "recording", error);
    whole_barrier(*commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    return OB_OK;
}

ob_status ob_vk_submit(ob_vulkan *vulkan, VkCommandBuffer commands, ob_error *error)
{
    const VkSubmitInfo work = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    return ob_vk_check(vk.QueueSubmit(vulkan->queue, 1, &work, VK_NULL_HANDLE), "running", error);
}

ob_status ob_vk_wait(ob_vulkan *vulkan, ob_error *error)
{
    OB_VK_TRY(vk.QueueSubmit(vulkan->queue, 0, NULL, vulkan->fence), "running", error);
    const VkResult result = vk.WaitForFences(vulkan->device, 1, &vulkan->fence, VK_TRUE,
                                             (uint64_t)(vulkan->timeout * 1e9));
    vulkan->is_hung = result == VK_TIMEOUT;
    if (vulkan->is_hung)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s had not finished after %g s: look for a loop that never ends, or raise "
                       "--pipeline-timeout",
                       vulkan->info.name, vulkan->timeout);
    OB_VK_TRY(result, "running", error);
    return ob_vk_check(vk.ResetFences(vulkan->device, 1, &vulkan->fence), "running", error);
}

ob_status ob_vk_run_once(ob_vulkan *vulkan, VkCommandBuffer *commands, ob_error *error)
{
    whole_barrier(*commands, VK_PIPELINE_STAGE_HOST_BIT);
    OB_VK_TRY(vk.EndCommandBuffer(*commands), "recording", error);
    OB_TRY(ob_vk_submit(vulkan, *commands, error));
    OB_TRY(ob_vk_wait(vulkan, error));
    vk.FreeCommandBuffers(vulkan->device, vulkan->pool, 1, commands);
    return OB_OK;
}
