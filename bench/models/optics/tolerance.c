#include "models/optics/checks.h"

#include "core/memory.h"

#include <stdlib.h>

/* Of the drawing alone: in levels out of 255, beyond the half level that rounding takes. */
#define MOST_ERROR 0.5
#define MOST_RMS_ERROR 0.02

/* Rounding can put a ray on the other side of an edge: of a crest that it grazes, of a glint, or of
 * an entry of the depth buffer. Such pixels are counted instead, as a share of all. */
typedef enum { SILHOUETTE, ONE_RAY, NO_EDGE } edge;

static const struct {
    const char *name;
    double most;
} edges[NO_EDGE] = {{"silhouettes", 0.002}, {"single_rays", 0.0005}};

/* End to end, in levels of the unrounded colours, and the share of pixels that edges may excuse. */
static const struct {
    double rms, largest, excused;
} colours[] = {
    [OPTICS_USUAL] = {0.05, 1, 0.0025},
    [OPTICS_COVERING] = {0.004, 0.05, 0.0025},
    [OPTICS_SELF_TEST] = {0.1, 1, 0.05},
};

#define EDGE_REASON "pixels on edges"

#define SILHOUETTE_RATIO 1.2

static bool is_on_silhouette(const ob_picture_params *params, const ref_pixel *pixels, int at)
{
    const int row = at / params->width, column = at % params->width;
    double nearest = INFINITY, furthest = 0;
    for (int j = row - (row > 0); j <= row + 1 && j < params->height; j++)
        for (int i = column - (column > 0); i <= column + 1 && i < params->width; i++) {
            nearest = fmin(nearest, pixels[j * params->width + i].nearest);
            furthest = fmax(furthest, pixels[j * params->width + i].furthest);
        }
    return furthest > SILHOUETTE_RATIO * nearest;
}

static double beyond_rounding(double error)
{
    return fabs(error) <= 0.5 ? 0 : error - copysign(0.5, error);
}

/* What may excuse an error of that many levels. */
static edge edge_at(const ob_picture_params *params, const ref_pixel *expected, int at,
                    double error)
{
    if (is_on_silhouette(params, expected, at))
        return SILHOUETTE;
    return error <= 255.0 / (params->samples * params->samples) ? ONE_RAY : NO_EDGE;
}

/* Magenta marks a value that is not finite, and white is also a pixel that was never written. */
static bool is_marked(const uint8_t *pixel)
{
    return pixel[0] == 255 && pixel[1] % 255 == 0 && pixel[2] == 255;
}

ob_status optics_compare_pictures(const ob_picture_params *params, const uint8_t *pixels,
                                  const ref_pixel *expected, check_rows *rows, ob_error *error)
{
    static const char *const channels[] = {"red", "green", "blue"};
    const int count = params->width * params->height;
    double *planes = NULL; /* the three actual ones, then the three expected */
    OB_TRY(OB_ALLOCATE(planes, 6 * (size_t)count, error));
    int counts[NO_EDGE + 1] = {0};
    for (int at = 0; at < count; at++) {
        double errors[3], largest = 0;
        for (int channel = 0; channel < 3; channel++) {
            errors[channel] =
                beyond_rounding(pixels[3 * at + channel] - expected[at].levels[channel]);
            largest = fmax(largest, fabs(errors[channel]));
        }
        const edge excuse = largest > MOST_ERROR && !is_marked(pixels + 3 * at)
                                ? edge_at(params, expected, at, largest)
                                : NO_EDGE;
        counts[excuse]++;
        for (int channel = 0; channel < 3; channel++) {
            const double level = expected[at].levels[channel];
            planes[channel * count + at] = level + (excuse == NO_EDGE ? errors[channel] : 0);
            planes[(3 + channel) * count + at] = level;
        }
    }
    const check_excuses excused = {EDGE_REASON, (size_t)counts[SILHOUETTE] + counts[ONE_RAY],
                                   edges[SILHOUETTE].most + edges[ONE_RAY].most};
    for (int channel = 0; channel < 3; channel++)
        check_rows_add(
            rows, &(check_request){"picture",
                                   channels[channel],
                                   {planes + channel * count, true, planes + (3 + channel) * count,
                                    (size_t)count, .storage = OB_FORMAT_FP32},
                                   {MOST_RMS_ERROR / 255, MOST_ERROR / 255, .rms_floor = 255},
                                   params->width,
                                   .excused = excused});
    for (edge kind = 0; kind < NO_EDGE; kind++)
        check_rows_add_number(rows, "edges", edges[kind].name, counts[kind], 0, count,
                              edges[kind].most);
    free(planes);
    return OB_OK;
}

static ob_tolerance tolerance_of(const optics_inputs *inputs, optics_field field)
{
    /* As for a sea's own fields, with room for the cascades' sharing one rms. */
    const double rounding = inputs->config.run.storage == OB_STORAGE_FP16 ? 1e-3 : 4e-6;
    switch (field) {
    case OPTICS_RED:
    case OPTICS_GREEN:
    case OPTICS_BLUE:
        return (ob_tolerance){colours[inputs->rigour].rms / 255,
                              colours[inputs->rigour].largest / 255, .rms_floor = 255};
    case OPTICS_FOAM_AMOUNT: {
        /* The Jacobian's error, through the foam's ramp. */
        const double ramp = rounding * (1 + (1 + inputs->sea.choppiness) / inputs->foam.law.width);
        return (ob_tolerance){ramp, 25 * ramp, .rms_floor = 1};
    }
    case OPTICS_FOAM_CORNER:
    case OPTICS_EYE:
        return (ob_tolerance){2e-7, 4e-7, .rms_floor = 1e-3};
    case OPTICS_BED_COLOURS:
        return (ob_tolerance){1e-4, 1e-3, .rms_floor = 0.1};
    case OPTICS_SLOPE_VARIANCE:
        /* It is a difference of squares. */
        return (ob_tolerance){5 * rounding, 125 * rounding, .rms_floor = 1e-6};
    default:
        return (ob_tolerance){rounding, 25 * rounding, .rms_floor = 1e-6};
    }
}

ob_tolerance optics_tolerance(const model_case *current, const tolerance_query *query)
{
    return tolerance_of(current->inputs, query->field->id);
}

/* Beyond the share nothing more is excused, so that the errors show. */
ob_status optics_excuse(void *device, void *reference, const model_field *field, double *actual,
                        const double *expected, check_excuses *excused, ob_error *error)
{
    (void)error;
    const optics_inputs *inputs = ((const optics_device *)device)->inputs;
    const bool is_bed = field->id == OPTICS_BED_COLOURS;
    if (field->id > OPTICS_BLUE && !is_bed)
        return OB_OK;
    const ob_tolerance limit = tolerance_of(inputs, field->id);
    const size_t count = model_field_samples(field);
    *excused =
        (check_excuses){is_bed ? "rays on edges" : EDGE_REASON, 0, colours[inputs->rigour].excused};
    for (size_t at = 0; at < count; at++) {
        const double off = fabs(actual[at] - expected[at]);
        if (!isfinite(off) || off <= limit.max_over_rms * limit.rms_floor ||
            (!is_bed && edge_at(&inputs->picture, optics_reference_pixels(reference), (int)at,
                                off) == NO_EDGE))
            continue;
        if ((double)++excused->count <= excused->most * (double)count)
            actual[at] = expected[at];
    }
    return OB_OK;
}
