/* A device's 8-bit picture against the reference's unrounded one. */
#include "core/memory.h"
#include "models/optics/stages.h"

#include <stdlib.h>

/* In levels out of 255, beyond the half level that rounding takes. */
#define MOST_ERROR 0.5
#define MOST_RMS_ERROR 0.02

/* Rounding can put a ray on the other side of an edge: of a crest that it grazes, of a glint, or of
 * an entry of the depth buffer. Such pixels are counted instead, as a share of all. */
typedef enum { SILHOUETTE, ONE_RAY, NO_EDGE } edge;

static const struct {
    const char *name;
    double most;
} edges[NO_EDGE] = {{"silhouettes", 0.002}, {"single_rays", 0.0005}};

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

/* What may excuse a pixel's largest error. Magenta marks a value that is not finite, and white is
 * also a pixel that was never written. */
static edge edge_at(const ob_picture_params *params, const uint8_t *pixels,
                    const ref_pixel *expected, int at, double error)
{
    const uint8_t *pixel = pixels + 3 * at;
    const bool is_marked = pixel[0] == 255 && pixel[1] % 255 == 0 && pixel[2] == 255;
    if (!(error > MOST_ERROR) || is_marked)
        return NO_EDGE;
    if (is_on_silhouette(params, expected, at))
        return SILHOUETTE;
    return error <= 255.0 / (params->samples * params->samples) ? ONE_RAY : NO_EDGE;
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
        const edge excuse = edge_at(params, pixels, expected, at, largest);
        counts[excuse]++;
        for (int channel = 0; channel < 3; channel++) {
            const double level = expected[at].levels[channel];
            planes[channel * count + at] = level + (excuse == NO_EDGE ? errors[channel] : 0);
            planes[(3 + channel) * count + at] = level;
        }
    }
    for (int channel = 0; channel < 3; channel++)
        check_rows_add(
            rows, &(check_request){"picture",
                                   channels[channel],
                                   {planes + channel * count, true, planes + (3 + channel) * count,
                                    (size_t)count, .storage = OB_FORMAT_FP32},
                                   {MOST_RMS_ERROR / 255, MOST_ERROR / 255, .rms_floor = 255},
                                   .width = params->width});
    for (edge kind = 0; kind < NO_EDGE; kind++)
        check_rows_add_number(rows, "edges", edges[kind].name, counts[kind], 0, count,
                              edges[kind].most);
    free(planes);
    return OB_OK;
}
