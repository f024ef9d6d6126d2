/* What a picture is computed from, and the fields in which its two sides are compared. */
#pragma once

#include "harness/model.h"
#include "models/optics/beach.h"
#include "models/optics/sea.h"
#include "reference/optics/picture.h"

/* What the colours are drawn from, end to end too. */
#define OPTICS_STAGE_MAPS "maps"

/* A user's scenario may magnify rounding. The covering cases are chosen not to, and a self-test
 * looks only for what is far out. */
typedef enum { OPTICS_USUAL, OPTICS_COVERING, OPTICS_SELF_TEST } optics_rigour;

typedef struct {
    render_look look;
    ob_picture_params picture; /* the look resolved, before a view's camera is fitted to the sea */
    ob_sea_params sea;         /* on the beach, its ripples */
    ob_sea_config config;
    render_foam foam;
    int lanes; /* of the prescribed beach; 0 runs the `beach` preset, which only the device can */
    optics_rigour rigour;
    bool is_flat; /* the sea has no waves, so that the reference needs few samples of it */
} optics_inputs;

typedef enum {
    OPTICS_RED,
    OPTICS_GREEN,
    OPTICS_BLUE,
    OPTICS_WAVE_SHAPE,
    OPTICS_WAVE_SLOPE,
    OPTICS_WAVE_STRETCH,
    OPTICS_SLOPE_VARIANCE,
    OPTICS_FOAM_AMOUNT,
    OPTICS_HS,
    OPTICS_FOAM_CORNER,
    OPTICS_EYE,
    OPTICS_OUTLINES,
    OPTICS_DISTANCES,
    OPTICS_LAYERS,
    OPTICS_BEACH_MAPS,
    OPTICS_BED_COLOURS,
    OPTICS_FIELD_COUNT,
} optics_field;

/* Of the section's tables only every so-manyth node is compared; it shares no factor with a side.
 */
enum { OPTICS_NODE_STRIDE = 7 };

/* Where a field lies among the floats of a device's buffer: in `blocks`, each of `items`, each of
 * `width` neighbouring numbers. */
typedef struct {
    ob_drawn_buffer buffer;
    size_t first, width, items, item_stride, blocks, block_stride;
} optics_location;

optics_location optics_locate(const optics_inputs *inputs, optics_field field);

/* A case with what it points to. It must not be moved. */
typedef struct {
    model_case base;
    optics_inputs inputs;
    model_field fields[OPTICS_FIELD_COUNT];
} optics_case;

/* Resolves the look, and lists the fields. */
ob_status optics_case_init(optics_case *made, const optics_inputs *inputs, double seconds,
                           ob_error *error);

typedef struct {
    const optics_inputs *inputs;
    render_sea sea;
    render_beach beach;
    const ob_drawing *drawing; /* of whichever it is */
    double start;              /* s, of a timed film */
    float *values;             /* of the last field that was read */
} optics_device;

ob_status optics_device_create(const model_case *current, const model_variant *variant, void **side,
                               ob_error *error);
ob_status optics_device_advance(void *side, int cascade, double seconds, ob_error *error);
ob_status optics_device_read(void *side, int cascade, const model_field *field, model_values *read,
                             ob_error *error);
void optics_device_destroy(void *side);

ob_status optics_reference_create(const model_case *current, const model_variant *variant,
                                  void **side, ob_error *error);
ob_status optics_reference_advance(void *side, int cascade, double seconds, ob_error *error);
ob_status optics_reference_read(void *side, int cascade, const model_field *field,
                                model_values *read, ob_error *error);
void optics_reference_destroy(void *side);
const ref_pixel *optics_reference_pixels(const void *side);
