/* A pipeline's buffers and textures on the device. Textures stay in the general layout. */
#include "core/memory.h"
#include "io/binary_file.h"
#include "vulkan/internal.h"

#include <stdlib.h>
#include <string.h>

/* NaN in both single and half precision. */
#define POISON 0x7fff7fffU

static const VkFormat formats[OB_TEXEL_FORMAT_COUNT] = {
    [OB_R32F] = VK_FORMAT_R32_SFLOAT,
    [OB_RG32F] = VK_FORMAT_R32G32_SFLOAT,
    [OB_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [OB_R16F] = VK_FORMAT_R16_SFLOAT,
    [OB_RG16F] = VK_FORMAT_R16G16_SFLOAT,
    [OB_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
};

/* The first type of memory that is allowed and has these properties, or -1. */
static int memory_type(const ob_vulkan *vulkan, uint32_t allowed, VkMemoryPropertyFlags wanted)
{
    for (uint32_t i = 0; i < vulkan->memory.memoryTypeCount; i++)
        if (allowed >> i & 1 && (vulkan->memory.memoryTypes[i].propertyFlags & wanted) == wanted)
            return (int)i;
    return -1;
}

static ob_status allocate(ob_vulkan *vulkan, const VkMemoryRequirements *needs, bool is_for_host,
                          ob_storage *storage, ob_error *error)
{
    const VkMemoryPropertyFlags shared =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    int type = memory_type(vulkan, needs->memoryTypeBits,
                           is_for_host ? shared | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                       : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (type < 0)
        type = memory_type(vulkan, needs->memoryTypeBits, is_for_host ? shared : 0);
    const VkMemoryAllocateInfo wanted = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size,
                                         (uint32_t)type};
    return ob_vk_check(vk.AllocateMemory(vulkan->device, &wanted, NULL, &storage->memory),
                       "making the pipeline's resources", error);
}

ob_status ob_storage_create_buffer(ob_vulkan *vulkan, size_t bytes, bool is_for_host,
                                   ob_storage *storage, ob_error *error)
{
    const VkBufferCreateInfo buffer = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    OB_VK_TRY(vk.CreateBuffer(vulkan->device, &buffer, NULL, &storage->buffer), "making a buffer",
              error);
    VkMemoryRequirements needs;
    vk.GetBufferMemoryRequirements(vulkan->device, storage->buffer, &needs);
    OB_TRY(allocate(vulkan, &needs, is_for_host, storage, error));
    OB_VK_TRY(vk.BindBufferMemory(vulkan->device, storage->buffer, storage->memory, 0),
              "making a buffer", error);
    if (is_for_host)
        OB_VK_TRY(
            vk.MapMemory(vulkan->device, storage->memory, 0, VK_WHOLE_SIZE, 0, &storage->mapped),
            "mapping a buffer", error);
    return OB_OK;
}

static VkImageSubresourceRange all_layers(void)
{
    return (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS};
}

static ob_status create_texture(ob_vulkan *vulkan, const ob_resource *resource, ob_storage *storage,
                                ob_error *error)
{
    const VkFormat format = formats[resource->format - ob_texel_formats];
    VkFormatProperties support;
    vk.GetPhysicalDeviceFormatProperties(vulkan->physical, format, &support);
    if (!(support.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
        return OB_FAIL(error, OB_DEVICE_FAILED, "%s cannot write textures of the format %s",
                       vulkan->info.name, resource->format->name);
    const VkImageCreateInfo image = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {(uint32_t)resource->width, (uint32_t)resource->height, 1},
        .mipLevels = 1,
        .arrayLayers = (uint32_t)resource->layers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    OB_VK_TRY(vk.CreateImage(vulkan->device, &image, NULL, &storage->image), "making a texture",
              error);
    VkMemoryRequirements needs;
    vk.GetImageMemoryRequirements(vulkan->device, storage->image, &needs);
    OB_TRY(allocate(vulkan, &needs, false, storage, error));
    OB_VK_TRY(vk.BindImageMemory(vulkan->device, storage->image, storage->memory, 0),
              "making a texture", error);

    const int count = 1 + 2 * resource->layers;
    storage->views = ob_calloc((size_t)count + 1, sizeof(VkImageView), error);
    OB_TRY(OB_NO_MEMORY_UNLESS(storage->views));
    for (int i = 0; i < count; i++) {
        VkImageViewCreateInfo view = {
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = storage->image,
            .viewType = i == 0 || i % 2 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
            .format = format, .subresourceRange = all_layers()};
        if (i > 0) {
            view.subresourceRange.baseArrayLayer = (uint32_t)(i - 1) / 2;
            view.subresourceRange.layerCount = 1;
        }
        OB_VK_TRY(vk.CreateImageView(vulkan->device, &view, NULL, &storage->views[i]),
                  "making a texture", error);
    }
    return OB_OK;
}

VkImageView ob_storage_view(const ob_storage *storage, int layer, bool is_array)
{
    if (layer == OB_ALL_LAYERS)
        return storage->views[is_array ? 0 : 2];
    return storage->views[2 * layer + (is_array ? 1 : 2)];
}

void ob_storage_destroy(ob_vulkan *vulkan, ob_storage *storage)
{
    for (VkImageView *view = storage->views; view && *view; view++)
        vk.DestroyImageView(vulkan->device, *view, NULL);
    free(storage->views);
    vk.DestroyImage(vulkan->device, storage->image, NULL);
    vk.DestroyBuffer(vulkan->device, storage->buffer, NULL);
    vk.FreeMemory(vulkan->device, storage->memory, NULL);
    *storage = (ob_storage){0};
}

static ob_status clear(ob_vulkan *vulkan, const ob_resource *resource, const ob_storage *storage,
                       ob_error *error)
{
    VkCommandBuffer commands = NULL;
    const uint32_t word = resource->holds_fields ? POISON : 0;
    OB_TRY(ob_vk_begin(vulkan, &commands, error));
    if (resource->is_texture) {
        const VkImageMemoryBarrier to_general = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                                 .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                                 .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                 .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                 .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                                 .image = storage->image,
                                                 .subresourceRange = all_layers()};
        vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                              VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &to_general);
        const VkClearColorValue colour = {.uint32 = {word, word, word, word}};
        vk.CmdClearColorImage(commands, storage->image, VK_IMAGE_LAYOUT_GENERAL, &colour, 1,
                              &to_general.subresourceRange);
    } else {
        vk.CmdFillBuffer(commands, storage->buffer, 0, VK_WHOLE_SIZE, word);
    }
    return ob_vk_run_once(vulkan, &commands, error);
}

static ob_status copy_layer(ob_runner *runner, const ob_resource *resource, int layer,
                            bool to_device, ob_error *error)
{
    const ob_storage *own = &runner->storage[resource - runner->pipeline->resources];
    VkBuffer staging = runner->staging.buffer;
    const VkDeviceSize bytes = resource->layer_bytes, start = (VkDeviceSize)layer * bytes;
    const VkBufferImageCopy texels = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, (uint32_t)layer, 1},
        .imageExtent = {(uint32_t)resource->width, (uint32_t)resource->height, 1}};
    VkCommandBuffer commands = NULL;
    OB_TRY(ob_vk_begin(runner->vulkan, &commands, error));
    if (resource->is_texture && to_device)
        vk.CmdCopyBufferToImage(commands, staging, own->image, VK_IMAGE_LAYOUT_GENERAL, 1, &texels);
    else if (resource->is_texture)
        vk.CmdCopyImageToBuffer(commands, own->image, VK_IMAGE_LAYOUT_GENERAL, staging, 1, &texels);
    else if (to_device)
        vk.CmdCopyBuffer(commands, staging, own->buffer, 1, &(VkBufferCopy){0, start, bytes});
    else
        vk.CmdCopyBuffer(commands, own->buffer, staging, 1, &(VkBufferCopy){start, 0, bytes});
    return ob_vk_run_once(runner->vulkan, &commands, error);
}

