/* The device's side of a picture. */
#include "core/memory.h"
#include "models/optics/inputs.h"

#include <stdlib.h>

/* On the preset's coarse grid a breaker then curls beside clear water and swash, and both material
 * maps have weight. */
#define BEACH_SECONDS 20.7

ob_status optics_device_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error)
{
    (void)variant;
    const optics_inputs *inputs = current->inputs;
    ob_device *device = current->run->device;
    optics_device *made = NULL;
    OB_TRY(OB_ALLOCATE(made, 1, error));
    *side = made;
    made->inputs = inputs;
    made->start = current->end;
    if (inputs->look.view != VIEW_BEACH) {
        const render_sea_request request = {&inputs->sea, inputs->config, inputs->look,
                                            .foam = inputs->foam};
        OB_TRY(render_sea_create(device, &request, &made->sea, error));
        made->drawing = ob_sea_picture_drawing(made->sea.picture);
        return OB_OK;
    }
    const render_coast coast = {RENDER_COAST_DEFAULT(8), .prescribed_lanes = inputs->lanes};
    OB_TRY(
        render_beach_create(device, &coast, &inputs->sea, &inputs->picture, &made->beach, error));
    made->drawing = ob_beach_picture_drawing(made->beach.picture);
    return inputs->lanes ? OB_OK : ob_surf_advance(made->beach.parts.surf, BEACH_SECONDS, error);
}

void optics_device_destroy(void *side)
{
    optics_device *ending = side;
    render_sea_destroy(&ending->sea);
    render_beach_destroy(&ending->beach);
    free(ending->values);
    free(ending);
}

/* The beach's water stays as it is, and only its ripples move. */
ob_status optics_device_advance(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    const optics_device *drawn = side;
    const int64_t ticks = llround(seconds * OB_TICKS_PER_SECOND);
    return drawn->beach.picture ? ob_beach_picture_enqueue(drawn->beach.picture, ticks, error)
                                : ob_sea_picture_enqueue(drawn->sea.picture, ticks, error);
}

ob_status optics_device_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error)
{
    (void)cascade;
    optics_device *drawn = side;
    const optics_location at = optics_locate(drawn->inputs, field->id);
    const ob_buffer *buffer = &drawn->drawing->buffers[at.buffer];
    const void *data = NULL;
    free(drawn->values);
    OB_TRY(OB_ALLOCATE(drawn->values, model_field_samples(field), error));
    OB_TRY(ob_buffer_fetch(drawn->drawing->device, buffer,
                           (ob_buffer_region){.bytes = buffer->bytes, .runs = 1}, &data, error));
    const float scale = at.buffer == OB_DRAWN_TONES ? 255 : 1;
    for (size_t i = 0; i < model_field_samples(field); i++) {
        const size_t item = i / at.width;
        const size_t from = at.first + item / at.items * at.block_stride +
                            item % at.items * at.item_stride + i % at.width;
        drawn->values[i] = at.buffer == OB_DRAWN_PIXELS ? (float)((const uint8_t *)data)[from]
                                                        : scale * ((const float *)data)[from];
    }
    *read = (model_values){drawn->values, false, OB_FORMAT_FP32};
    return OB_OK;
}
