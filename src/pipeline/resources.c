/* A description's buffers and textures. */
#include "pipeline/reading.h"
#include "pipeline/sea_state.h"

#include <limits.h>
#include <string.h>

enum { LONGEST_SIDE = 65536, MOST_LAYERS = 2048 };

const ob_texel_format ob_texel_formats[OB_TEXEL_FORMAT_COUNT] = {
    [OB_R32F] = {"r32f", 1, 4}, [OB_RG32F] = {"rg32f", 2, 4}, [OB_RGBA32F] = {"rgba32f", 4, 4},
    [OB_R16F] = {"r16f", 1, 2}, [OB_RG16F] = {"rg16f", 2, 2}, [OB_RGBA16F] = {"rgba16f", 4, 2},
};

static const char *const fill_names[] = {"h0", "h0-pairs", "noise", "sea", "spectra", NULL};

static ob_status read_texels(const json_t *given, const json_t *scope, const ob_sea_params *sea,
                             ob_resource *resource, ob_error *error)
{
    const char *names[OB_TEXEL_FORMAT_COUNT + 1] = {0};
    for (int i = 0; i < OB_TEXEL_FORMAT_COUNT; i++)
        names[i] = ob_texel_formats[i].name;
    int format = 0;
    OB_TRY_AT(
        ob_read_choice(json_string_value(json_object_get(given, "format")), names, &format, error),
        error, "format: ");
    resource->format = &ob_texel_formats[format];
    resource->width = resource->height = sea->n;
    resource->layers = sea->cascades;

    const json_t *size = json_object_get(given, "size");
    if (size && json_array_size(size) != 2)
        return OB_FAIL(error, OB_BAD_INPUT, "size: give [width, height]");
    for (int axis = 0; axis < 2; axis++)
        OB_TRY_AT(ob_read_whole(json_array_get(size, axis), scope, 1, LONGEST_SIDE,
                                axis ? &resource->height : &resource->width, error),
                  error, "size[%d]: ", axis);
    resource->layer_bytes = (size_t)resource->width * resource->height *
                            resource->format->channels * resource->format->channel_bytes;
    return OB_OK;
}

static ob_status check_filled_texels(const ob_resource *resource, const ob_sea_params *sea,
                                     ob_error *error)
{
    const ob_texel_format *needed =
        &ob_texel_formats[resource->fill == OB_FILL_H0_PAIRS ? OB_RGBA32F : OB_RG32F];
    if (resource->format == needed && resource->width == sea->n && resource->height == sea->n &&
        resource->layers == sea->cascades)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the fill %s needs \"format\": \"%s\", with the default size and layers",
                   fill_names[resource->fill], needed->name);
}

/* A buffer whose contents give its size. */
static ob_status size_by_contents(const json_t *given, const ob_sea_params *sea,
                                  ob_resource *resource, ob_error *error)
{
    if (resource->is_texture || json_object_size(given) != 1U + !!json_object_get(given, "about"))
        return OB_FAIL(error, OB_BAD_INPUT, "with %s it must be a buffer, and have no other key",
                       resource->values ? "values" : "this fill");
    const size_t count = json_array_size(resource->values);
    if (resource->values && (count == 0 || count > OB_MAX_VALUES))
        return OB_FAIL(error, OB_BAD_INPUT, "give from 1 to %d values", OB_MAX_VALUES);
    resource->layer_bytes = resource->values                ? count * sizeof(uint32_t)
                            : resource->fill == OB_FILL_SEA ? sizeof(ocean_sea_block)
                                                            : ob_shader_spectra_bytes(sea);
    return OB_OK;
}

static ob_status read_resource(const json_t *given, const json_t *scope, const ob_sea_params *sea,
                               ob_resource *resource, ob_error *error)
{
    static const char *const keys[] = {"format", "size", "layers", "bytes",
                                       "file",   "fill", "values", NULL};
    json_t *file = NULL, *values = NULL;
    const json_t *fill = json_object_get(given, "fill"), *bytes = json_object_get(given, "bytes");
    OB_TRY(ob_read_keys(given, keys, error));
    OB_TRY(ob_read_member(given, "file", JSON_STRING, &file, error));
    OB_TRY(ob_read_member(given, "values", JSON_ARRAY, &values, error));
    if (fill)
        OB_TRY_AT(ob_read_choice(json_string_value(fill), fill_names, &resource->fill, error),
                  error, "fill: ");
    if (fill && file)
        return OB_FAIL(error, OB_BAD_INPUT, "give a fill or a file, and not both");
    resource->file = json_string_value(file);
    resource->values = values;
    if (values || resource->fill >= OB_FILL_SEA)
        return size_by_contents(given, sea, resource, error);

    const bool has_texels =
        resource->is_texture || json_object_get(given, "format") || json_object_get(given, "size");
    if (has_texels == (bytes != NULL))
        return OB_FAIL(error, OB_BAD_INPUT, "give a \"format\", or else a buffer's \"bytes\"");
    if (has_texels) {
        OB_TRY(read_texels(given, scope, sea, resource, error));
    } else {
        int count = 0;
        OB_TRY_AT(ob_read_whole(bytes, scope, 4, INT_MAX, &count, error), error, "bytes: ");
        if (count % 4)
            return OB_FAIL(error, OB_BAD_INPUT, "bytes: %d is not a multiple of 4", count);
        resource->layer_bytes = (size_t)count;
    }
    OB_TRY_AT(ob_read_whole(json_object_get(given, "layers"), scope, 1, MOST_LAYERS,
                            &resource->layers, error),
              error, "layers: ");
    return fill ? check_filled_texels(resource, sea, error) : OB_OK;
}

int ob_pipeline_find(const ob_pipeline *pipeline, const char *name)
{
    for (int i = 0; i < pipeline->resource_count; i++)
        if (strcmp(pipeline->resources[i].name, name) == 0)
            return i;
    return -1;
}

ob_status ob_read_resources(ob_pipeline *pipeline, const ob_sea_params *sea, ob_error *error)
{
    for (int is_texture = 0; is_texture < 2; is_texture++) {
        const char *key = is_texture ? "textures" : "buffers", *name = NULL;
        json_t *all = NULL, *given = NULL;
        OB_TRY(ob_read_member(pipeline->description, key, JSON_OBJECT, &all, error));
        json_object_foreach (all, name, given) {
            if (ob_pipeline_find(pipeline, name) >= 0 || strcmp(name, "linear") == 0 ||
                strcmp(name, "nearest") == 0)
                return OB_FAIL(error, OB_BAD_INPUT,
                               "%s.%s: a buffer or a sampler has that name; choose another", key,
                               name);
            if (pipeline->resource_count == OB_MAX_RESOURCES)
                return OB_FAIL(error, OB_BAD_INPUT, "the limit is %d buffers and textures",
                               OB_MAX_RESOURCES);
            ob_resource *resource = &pipeline->resources[pipeline->resource_count++];
            *resource = (ob_resource){
                .name = name, .is_texture = is_texture, .layers = 1, .fill = OB_FILL_NONE};
            OB_TRY_AT(read_resource(given, pipeline->scope, sea, resource, error), error,
                      "%s.%s: ", key, name);
        }
    }
    return OB_OK;
}
