#include "models/optics/inputs.h"
#include "optics/waves.h"

#define FLOAT_IN(type, member) (offsetof(type, member) / sizeof(cl_float))

enum { ON_SEA = 1, ON_BEACH = 2, ON_BOTH = 3, AT_START = 4 };

static const char *const long_names[] = {"unrounded sRGB red, from 0 to 255",
                                         "unrounded sRGB green, from 0 to 255",
                                         "unrounded sRGB blue, from 0 to 255"};

static optics_location list(ob_drawn_buffer buffer, size_t first, size_t width, size_t items,
                            size_t stride)
{
    return (optics_location){buffer, first, width, items, stride, .blocks = 1};
}

static optics_location waves(const ob_sea_params *sea, int map, size_t channel, size_t width)
{
    const size_t floats = ob_pyramid_bytes(sea->n) / sizeof(cl_float);
    return (optics_location){OB_DRAWN_WAVE_PYRAMIDS,
                             map * floats + channel,
                             width,
                             floats / 4,
                             4,
                             (size_t)sea->cascades,
                             .block_stride = MAP_COUNT * floats};
}

static optics_location table(ob_drawn_buffer buffer, size_t width, size_t nodes)
{
    return list(buffer, 0, width, TABLE_PHASES * nodes / OPTICS_NODE_STRIDE,
                width * OPTICS_NODE_STRIDE);
}

typedef struct {
    const char *name;
    unsigned flags;
    optics_location at;
} description;

static description describe(const optics_inputs *inputs, optics_field field)
{
    const ob_picture_params *picture = &inputs->picture;
    const ob_sea_params *sea = &inputs->sea;
    const size_t pixels = (size_t)picture->width * picture->height;
    const size_t rays = pixels * picture->samples * picture->samples;
    const size_t foam = ob_pyramid_bytes(inputs->foam.samples.values[0]) / sizeof(cl_float4);
    const ob_drawn_buffer colours = picture->keeps_tones ? OB_DRAWN_TONES : OB_DRAWN_PIXELS;
    const description all[OPTICS_FIELD_COUNT] = {
        [OPTICS_RED] = {"red", ON_BOTH, list(colours, 0, 1, pixels, 3)},
        [OPTICS_GREEN] = {"green", ON_BOTH, list(colours, 1, 1, pixels, 3)},
        [OPTICS_BLUE] = {"blue", ON_BOTH, list(colours, 2, 1, pixels, 3)},
        [OPTICS_WAVE_SHAPE] = {"wave_shape", ON_BOTH, waves(sea, MAP_SHAPE, 0, 3)},
        [OPTICS_WAVE_SLOPE] = {"wave_slope", ON_BOTH, waves(sea, MAP_SLOPE, 0, 3)},
        [OPTICS_WAVE_STRETCH] = {"wave_stretch", ON_BOTH, waves(sea, MAP_STRETCH, 0, 2)},
        [OPTICS_SLOPE_VARIANCE] = {"slope_variance", ON_BOTH, waves(sea, MAP_SLOPE, 3, 1)},
        [OPTICS_FOAM_AMOUNT] = {"foam_amount", ON_SEA, list(OB_DRAWN_FOAM_PYRAMID, 0, 1, foam, 4)},
        [OPTICS_HS] = {"hs", ON_SEA | AT_START,
                       list(OB_DRAWN_SCALES, FLOAT_IN(ob_sea_scales, hs), 1, 1, 0)},
        [OPTICS_FOAM_CORNER] = {"foam_corner", ON_SEA | AT_START,
                                list(OB_DRAWN_SCALES, FLOAT_IN(ob_sea_scales, foam_corner), 2, 1,
                                     0)},
        [OPTICS_EYE] = {"eye", ON_BOTH | AT_START,
                        list(OB_DRAWN_SCENE, FLOAT_IN(ob_scene, eye), 3, 1, 0)},
        [OPTICS_OUTLINES] = {"section_outlines", ON_BEACH | AT_START,
                             table(OB_DRAWN_OUTLINES, 2, OUTLINE_STEPS + 1)},
        [OPTICS_DISTANCES] = {"section_distances", ON_BEACH | AT_START,
                              table(OB_DRAWN_DISTANCES, 1, TABLE_ROWS * TABLE_COLUMNS)},
        [OPTICS_LAYERS] = {"section_layers", ON_BEACH | AT_START,
                           table(OB_DRAWN_LAYERS, 4, TABLE_COLUMNS)},
        [OPTICS_BEACH_MAPS] = {"beach_maps", ON_BEACH,
                               list(OB_DRAWN_BEACH_MAPS, 0, 4, BEACH_PLANES * PRESCRIBED_CELLS, 4)},
        [OPTICS_BED_COLOURS] = {"bed_colours", ON_BEACH, list(OB_DRAWN_BED_COLOURS, 0, 3, rays, 3)},
    };
    return all[field];
}

optics_location optics_locate(const optics_inputs *inputs, optics_field field)
{
    return describe(inputs, field).at;
}

/* Waves stored in fp16 move the glints, so their covering case leaves the colours to the check of
 * the drawing. */
static bool is_compared(const optics_inputs *inputs, optics_field field)
{
    if (field <= OPTICS_BLUE)
        return inputs->rigour != OPTICS_COVERING || inputs->config.run.storage != OB_STORAGE_FP16;
    if (inputs->rigour == OPTICS_SELF_TEST ||
        (field == OPTICS_BED_COLOURS && inputs->rigour != OPTICS_COVERING))
        return false;
    return describe(inputs, field).flags & (inputs->look.view == VIEW_BEACH ? ON_BEACH : ON_SEA);
}

ob_status optics_case_init(optics_case *made, const optics_inputs *inputs, double seconds,
                           ob_error *error)
{
    *made = (optics_case){{.inputs = &made->inputs, .fields = made->fields, .end = seconds},
                          .inputs = *inputs};
    const ob_picture_params *picture = &made->inputs.picture;
    OB_TRY(render_look_resolve(&inputs->look, &made->inputs.picture, error));
    for (optics_field id = 0; id < OPTICS_FIELD_COUNT; id++) {
        if (!is_compared(inputs, id))
            continue;
        const description known = describe(&made->inputs, id);
        model_field *field = &made->fields[made->base.field_count++];
        if (id <= OPTICS_BLUE)
            *field = (model_field){.units = "1",
                                   .long_name = long_names[id],
                                   .uses = FIELD_AT_TIMES | FIELD_DUMPED,
                                   .rows = picture->height,
                                   .columns = picture->width,
                                   .axes = {"row", "column"}};
        else /* A row for each cascade, which also keeps the counts within an int. */
            *field = (model_field){.uses = known.flags & AT_START ? FIELD_AT_START : FIELD_AT_TIMES,
                                   .rows = (int)known.at.blocks,
                                   .columns = (int)(known.at.width * known.at.items),
                                   .stage = known.flags & AT_START ? NULL : OPTICS_STAGE_MAPS,
                                   .place = {"index", "block"}};
        field->id = (int)id;
        snprintf(field->name, sizeof field->name, "%s", known.name);
    }
    return OB_OK;
}
