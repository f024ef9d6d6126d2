#include "models/optics/inputs.h"
#include "optics/waves.h"

#define FLOAT_IN(type, member) (offsetof(type, member) / sizeof(cl_float))
#define COLOUR (FIELD_AT_TIMES | FIELD_DUMPED)

enum { ON_SEA = 1, ON_BEACH = 2, ON_BOTH = 3 };

static const struct {
    const char *name;
    unsigned uses;
    int scenes;
    const char *long_name;
} known[OPTICS_FIELD_COUNT] = {
    [OPTICS_RED] = {"red", COLOUR, ON_BOTH, "unrounded sRGB red, from 0 to 255"},
    [OPTICS_GREEN] = {"green", COLOUR, ON_BOTH, "unrounded sRGB green, from 0 to 255"},
    [OPTICS_BLUE] = {"blue", COLOUR, ON_BOTH, "unrounded sRGB blue, from 0 to 255"},
    [OPTICS_WAVE_SHAPE] = {"wave_shape", FIELD_AT_TIMES, ON_BOTH, NULL},
    [OPTICS_WAVE_SLOPE] = {"wave_slope", FIELD_AT_TIMES, ON_BOTH, NULL},
    [OPTICS_WAVE_STRETCH] = {"wave_stretch", FIELD_AT_TIMES, ON_BOTH, NULL},
    [OPTICS_SLOPE_VARIANCE] = {"slope_variance", FIELD_AT_TIMES, ON_BOTH, NULL},
    [OPTICS_FOAM_AMOUNT] = {"foam_amount", FIELD_AT_TIMES, ON_SEA, NULL},
    [OPTICS_HS] = {"hs", FIELD_AT_START, ON_SEA, NULL},
    [OPTICS_FOAM_CORNER] = {"foam_corner", FIELD_AT_START, ON_SEA, NULL},
    [OPTICS_EYE] = {"eye", FIELD_AT_START, ON_BOTH, NULL},
    [OPTICS_OUTLINES] = {"section_outlines", FIELD_AT_START, ON_BEACH, NULL},
    [OPTICS_DISTANCES] = {"section_distances", FIELD_AT_START, ON_BEACH, NULL},
    [OPTICS_LAYERS] = {"section_layers", FIELD_AT_START, ON_BEACH, NULL},
    [OPTICS_BEACH_MAPS] = {"beach_maps", FIELD_AT_TIMES, ON_BEACH, NULL},
    [OPTICS_BED_COLOURS] = {"bed_colours", FIELD_AT_TIMES, ON_BEACH, NULL},
};

static optics_location list_in(ob_drawn_buffer buffer, size_t first, size_t width, size_t items,
                               size_t stride)
{
    return (optics_location){buffer, first, width, items, stride, .blocks = 1};
}

static size_t texels(int n)
{
    return ob_pyramid_bytes(n) / sizeof(cl_float4);
}

static optics_location in_pyramids(const ob_sea_params *sea, int map, size_t channel, size_t width)
{
    const size_t floats = 4 * texels(sea->n);
    return (optics_location){
        OB_DRAWN_WAVE_PYRAMIDS, map * floats + channel, width, texels(sea->n), 4,
        (size_t)sea->cascades,  MAP_COUNT * floats};
}

static optics_location in_table(ob_drawn_buffer buffer, size_t width, size_t nodes)
{
    return list_in(buffer, 0, width, TABLE_PHASES * nodes / OPTICS_NODE_STRIDE,
                   width * OPTICS_NODE_STRIDE);
}

optics_location optics_locate(const optics_inputs *inputs, optics_field field)
{
    const ob_picture_params *picture = &inputs->picture;
    const size_t pixels = (size_t)picture->width * picture->height;
    switch (field) {
    case OPTICS_WAVE_SHAPE:
        return in_pyramids(&inputs->sea, MAP_SHAPE, 0, 3);
    case OPTICS_WAVE_SLOPE:
        return in_pyramids(&inputs->sea, MAP_SLOPE, 0, 3);
    case OPTICS_WAVE_STRETCH:
        return in_pyramids(&inputs->sea, MAP_STRETCH, 0, 2);
    case OPTICS_SLOPE_VARIANCE:
        return in_pyramids(&inputs->sea, MAP_SLOPE, 3, 1);
    case OPTICS_FOAM_AMOUNT:
        return list_in(OB_DRAWN_FOAM_PYRAMID, 0, 1, texels(inputs->foam.samples.values[0]), 4);
    case OPTICS_HS:
        return list_in(OB_DRAWN_SCALES, FLOAT_IN(ob_sea_scales, hs), 1, 1, 0);
    case OPTICS_FOAM_CORNER:
        return list_in(OB_DRAWN_SCALES, FLOAT_IN(ob_sea_scales, foam_corner), 2, 1, 0);
    case OPTICS_EYE:
        return list_in(OB_DRAWN_SCENE, FLOAT_IN(ob_scene, eye), 3, 1, 0);
    case OPTICS_OUTLINES:
        return in_table(OB_DRAWN_OUTLINES, 2, OUTLINE_STEPS + 1);
    case OPTICS_DISTANCES:
        return in_table(OB_DRAWN_DISTANCES, 1, TABLE_ROWS * TABLE_COLUMNS);
    case OPTICS_LAYERS:
        return in_table(OB_DRAWN_LAYERS, 4, TABLE_COLUMNS);
    case OPTICS_BEACH_MAPS:
        return list_in(OB_DRAWN_BEACH_MAPS, 0, 4, BEACH_PLANES * PRESCRIBED_CELLS, 4);
    case OPTICS_BED_COLOURS:
        return list_in(OB_DRAWN_BED_COLOURS, 0, 3, pixels * picture->samples * picture->samples, 3);
    default:
        return list_in(picture->keeps_tones ? OB_DRAWN_TONES : OB_DRAWN_PIXELS, field, 1, pixels,
                       3);
    }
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
    return known[field].scenes & (inputs->look.view == VIEW_BEACH ? ON_BEACH : ON_SEA);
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
        const optics_location at = optics_locate(&made->inputs, id);
        const size_t count = at.width * at.items * at.blocks;
        model_field *field = &made->fields[made->base.field_count++];
        *field = (model_field){
            .units = "1", .long_name = known[id].long_name, .uses = known[id].uses, .id = (int)id};
        snprintf(field->name, sizeof field->name, "%s", known[id].name);
        if (id <= OPTICS_BLUE) {
            field->rows = picture->height;
            field->columns = picture->width;
            field->axes[0] = "row";
            field->axes[1] = "column";
        } else {
            /* A row for each cascade, which also keeps the counts within an int. */
            field->rows = (int)at.blocks;
            field->columns = (int)(count / at.blocks);
            field->place[0] = "index";
            field->place[1] = "block";
            field->stage = known[id].uses & FIELD_AT_TIMES ? OPTICS_STAGE_MAPS : NULL;
        }
    }
    return OB_OK;
}