ob_status ob_runner_write(ob_runner *runner, const ob_resource *resource, int layer,
                          const void *bytes, ob_error *error)
{
    memcpy(runner->staging.mapped, bytes, resource->layer_bytes);
    return copy_layer(runner, resource, layer, true, error);
}

ob_status ob_runner_read(ob_runner *runner, const ob_resource *resource, int layer,
                         const void **bytes, ob_error *error)
{
    *bytes = runner->staging.mapped;
    return copy_layer(runner, resource, layer, false, error);
}

static ob_status load_file(ob_runner *runner, const ob_resource *resource, ob_error *error)
{
    const ob_path path = ob_path_beside(runner->pipeline->path, resource->file);
    const size_t needed = resource->layer_bytes * (size_t)resource->layers;
    void *contents = NULL;
    size_t bytes = 0;
    ob_status status = ob_binary_file_read(path.text, &contents, &bytes, error);
    if (status == OB_OK && bytes != needed)
        status = OB_FAIL(error, OB_BAD_INPUT, "%s has %zu bytes, and must have %zu", resource->file,
                         bytes, needed);
    for (int layer = 0; layer < resource->layers && status == OB_OK; layer++)
        status = ob_runner_write(runner, resource, layer,
                                 (const char *)contents + layer * resource->layer_bytes, error);
    free(contents);
    if (status != OB_OK)
        ob_error_prefix(error, "the file of %s: ", resource->name);
    return status;
}

