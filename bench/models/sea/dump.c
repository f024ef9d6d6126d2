#include "models/sea/dump.h"

#include "cli/interrupt.h"
#include "core/memory.h"
#include "models/sea/dump_fault.h"
#include "reference/sea/reference.h"

#include <math.h>
#include <stdlib.h>

/* One cascade's worth. */
typedef struct {
    double complex *h0;
    double *plane;
} workspace;

typedef struct {
    const char *name;
    int cascade, frame; /* the frame is 0 for what does not change with time */
    ob_h5_type type;
    const void *values;
} plane;

static size_t samples_of(const dump_source *source)
{
    const size_t n = source->call->scenario->sea.n;
    return n * n;
}

size_t dump_host_bytes(int n, bool with_reference)
{
    return (size_t)n * n * (sizeof(double complex) + sizeof(double)) +
           (with_reference ? ref_frame_bytes(n) : 0);
}

ob_status dump_parse_names(const char *option_name, const char *text, const char *const *choices,
                           ob_int_list *list, ob_error *error)
{
    const ob_option option = {.name = option_name, .kind = OB_OPTION_CHOICES, .choices = choices};
    const ob_status status = text ? ob_option_parse(&option, text, list, error) : OB_OK;
    if (status != OB_OK)
        ob_error_prefix(error, "--%s: ", option_name);
    return status;
}

void dump_describe_run(ob_h5_writer *writer, const char *source_name, const ob_sea_config *config,
                       const ob_device *device, json_t *json)
{
    const ob_run *run = &config->run;
    const ob_setting facts[] = {
        {"source", source_name},
        {"plan", device ? ob_sea_config_name(config) : "none"},
        {"precision", ob_precision_names[run->precision]},
        {"storage", ob_storage_names[run->storage]},
        {"layout", ob_layout_names[run->layout]},
    };
    for (int i = 0; i < OB_COUNT(facts); i++) {
        ob_h5_put_text(writer, NULL, facts[i].name, facts[i].value);
        if (json)
            json_object_set_new(json, facts[i].name, json_string(facts[i].value));
    }
    ob_h5_put_text(writer, NULL, "device", device ? device->info.name : "none");
    ob_h5_put_text(writer, NULL, "driver", device ? device->info.driver : "none");
}

bool dump_is_finite(const void *values, ob_h5_type type, size_t count)
{
    const float *floats = values;
    const double *doubles = values;
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(type == OB_H5_FLOAT32 ? floats[i] : doubles[i]) != 0;
    return finite;
}

static ob_status write_plane(const dump_source *source, plane written, ob_error *error)
{
    OB_TRY(dump_interrupt_check(error));
    const size_t count = samples_of(source);
    char name[OB_H5_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", source->prefix, written.name);
    if (!dump_is_finite(written.values, written.type, count))
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s is not finite in cascade %d of frame %d, so nothing was written; %s",
                       name, written.cascade, written.frame,
                       source->call->run.storage == OB_STORAGE_FP16
                           ? "fp16 ends at 65504: use --storage native"
                           : "run verify on this scenario to find the stage");
    const size_t index =
        (size_t)written.frame * source->call->scenario->sea.cascades + written.cascade;
    return ob_h5_write(source->writer, name, (ob_h5_span){index * count, count}, written.type,
                       written.values, error);
}

/* The workspace holds h0, and V in its plane. */
static ob_status write_modes(dump_source *source, int cascade, const workspace *work,
                             ob_error *error)
{
    const size_t count = samples_of(source);
    plane written = {"variance", cascade, 0, OB_H5_FLOAT64, work->plane};
    OB_TRY(write_plane(source, written, error));
    for (size_t i = 0; i < count; i++) {
        source->variance += work->plane[i];
        work->plane[i] = creal(work->h0[i]);
    }
    written.name = "h0_re";
    OB_TRY(write_plane(source, written, error));
    for (size_t i = 0; i < count; i++)
        work->plane[i] = cimag(work->h0[i]);
    written.name = "h0_im";
    OB_TRY(write_plane(source, written, error));
    return source->fault ? dump_fault_write(source, cascade, work->h0, error) : OB_OK;
}

