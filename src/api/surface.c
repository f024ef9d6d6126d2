/* All cascades summed on a window. */
#include "sea/surface/surface.h"
#include "api/handle.h"
#include "core/memory.h"
#include "core/text.h"
#include "params/surface_options.h"

#include <stdlib.h>

#define USUAL_FIELDS (OB_SURFACE_BIT(OB_SURFACE_MIN_STRETCH + 1) - 1)

struct oceanbench_surface {
    oceanbench_sea *sea;
    long changes; /* the sea's, when this was made */
    oceanbench_surface_request request;
    bool is_cancelled;
    ob_surface_config config;
    ob_surface *surface;
    oceanbench_surface_description description;
    oceanbench_column columns[OB_SURFACE_FIELD_COUNT];
};

typedef struct {
    ob_surface_settings surface;
    ob_int_list fields;
} choices;

static ob_status choose(const ob_option *options, oceanbench_setting setting, choices *chosen,
                        ob_error *error)
{
    if (!setting.key || !setting.value)
        return OB_FAIL(error, OB_BAD_INPUT, "an option has a NULL key or value; give both");
    const ob_option *option = ob_option_find(options, setting.key);
    if (option && ob_option_parse(option, setting.value, chosen, error) == OB_OK)
        return OB_OK;
    ob_suggestion suggestion = {.word = setting.key};
    for (; options->name; options++)
        ob_suggestion_offer(&suggestion, options->name);
    if (!option && suggestion.nearest)
        ob_error_set(error, "a surface has no such option; did you mean %s?", suggestion.nearest);
    else if (!option)
        ob_error_set(error, "a surface has no such option; docs/guide/surface.md lists them");
    ob_error_prefix(error, "--%.80s: ", setting.key);
    return OB_BAD_INPUT;
}

static ob_status read_options(void *context, ob_error *error)
{
    oceanbench_surface *surface = context;
    const char *names[OB_SURFACE_FIELD_COUNT + 1] = {0};
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        names[i] = ob_surface_fields[i].name;
    const ob_option options[] = {
        OB_SURFACE_OPTIONS(offsetof(choices, surface)),
        {OB_OPTION("surface-fields", CHOICES, choices, fields), .choices = names},
        {0},
    };
    choices chosen = {.surface = OB_SURFACE_SETTINGS_DEFAULT};
    for (const oceanbench_setting *each = surface->request.options;
         each && (each->key || each->value); each++)
        OB_TRY(choose(options, *each, &chosen, error));
    const ob_surface_settings settings =
        ob_surface_options_resolve(&chosen.surface, &surface->sea->state.scenario->sea);
    surface->config = (ob_surface_config){.window = settings.window,
                                          .interpolation = settings.interpolation,
                                          .fields = chosen.fields.count ? 0 : USUAL_FIELDS,
                                          .foam = settings.foam};
    for (int i = 0; i < chosen.fields.count; i++)
        surface->config.fields |= OB_SURFACE_BIT(chosen.fields.values[i]);
    return OB_OK;
}

static ob_status report(void *context, long done, long total, ob_error *error)
{
    oceanbench_surface *surface = context;
    const oceanbench_surface_request *request = &surface->request;
    surface->is_cancelled =
        request->progress && request->progress(request->progress_context, done, total);
    return surface->is_cancelled ? OB_FAIL(error, OB_BAD_INPUT, "cancelled") : OB_OK;
}

static ob_status build(oceanbench_surface *surface, const oceanbench_surface_request *request,
                       ob_error *error)
{
    if (request)
        OB_TRY(ob_api_copy_sized(
            request, offsetof(oceanbench_surface_request, progress_context) + sizeof(void *),
            &surface->request, sizeof surface->request, error));
    OB_TRY(ob_api_in_c_locale(read_options, surface, error));
    surface->config.progress = (ob_foam_progress){report, surface};
    const ob_window *window = &surface->config.window;
    oceanbench_surface_description *description = &surface->description;
    *description = (oceanbench_surface_description){0,
                                                    surface->columns,
                                                    window->columns,
                                                    window->rows,
                                                    window->east,
                                                    window->north,
                                                    window->width,
                                                    window->height};
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        if (surface->config.fields & OB_SURFACE_BIT(i))
            surface->columns[description->column_count++] = ob_api_column(&ob_surface_fields[i]);
    return ob_surface_create(surface->sea->sea, &surface->config, &surface->surface, error);
}

static ob_status create(oceanbench_sea *sea, const oceanbench_surface_request *request,
                        oceanbench_surface **surface, ob_error *error)
{
    OB_API_REQUIRE(surface, error);
    *surface = NULL;
    OB_API_REQUIRE(sea, error);
    OB_TRY(OB_ALLOCATE(*surface, 1, error));
    **surface = (oceanbench_surface){.sea = sea, .changes = sea->changes};
    const ob_status status = build(*surface, request, error);
    if (status != OB_OK)
        oceanbench_surface_destroy(surface);
    return status;
}

oceanbench_status oceanbench_surface_create(oceanbench_sea *sea,
                                            const oceanbench_surface_request *request,
                                            oceanbench_surface **surface, oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(create(sea, request, surface, &cause), &cause, error);
}

void oceanbench_surface_destroy(oceanbench_surface **surface)
{
    if (!surface || !*surface)
        return;
    ob_surface_destroy(&(*surface)->surface);
    free(*surface);
    *surface = NULL;
}

const oceanbench_surface_description *oceanbench_surface_describe(const oceanbench_surface *surface)
{
    return surface ? &surface->description : NULL;
}

static ob_status read_window(oceanbench_surface *surface, double seconds, char *samples,
                             size_t bytes, ob_error *error)
{
    OB_API_REQUIRE(surface, error);
    surface->is_cancelled = false;
    OB_API_REQUIRE(samples, error);
    oceanbench_sea *sea = surface->sea;
    if (surface->changes != sea->changes)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the sea's state has changed; create the surface again");
    const oceanbench_surface_description *window = &surface->description;
    int64_t ticks = 0;
    OB_TRY(ob_api_ticks(seconds, &ticks, error));
    OB_TRY(ob_api_check_array(bytes, (size_t)window->column_count * window->ny * window->nx,
                              ob_api_is_double(sea), "the surface", error));
    sea->has_frame = false;
    OB_TRY(ob_surface_advance(surface->surface, ticks, error));
    ob_api_note_frame(sea, ticks);
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++) {
        if (!(surface->config.fields & OB_SURFACE_BIT(i)))
            continue;
        OB_TRY(ob_surface_read(surface->surface, i, samples, error));
        samples += bytes / window->column_count;
    }
    return OB_OK;
}

oceanbench_status oceanbench_surface_read(oceanbench_surface *surface, double seconds,
                                          void *samples, size_t bytes, oceanbench_error *error)
{
    ob_error cause;
    const oceanbench_status status =
        ob_api_result(read_window(surface, seconds, samples, bytes, &cause), &cause, error);
    return surface && surface->is_cancelled ? OCEANBENCH_CANCELLED : status;
}
