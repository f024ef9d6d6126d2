/* The options of the combined surface, for any command's table. */
#pragma once

#include "core/option.h"
#include "params/params.h"
#include "params/surface.h"

typedef struct {
    ob_window window; /* a size of 0 follows the sea: see ob_surface_options_resolve() */
    ob_interpolation interpolation;
    ob_foam_params foam;
} ob_surface_settings;

#define OB_SURFACE_SETTINGS_DEFAULT                                                                \
    {                                                                                              \
        .foam = OB_FOAM_PARAMS_DEFAULT                                                             \
    }

enum { OB_MAX_WINDOW_SIDE = 16384 };

/* `at` is the offset of an ob_surface_settings within the command's own settings. */
#define OB_SURFACE_OPTION(at, option_name, option_kind, member)                                    \
    .name = (option_name), .kind = OB_OPTION_##option_kind,                                        \
    .offset = (at) + offsetof(ob_surface_settings, member)

// clang-format off
#define OB_SURFACE_OPTIONS(at) \
    {OB_SURFACE_OPTION(at, "window-east", REAL, window.east), .min = -1e12, .max = 1e12, \
     .units = "m", .help = "the window's western edge"}, \
    {OB_SURFACE_OPTION(at, "window-north", REAL, window.north), .min = -1e12, .max = 1e12, \
     .units = "m", .help = "the window's southern edge"}, \
    {OB_SURFACE_OPTION(at, "window-width", REAL, window.width), .min = 1e-6, .max = 1e6, \
     .units = "m", .help = "its extent eastward, else the longest tile"}, \
    {OB_SURFACE_OPTION(at, "window-height", REAL, window.height), .min = 1e-6, .max = 1e6, \
     .units = "m", .help = "its extent northward, else its width"}, \
    {OB_SURFACE_OPTION(at, "window-columns", INT, window.columns), .min = 1, \
     .max = OB_MAX_WINDOW_SIDE, .help = "its samples eastward, else N"}, \
    {OB_SURFACE_OPTION(at, "window-rows", INT, window.rows), .min = 1, \
     .max = OB_MAX_WINDOW_SIDE, .help = "its samples northward, else as many as columns"}, \
    {OB_SURFACE_OPTION(at, "interpolation", CHOICE, interpolation), \
     .choices = ob_interpolation_names, .help = "between the samples of each cascade"}, \
    OB_FOAM_OPTIONS((at) + offsetof(ob_surface_settings, foam))

/* `at` is the offset of an ob_foam_params. */
#define OB_FOAM_OPTION(at, option_name, member) \
    .name = (option_name), .kind = OB_OPTION_REAL, .offset = (at) + offsetof(ob_foam_params, member)
#define OB_FOAM_OPTIONS(at) \
    {OB_FOAM_OPTION(at, "foam-threshold", threshold), .min = -10, .max = 10, \
     .help = "foam forms where the Jacobian is below this"}, \
    {OB_FOAM_OPTION(at, "foam-width", width), .min = 1e-3, .max = 10, \
     .help = "how much further below it forms at the full rate"}, \
    {OB_FOAM_OPTION(at, "foam-rate", rate), .min = 0, .max = 1000, \
     .units = "1/s", .help = "that full rate"}, \
    {OB_FOAM_OPTION(at, "foam-lifetime", lifetime), .min = 1e-3, .max = 100, \
     .units = "s", .help = "the time in which foam decays by a factor e"}, \
    {OB_FOAM_OPTION(at, "foam-step-hz", step_hz), .min = 1, .max = 1000, \
     .units = "Hz", .help = "the least number of foam steps a second"}
// clang-format on

/* The same rows, for an ob_surface_settings by itself. */
extern const ob_option ob_surface_options[];

/* Fills in the window's sizes that were not given. */
ob_surface_settings ob_surface_options_resolve(const ob_surface_settings *given,
                                               const ob_sea_params *params);

/* The first option whose values differ, or NULL. */
const ob_option *ob_surface_options_differ(const ob_surface_settings *a,
                                           const ob_surface_settings *b);