static ob_status write_device_frame(const dump_source *source, ob_sea *sea, int frame,
                                    void *samples, ob_error *error)
{
    const ob_scenario *scenario = source->call->scenario;
    const ob_h5_type type = source->call->run.precision == OB_FP64 ? OB_H5_FLOAT64 : OB_H5_FLOAT32;
    OB_TRY(ob_sea_enqueue_frame(sea, ob_times_tick(&scenario->time, frame), error));
    for (int cascade = 0; cascade < scenario->sea.cascades; cascade++) {
        for (ob_field field = 0; field < OB_FIELD_COUNT; field++) {
            if (!source->fields[field])
                continue;
            const plane written = {ob_fields[field].name, cascade, frame, type, samples};
            OB_TRY(ob_sea_read_field(sea, cascade, field, samples, error));
            OB_TRY(write_plane(source, written, error));
        }
    }
    return OB_OK;
}

static ob_status stream_device(dump_source *source, ob_sea *sea, const workspace *work,
                               ob_error *error)
{
    const ob_scenario *scenario = source->call->scenario;
    for (int cascade = 0; cascade < scenario->sea.cascades; cascade++) {
        OB_TRY(ob_sea_read_variance(sea, cascade, work->plane, error));
        OB_TRY(ob_sea_read_h0(sea, cascade, work->h0, error));
        OB_TRY(write_modes(source, cascade, work, error));
    }
    for (int frame = 0; !source->fault && frame < scenario->time.count; frame++) {
        OB_TRY(write_device_frame(source, sea, frame, work->plane, error));
        cli_report_progress(source->call->report, "device", frame + 1, scenario->time.count);
    }
    return OB_OK;
}

static ob_status write_reference_frame(const dump_source *source, ref_frame *reference, int cascade,
                                       int frame, ob_error *error)
{
    for (ob_field field = 0; field < OB_FIELD_COUNT; field++) {
        if (!source->fields[field])
            continue;
        const plane written = {ob_fields[field].name, cascade, frame, OB_H5_FLOAT64,
                               ref_frame_field(reference, field)};
        OB_TRY(write_plane(source, written, error));
    }
    return OB_OK;
}

static ob_status draw_modes(const dump_source *source, int cascade, const workspace *work,
                            ob_error *error)
{
    const ob_sea_params *params = &source->call->scenario->sea;
    if (source->mode_count == 0)
        return ref_modes(params, cascade, work->plane, work->h0, error);
    for (size_t i = 0; i < samples_of(source); i++)
        work->h0[i] = work->plane[i] = 0;
    for (const dump_mode *mode = source->modes; mode < source->modes + source->mode_count; mode++) {
        const int index = (mode->m + params->n / 2) * params->n + mode->n + params->n / 2;
        work->h0[index] = mode->h0;
        work->plane[index] = 2 * creal(mode->h0 * conj(mode->h0));
    }
    return OB_OK;
}

/* A cascade at a time, so that only one h0 is held. */
static ob_status stream_reference(dump_source *source, ref_frame *reference, const workspace *work,
                                  ob_error *error)
{
    const ob_sea_params *params = &source->call->scenario->sea;
    const ob_times *times = &source->call->scenario->time;
    for (int cascade = 0; cascade < params->cascades; cascade++) {
        OB_TRY(draw_modes(source, cascade, work, error));
        OB_TRY(write_modes(source, cascade, work, error));
        for (int frame = 0; !source->fault && frame < times->count; frame++) {
            ref_frame_evolve(reference, params, cascade, work->h0, ob_times_tick(times, frame));
            OB_TRY(write_reference_frame(source, reference, cascade, frame, error));
            cli_report_progress(source->call->report, "reference",
                                (long)cascade * times->count + frame + 1,
                                (long)params->cascades * times->count);
        }
    }
    return OB_OK;
}

/* From the sea if there is one, else from the reference. */
static ob_status stream(dump_source *source, ob_sea *sea, ref_frame *reference, ob_error *error)
{
    workspace work = {0};
    ob_status status = OB_ALLOCATE(work.h0, samples_of(source), error);
    if (status == OB_OK)
        status = OB_ALLOCATE(work.plane, samples_of(source), error);
    if (status == OB_OK)
        status = sea ? stream_device(source, sea, &work, error)
                     : stream_reference(source, reference, &work, error);
    free(work.h0);
    free(work.plane);
    return status;
}

ob_status dump_write_device(dump_source *source, ob_sea *sea, ob_error *error)
{
    return stream(source, sea, NULL, error);
}

ob_status dump_write_reference(dump_source *source, ob_error *error)
{
    ref_frame *reference = NULL;
    OB_TRY(ref_frame_create(source->call->scenario->sea.n, &reference, error));
    const ob_status status = stream(source, NULL, reference, error);
    ref_frame_destroy(&reference);
    return status;
}
