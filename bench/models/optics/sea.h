/* The open sea's picture, as `render` and `verify` set it up. */
#pragma once

#include "cli/command.h"
#include "models/optics/look.h"
#include "optics/open_sea.h"

typedef struct {
    ob_foam_params law;
    ob_int_list samples; /* one power of two */
} render_foam;

// clang-format off
#define RENDER_FOAM_AT(hz) {{.threshold = 0.83, OB_FOAM_DEFAULT_LAW, .step_hz = (hz)}, {1, {512}}}
#define RENDER_FOAM_DEFAULT RENDER_FOAM_AT(8)
// clang-format on

extern const ob_option render_foam_options[];

typedef struct {
    const ob_sea_params *sea;
    ob_sea_config config;
    render_look look;
    render_foam foam;
    cli_report *report; /* shows progress; may be NULL */
} render_sea_request;

typedef struct {
    ob_picture_params params;
    ob_sea *sea;
    ob_sea_picture *picture;
} render_sea;

/* Destroy it even after a failure. */
ob_status render_sea_create(ob_device *device, const render_sea_request *request,
                            render_sea *created, ob_error *error);
void render_sea_destroy(render_sea *ending);
