#include "models/sea/surface/dump.h"

#include "core/memory.h"
#include "models/sea/surface/reference.h"
#include "reference/sea/foam.h"
#include "scenario/dump/surface.h"
#include "sea/surface/surface.h"

#include <math.h>
#include <stdlib.h>

#define JACOBIANS (OB_SURFACE_BIT(OB_SURFACE_JACOBIAN) | OB_SURFACE_BIT(OB_SURFACE_JACOBIAN_FD))

enum { OWN_PLANES = 2, REFERENCE_FOAM_PLANES = 3 };

typedef struct {
    surface_case *owner;
    bool is_first_source, is_double;
    ob_sea *sea;
    ob_surface *on_device; /* NULL for the reference, which has the next three */
    surface_reference reference;
    ref_foam *foam;
    const double *cover;
    double *plane, *jacobian;
} surface_side;

static surface_case *surface_of(const model_case *current)
{
    return (surface_case *)current->inputs;
}

static size_t samples_of(const surface_case *surface)
{
    return model_field_samples(surface->fields);
}

static ob_status show_foam_progress(void *current, long done, long total, ob_error *error)
{
    return model_progress(current, "foam", done, total, error);
}

static ob_status create(const model_case *current, const model_variant *variant, void **side,
                        ob_error *error)
{
    surface_case *surface = surface_of(current);
    const model_run *run = current->run;
    const ob_sea_params *params = &run->call->scenario->sea;
    const ob_surface_settings *settings = &surface->settings;
    surface_side *s = *side = ob_calloc(1, sizeof *s, error);
    OB_TRY(OB_NO_MEMORY_UNLESS(s));
    *s = (surface_side){surface, variant || !run->device,
                        .is_double = !variant || run->call->run.precision == OB_FP64};
    OB_TRY(OB_ALLOCATE(s->plane, samples_of(surface), error));
    OB_TRY(OB_ALLOCATE(s->jacobian, samples_of(surface), error));
    if (variant) {
        const ob_surface_config config = {settings->window, settings->interpolation,
                                          surface->chosen, settings->foam,
                                          .progress = {show_foam_progress, &surface->current}};
        OB_TRY(ob_sea_create(run->device, params, variant->config, &s->sea, error));
        OB_TRY(surface_self_test(run->device, params, s->sea, &config, error));
        return ob_surface_create(s->sea, &config, &s->on_device, error);
    }
    OB_TRY(surface_reference_create(params, NULL, settings->interpolation, &s->reference, error));
    if (surface->chosen & OB_SURFACE_BIT(OB_SURFACE_FOAM))
        return ref_foam_create(&settings->foam, &settings->window, &s->foam, error);
    return OB_OK;
}

static void destroy(void *side)
{
    surface_side *s = side;
    ob_surface_destroy(&s->on_device);
    ob_sea_destroy(&s->sea);
    ref_foam_destroy(&s->foam);
    surface_reference_destroy(&s->reference);
    free(s->plane);
    free(s->jacobian);
    free(s);
}

static ob_status advance(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    surface_side *s = side;
    if (s->on_device)
        return ob_surface_advance(s->on_device, sea_ticks(seconds), error);
    if (s->foam)
        s->cover = ref_foam_advance(s->foam, s->reference.surface, sea_ticks(seconds));
    else
        ref_surface_evolve(s->reference.surface, sea_ticks(seconds));
    return OB_OK;
}

static void tally_jacobians(const surface_side *s)
{
    for (size_t i = 0; i < samples_of(s->owner); i++) {
        const double spectral = ob_real_at(s->jacobian, i, s->is_double);
        const double difference = ob_real_at(s->plane, i, s->is_double) - spectral;
        s->owner->jacobian_squares += (spectral - 1) * (spectral - 1);
        s->owner->difference_squares += difference * difference;
    }
}

static ob_status read_field(void *side, int cascade, const model_field *field, model_values *read,
                            ob_error *error)
{
    (void)cascade;
    surface_side *s = side;
    double *plane = field->id == OB_SURFACE_JACOBIAN ? s->jacobian : s->plane;
    *read = (model_values){plane, s->is_double, s->is_double ? OB_FORMAT_FP64 : OB_FORMAT_FP32};
    if (s->on_device)
        OB_TRY(ob_surface_read(s->on_device, field->id, plane, error));
    else if (field->id == OB_SURFACE_FOAM)
        read->values = s->cover;
    else
        ref_surface_field(s->reference.surface, &s->owner->settings.window, field->id, plane);
    if (s->is_first_source && field->id == OB_SURFACE_JACOBIAN_FD &&
        (s->owner->chosen & JACOBIANS) == JACOBIANS)
        tally_jacobians(s);
    return OB_OK;
}

