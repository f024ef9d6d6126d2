/* The options of a picture, and the views that fill in those that are left out. */
#pragma once

#include "cli/report.h"
#include "core/option.h"
#include "params/optics.h"

#include <math.h>

typedef enum { VIEW_SEA, VIEW_UNDERWATER, VIEW_BEACH } render_view;

/* Ends in NULL. */
extern const char *const render_view_names[];

typedef struct {
    render_view view;
    const char *size;
    ob_real_list camera, sun;
    double heading, pitch, fov, exposure; /* NAN for the view's own */
    double turbidity, roughness;
    int samples;
    ob_lobe lobe;
    bool keeps_tones;
} render_look;

enum { RENDER_DEFAULT_SAMPLES = 2 };

#define RENDER_LOOK_DEFAULT(its_view, its_size)                                                    \
    {                                                                                              \
        .view = (its_view), .size = (its_size), .heading = NAN, .pitch = NAN, .fov = NAN,          \
        .exposure = NAN, .turbidity = 1.5, .roughness = 0.04, .samples = RENDER_DEFAULT_SAMPLES,   \
        .lobe = OB_LOBE_BLINN_PHONG                                                                \
    }

extern const ob_option render_look_options[];

ob_status render_parse_size(const char *text, int *width, int *height, ob_error *error);
ob_status render_look_resolve(const render_look *look, ob_picture_params *params, ob_error *error);

/* A view's own camera keeps clear of high waves and of a shallow bed. */
void render_look_fit(const render_look *look, double hs, double depth, ob_picture_params *params);

/* Says where the camera and the sun are, and gives the JSON its `picture`. */
void render_look_report(render_view view, const ob_picture_params *params, cli_report *report);
