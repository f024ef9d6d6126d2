#include "models/sea/surface/dump.h"

#include "cli/interrupt.h"
#include "core/memory.h"
#include "models/sea/surface/reference.h"
#include "reference/sea/foam.h"
#include "sea/surface/surface.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define JACOBIANS (OB_SURFACE_BIT(OB_SURFACE_JACOBIAN) | OB_SURFACE_BIT(OB_SURFACE_JACOBIAN_FD))

enum { OWN_PLANES = 2, REFERENCE_FOAM_PLANES = 3 };

typedef struct {
    dump_surface *surface;
    const dump_source *source;
    ob_surface *on_device; /* NULL for the reference, which has the next three */
    surface_reference reference;
    ref_foam *foam;
    const double *cover;
    ob_h5_type type; /* of the planes */
    void *plane, *jacobian;
    size_t samples;
    int frame;
} stream;

ob_status dump_surface_choose_fields(dump_surface *surface, const char *names, ob_layout layout,
                                     ob_error *error)
{
    const char *choices[OB_SURFACE_FIELD_COUNT + 1] = {0};
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        choices[i] = ob_surface_fields[i].name;
    ob_int_list listed = {0};
    OB_TRY(dump_parse_names("surface-fields", names, choices, &listed, error));
    surface->fields = names ? 0 : ob_surface_possible_fields(layout);
    for (int i = 0; i < listed.count; i++)
        surface->fields |= OB_SURFACE_BIT(listed.values[i]);
    return OB_OK;
}

static size_t samples_of(const dump_surface *surface)
{
    return (size_t)surface->settings.window.columns * (size_t)surface->settings.window.rows;
}

size_t dump_surface_host_bytes(const dump_surface *surface, const ob_sea_params *params,
                               bool with_reference)
{
    const size_t plane = samples_of(surface) * sizeof(double);
    return OWN_PLANES * plane +
           (with_reference ? REFERENCE_FOAM_PLANES * plane + surface_reference_bytes(params) : 0);
}

static ob_status show_foam_progress(void *context, long done, long total, ob_error *error)
{
    const stream *s = context;
    const cli_call *call = s->source->call;
    cli_report_progress(call->report, "surface", s->frame * total + done,
                        call->scenario->time.count * total);
    return dump_interrupt_check(error);
}

static ob_status advance(stream *s, int64_t ticks, ob_error *error)
{
    if (s->on_device)
        return ob_surface_advance(s->on_device, ticks, error);
    if (s->foam)
        s->cover = ref_foam_advance(s->foam, s->reference.surface, ticks);
    else
        ref_surface_evolve(s->reference.surface, ticks);
    return OB_OK;
}

static ob_status fetch(stream *s, ob_surface_field field, void *plane, ob_error *error)
{
    if (s->on_device)
        return ob_surface_read(s->on_device, field, plane, error);
    if (field == OB_SURFACE_FOAM)
        memcpy(plane, s->cover, s->samples * sizeof *s->cover);
    else
        ref_surface_field(s->reference.surface, &s->surface->settings.window, field, plane);
    return OB_OK;
}

static void tally_jacobians(stream *s)
{
    const bool is_double = s->type == OB_H5_FLOAT64;
    for (size_t i = 0; i < s->samples; i++) {
        const double spectral = ob_real_at(s->jacobian, i, is_double);
        const double difference = ob_real_at(s->plane, i, is_double) - spectral;
        s->surface->jacobian_squares += (spectral - 1) * (spectral - 1);
        s->surface->difference_squares += difference * difference;
    }
}

static ob_status write_field(stream *s, ob_surface_field field, ob_error *error)
{
    OB_TRY(dump_interrupt_check(error));
    void *plane = field == OB_SURFACE_JACOBIAN ? s->jacobian : s->plane;
    OB_TRY(fetch(s, field, plane, error));
    char name[OB_H5_NAME_SIZE];
    snprintf(name, sizeof name, "%s" OB_DUMP_SURFACE_PREFIX "%s", s->source->prefix,
             ob_surface_fields[field].name);
    if (!dump_is_finite(plane, s->type, s->samples))
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s is not finite in frame %d, so nothing was written; run verify --with "
                       "surface on this scenario to find the stage",
                       name, s->frame);
    if (field == OB_SURFACE_JACOBIAN_FD && (s->surface->fields & JACOBIANS) == JACOBIANS)
        tally_jacobians(s);
    return ob_h5_write(s->source->writer, name, (ob_h5_span){s->frame * s->samples, s->samples},
                       s->type, plane, error);
}

static ob_status open_source(stream *s, ob_sea *sea, ob_error *error)
{
    const ob_surface_settings *settings = &s->surface->settings;
    const ob_surface_config config = {settings->window, settings->interpolation, s->surface->fields,
                                      settings->foam, .progress = {show_foam_progress, s}};
    if (sea)
        return ob_surface_create(sea, &config, &s->on_device, error);
    OB_TRY(surface_reference_create(&s->source->call->scenario->sea, NULL, settings->interpolation,
                                    &s->reference, error));
    if (s->surface->fields & OB_SURFACE_BIT(OB_SURFACE_FOAM))
        return ref_foam_create(&settings->foam, &settings->window, &s->foam, error);
    return OB_OK;
}

static ob_status write_frames(stream *s, ob_sea *sea, ob_error *error)
{
    const cli_call *call = s->source->call;
    const ob_times *times = &call->scenario->time;
    OB_TRY(open_source(s, sea, error));
    s->plane = ob_calloc(s->samples, sizeof(double), error);
    s->jacobian = ob_calloc(s->samples, sizeof(double), error);
    OB_TRY(OB_NO_MEMORY_UNLESS(s->plane && s->jacobian));
    for (; s->frame < times->count; s->frame++) {
        cli_report_progress(call->report, sea ? "surface" : "reference surface", s->frame,
                            times->count);
        OB_TRY(advance(s, ob_times_tick(times, s->frame), error));
        for (ob_surface_field field = 0; field < OB_SURFACE_FIELD_COUNT; field++)
            if (s->surface->fields & OB_SURFACE_BIT(field))
                OB_TRY(write_field(s, field, error));
    }
    return OB_OK;
}

ob_status dump_surface_write(dump_surface *surface, const dump_source *source, ob_sea *sea,
                             ob_error *error)
{
    const bool is_float = sea && source->call->run.precision == OB_FP32;
    stream s = {.surface = surface,
                .source = source,
                .type = is_float ? OB_H5_FLOAT32 : OB_H5_FLOAT64,
                .samples = samples_of(surface)};
    const ob_status status = write_frames(&s, sea, error);
    ob_surface_destroy(&s.on_device);
    ref_foam_destroy(&s.foam);
    surface_reference_destroy(&s.reference);
    free(s.plane);
    free(s.jacobian);
    return status;
}

void dump_surface_summarise(const dump_surface *surface, cli_report *report)
{
    const ob_window *window = &surface->settings.window;
    json_t *fields = json_array();
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        if (surface->fields & OB_SURFACE_BIT(i))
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
}