static void lay_out(const model_case *current, ob_h5_layout *layout)
{
    ob_dump_add_window(layout, &surface_of(current)->settings.window);
}

static ob_status begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error)
{
    return ob_dump_write_surface_settings(writer, &surface_of(current)->settings, error);
}

static ob_status summarise(const model_case *current, ob_error *error)
{
    const surface_case *surface = surface_of(current);
    cli_report *report = current->run->call->report;
    const ob_window *window = &surface->settings.window;
    json_t *fields = json_array();
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        if (surface->chosen & OB_SURFACE_BIT(i))
            json_array_append_new(fields, json_string(ob_surface_fields[i].name));
    cli_report_line(report, "Window: %g x %g m from (%.12g, %.12g), %d x %d samples, fields %zu",
                    window->width, window->height, window->east, window->north, window->columns,
                    window->rows, json_array_size(fields));
    const double fd_error = sqrt(surface->difference_squares / surface->jacobian_squares);
    if (isfinite(fd_error))
        cli_report_line(report,
                        "The finite-difference Jacobian is %.3g %% of the rms of J - 1 away from "
                        "the spectral one.",
                        100 * fd_error);
    json_object_update_new(cli_report_json(report),
                           json_pack("{so so}", "surface_fields", fields, "jacobian_fd_error",
                                     ob_json_number(fd_error)));
    return cli_report_check(report, error);
}

static const model surface_model = {
    .device = {create, advance, read_field, destroy},
    .reference = {create, advance, read_field, destroy},
    .tolerance = sea_tolerance,
    .file = {lay_out, begin_file, summarise},
};

static ob_status choose_fields(surface_case *surface, const char *text, ob_layout layout,
                               ob_error *error)
{
    const char *names[OB_SURFACE_FIELD_COUNT + 1] = {0};
    for (int id = 0; id < OB_SURFACE_FIELD_COUNT; id++)
        names[id] = ob_surface_fields[id].name;
    ob_int_list listed = {0};
    OB_TRY(sea_parse_names("surface-fields", text, names, &listed, error));
    surface->chosen = text ? 0 : ob_surface_possible_fields(layout);
    for (int i = 0; i < listed.count; i++)
        surface->chosen |= OB_SURFACE_BIT(listed.values[i]);
    const ob_window *window = &surface->settings.window;
    for (int id = 0; id < OB_SURFACE_FIELD_COUNT; id++) {
        model_field *field = &surface->fields[id];
        *field = model_field_from(&ob_surface_fields[id], id, window->rows, window->columns);
        snprintf(field->name, sizeof field->name, OB_DUMP_SURFACE_PREFIX "%s", names[id]);
        field->axes[0] = "north";
        field->axes[1] = "east";
        field->uses = surface->chosen & OB_SURFACE_BIT(id) ? FIELD_DUMPED : 0;
    }
    return OB_OK;
}

ob_status surface_case_choose(surface_case *surface, const model_run *run, ob_layout layout,
                              ob_error *error)
{
    const sea_settings *chosen = run->call->settings, *usual = run->call->command->defaults;
    const ob_sea_params *params = &run->call->scenario->sea;
    const ob_option *changed = ob_surface_options_differ(&chosen->surface, &usual->surface);
    if (chosen->with_surface && chosen->without_surface)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--surface and --no-surface exclude each other; keep one");
    if (!chosen->with_surface && (changed || chosen->surface_fields))
        return OB_FAIL(error, OB_BAD_INPUT, "--%s does nothing by itself: add --surface",
                       changed ? changed->name : "surface-fields");
    if (!chosen->with_surface)
        return OB_OK;
    *surface = (surface_case){.current = {.inputs = surface,
                                          .fields = surface->fields,
                                          .field_count = OB_SURFACE_FIELD_COUNT,
                                          .times = &run->call->scenario->time,
                                          .model = &surface_model},
                              .settings = ob_surface_options_resolve(&chosen->surface, params)};
    OB_TRY(choose_fields(surface, chosen->surface_fields, layout, error));
    const size_t plane = samples_of(surface) * sizeof(double);
    const size_t of_reference =
        (OWN_PLANES + REFERENCE_FOAM_PLANES) * plane + surface_reference_bytes(params);
    const ob_status status =
        ob_host_require(OWN_PLANES * plane + (run->needs_reference ? of_reference : 0), error);
    if (status != OB_OK)
        ob_error_prefix(error, "with this --window-columns and --window-rows ");
    return status;
}
