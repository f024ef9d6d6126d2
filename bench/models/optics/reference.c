/* The reference's side of a picture, which starts from the case's inputs alone. */
#include "core/memory.h"
#include "models/optics/inputs.h"
#include "reference/optics/beach/passes.h"
#include "reference/optics/sea_state.h"

#include <stdlib.h>

typedef struct {
    const optics_inputs *inputs;
    ob_picture_params picture;
    ref_sea_state state;
    ref_open_sea_scene open_sea;
    prescribed_beach *prescribed;
    ref_beach beach;
    ref_beach_scene coast;
    ref_pixel *pixels;
    double *values; /* of the last field that was read */
} reference_side;

static ob_status prepare_beach(reference_side *made, ob_error *error)
{
    OB_TRY(prescribed_beach_create(made->inputs->lanes, &made->prescribed, error));
    const prescribed_beach *given = made->prescribed;
    made->beach =
        (ref_beach){given->surf, given->bed, given->depth, .ripples = made->state.sea.waves};
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        made->beach.surf[field] = given->fields[field];
    return ref_coast_init(&made->coast.coast, &made->beach, error);
}

ob_status optics_reference_create(const model_case *current, const model_variant *variant,
                                  void **side, ob_error *error)
{
    (void)variant;
    const optics_inputs *inputs = current->inputs;
    const size_t pixels = (size_t)inputs->picture.width * inputs->picture.height;
    const int foam_n = inputs->foam.samples.values[0];
    ob_sea_params sea = inputs->sea;
    sea.n = inputs->is_flat ? OB_MIN_N : sea.n;
    /* The fields, the foam's maps of them, their filtered copies, and those being compared. */
    const size_t reals = 48 * (size_t)sea.cascades * sea.n * sea.n + 8 * (size_t)foam_n * foam_n;
    OB_TRY(ob_host_require(reals * sizeof(double) + 3 * pixels * sizeof(ref_pixel), error));

    reference_side *made = NULL;
    OB_TRY(OB_ALLOCATE(made, 1, error));
    *side = made;
    made->inputs = inputs;
    made->picture = inputs->picture;
    OB_TRY(OB_ALLOCATE(made->pixels, pixels, error));
    OB_TRY(ref_sea_state_init(&made->state, &sea, error));
    if (inputs->look.view == VIEW_BEACH)
        return prepare_beach(made, error);
    render_look_fit(&inputs->look, made->state.sea.seascape.hs, sea.depth, &made->picture);
    return ref_sea_state_add_foam(&made->state, &inputs->foam.law, foam_n, &made->picture.camera,
                                  error);
}

void optics_reference_destroy(void *side)
{
    reference_side *ending = side;
    ref_open_sea_scene_release(&ending->open_sea);
    ref_beach_scene_release(&ending->coast);
    ref_sea_state_release(&ending->state);
    free(ending->prescribed);
    free(ending->pixels);
    free(ending->values);
    free(ending);
}

ob_status optics_reference_advance(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    reference_side *own = side;
    ref_sea_state_advance(&own->state, llround(seconds * OB_TICKS_PER_SECOND));
    return own->prescribed
               ? ref_beach_scene_draw(&own->coast, &own->beach, &own->picture, own->pixels, error)
               : ref_open_sea_scene_draw(&own->open_sea, &own->state.sea, &own->picture,
                                         own->pixels, error);
}

const ref_pixel *optics_reference_pixels(const void *side)
{
    return ((const reference_side *)side)->pixels;
}

/* Up to four numbers that lie side by side on the device. */
typedef struct {
    double values[4];
} item;

static item item_of(ref_vec3 vector)
{
    return (item){{vector.x, vector.y, vector.z}};
}

static item wave_item(const ref_waves *waves, optics_field field, size_t cascade, size_t texel)
{
#define MAP(name) waves->fields[OB_##name][cascade].values[texel]
    if (field == OPTICS_WAVE_SHAPE)
        return (item){{MAP(DISP_X), MAP(DISP_Y), MAP(HEIGHT)}};
    if (field == OPTICS_WAVE_SLOPE)
        return (item){{MAP(SLOPE_X), MAP(SLOPE_Y), MAP(DISP_XY)}};
    if (field == OPTICS_WAVE_STRETCH)
        return (item){{MAP(DISP_XX), MAP(DISP_YY)}};
    return (item){{waves->variance[cascade].values[texel]}};
}

