#include "params/surface_options.h"

const ob_option ob_surface_options[] = {OB_SURFACE_OPTIONS(0), {0}};

ob_surface_settings ob_surface_options_resolve(const ob_surface_settings *given,
                                               const ob_sea_params *params)
{
    ob_surface_settings resolved = *given;
    ob_window *window = &resolved.window;
    window->width = window->width > 0 ? window->width : params->tiles[0];
    window->height = window->height > 0 ? window->height : window->width;
    window->columns = window->columns > 0 ? window->columns : params->n;
    window->rows = window->rows > 0 ? window->rows : window->columns;
    return resolved;
}

static double number_of(const ob_option *option, const ob_surface_settings *settings)
{
    const void *value = (const char *)settings + option->offset;
    return option->kind == OB_OPTION_REAL ? *(const double *)value : *(const int *)value;
}

const ob_option *ob_surface_options_differ(const ob_surface_settings *a,
                                           const ob_surface_settings *b)
{
    for (const ob_option *option = ob_surface_options; option->name; option++)
        if (number_of(option, a) != number_of(option, b))
            return option;
    return NULL;
}