static ob_status require_room(const ob_runner *runner, size_t *largest_layer, ob_error *error)
{
    const ob_vulkan *vulkan = runner->vulkan;
    const VkPhysicalDeviceLimits *limits = &vulkan->limits;
    size_t total = 0;
    for (int i = 0; i < runner->pipeline->resource_count; i++) {
        const ob_resource *resource = &runner->pipeline->resources[i];
        const size_t bytes = resource->layer_bytes * (size_t)resource->layers;
        if (resource->is_texture ? (uint32_t)resource->width > limits->maxImageDimension2D ||
                                       (uint32_t)resource->height > limits->maxImageDimension2D ||
                                       (uint32_t)resource->layers > limits->maxImageArrayLayers
                                 : bytes > limits->maxStorageBufferRange)
            return OB_FAIL(error, OB_TOO_LARGE,
                           "%s, of %.0f MiB, is larger than %s allows: lower --n or --cascades",
                           resource->name, (double)bytes / OB_MIB, vulkan->info.name);
        total += bytes;
        *largest_layer =
            resource->layer_bytes > *largest_layer ? resource->layer_bytes : *largest_layer;
    }
    if (!vulkan->info.is_gpu)
        return ob_host_require(total + 2 * *largest_layer, error);
    const int type = memory_type(vulkan, UINT32_MAX, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const size_t room = vulkan->memory.memoryHeaps[vulkan->memory.memoryTypes[type].heapIndex].size;
    if (total > room)
        return OB_FAIL(error, OB_TOO_LARGE,
                       "it needs %.0f MiB and %s has %.0f: lower --n or --cascades",
                       (double)total / OB_MIB, vulkan->info.name, (double)room / OB_MIB);
    return ob_host_require(2 * *largest_layer, error);
}

ob_status ob_runner_create_storage(ob_runner *runner, ob_error *error)
{
    ob_vulkan *vulkan = runner->vulkan;
    size_t largest_layer = 0;
    OB_TRY(require_room(runner, &largest_layer, error));
    OB_TRY(ob_storage_create_buffer(vulkan, largest_layer, true, &runner->staging, error));
    for (int i = 0; i < runner->pipeline->resource_count; i++) {
        const ob_resource *resource = &runner->pipeline->resources[i];
        ob_storage *storage = &runner->storage[i];
        if (resource->values)
            continue;
        OB_TRY(resource->is_texture ? create_texture(vulkan, resource, storage, error)
                                    : ob_storage_create_buffer(
                                          vulkan, resource->layer_bytes * (size_t)resource->layers,
                                          false, storage, error));
        OB_TRY(clear(vulkan, resource, storage, error));
        if (resource->file)
            OB_TRY(load_file(runner, resource, error));
    }
    return OB_OK;
}