static item table_item(const ref_tables *tables, optics_field field, int node)
{
    if (field == OPTICS_OUTLINES) {
        const ref_point at =
            tables->outlines[node / (REF_TABLE_CHORDS + 1)][node % (REF_TABLE_CHORDS + 1)];
        return (item){{at.x, at.y}};
    }
    const int rows = field == OPTICS_DISTANCES ? REF_TABLE_ROWS : 1;
    const int row = node / REF_TABLE_COLUMNS % rows, step = node / REF_TABLE_COLUMNS / rows;
    const ref_point at = ref_tables_node(node % REF_TABLE_COLUMNS, row);
    const double phase = (double)step / REF_TABLE_PHASES;
    if (field == OPTICS_DISTANCES)
        return (item){{ref_tables_distance(tables, at, phase)}};
    const ref_overhang layers = ref_tables_overhang(at.x, phase);
    return (item){{layers.back, layers.under, layers.floor, layers.lip}};
}

static item map_item(const ref_coast *coast, size_t plane, size_t cell)
{
    const ref_beach *beach = coast->beach;
#define SURF(name) beach->surf[OB_SURF_##name][cell]
#define CREST(name) coast->crest[REF_CREST_##name][cell]
    const item planes[BEACH_PLANES] = {
        [BEACH_GROUND] = {{beach->bed[cell], coast->level[cell], beach->depth[cell],
                           coast->presence[cell]}},
        [BEACH_CREST] = {{CREST(POSITION), CREST(HEIGHT), CREST(BASE), CREST(PHASE)}},
        [BEACH_FROTH] = {{SURF(FOAM_FRESH), SURF(FOAM_FILM), SURF(FOAM_REMNANT), SURF(MAP_WEIGHT)}},
        [BEACH_FLOW_A] = {{SURF(MAP_A_X), SURF(MAP_A_Y), SURF(MAP_A_TURN), SURF(SAND_MOISTURE)}},
        [BEACH_FLOW_B] = {{SURF(MAP_B_X), SURF(MAP_B_Y), SURF(MAP_B_TURN), SURF(SAND_FILM)}},
    };
    return planes[plane];
}

static item item_at(const reference_side *own, optics_field field, size_t block, size_t index)
{
    const ob_seascape *seascape = &own->state.sea.seascape;
    const double *eye = own->picture.camera.position;
    switch (field) {
    case OPTICS_RED:
    case OPTICS_GREEN:
    case OPTICS_BLUE:
        return (item){{own->pixels[index].levels[field]}};
    case OPTICS_FOAM_AMOUNT:
        return (item){{own->open_sea.foam.values[index]}};
    case OPTICS_HS:
        return (item){{seascape->hs}};
    case OPTICS_FOAM_CORNER:
        return (item){{seascape->foam_east, seascape->foam_north}};
    case OPTICS_EYE:
        return (item){{eye[0], eye[1], eye[2]}};
    case OPTICS_OUTLINES:
    case OPTICS_DISTANCES:
    case OPTICS_LAYERS:
        return table_item(own->coast.coast.tables, field, (int)index * OPTICS_NODE_STRIDE);
    case OPTICS_BEACH_MAPS:
        return map_item(&own->coast.coast, index / PRESCRIBED_CELLS, index % PRESCRIBED_CELLS);
    case OPTICS_BED_COLOURS:
        return item_of(own->coast.colours[index]);
    default:
        return wave_item(own->prescribed ? &own->coast.ripples : &own->open_sea.waves, field, block,
                         index);
    }
}

ob_status optics_reference_read(void *side, int cascade, const model_field *field,
                                model_values *read, ob_error *error)
{
    (void)cascade;
    reference_side *own = side;
    const optics_location at = optics_locate(own->inputs, field->id);
    free(own->values);
    OB_TRY(OB_ALLOCATE(own->values, model_field_samples(field), error));
    for (size_t i = 0; i < at.blocks * at.items; i++) {
        const item found = item_at(own, field->id, i / at.items, i % at.items);
        for (size_t k = 0; k < at.width; k++)
            own->values[i * at.width + k] = found.values[k];
    }
    *read = (model_values){own->values, true, OB_FORMAT_FP64};
    return OB_OK;
}
