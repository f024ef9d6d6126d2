#include "harness/file.h"

#include "cli/interrupt.h"
#include "core/memory.h"
#include "scenario/dump/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const model_source_names[] = {"device", "reference", "both", NULL};

static ob_precision precision_of(const model_file *file)
{
    return file->source == SOURCE_REFERENCE ? OB_FP64 : file->current->run->call->run.precision;
}

/* In front of the names of a side's variables. */
static const char *prefix_of(const model_file *file, bool is_reference)
{
    return is_reference && file->source == SOURCE_BOTH ? OB_DUMP_REFERENCE_PREFIX : "";
}

static int cascades_of(const model_case *current)
{
    return current->cascades > 0 ? current->cascades : 1;
}

ob_status model_file_open_sides(model_file *file, ob_error *error)
{
    model_case *current = file->current;
    const model *m = current->model;
    if (file->source != SOURCE_REFERENCE) {
        if (m->self_test)
            OB_TRY(m->self_test(current, error));
        OB_TRY(m->device.create(current, current->variants, &file->device, error));
    }
    return file->source == SOURCE_DEVICE
               ? OB_OK
               : m->reference.create(current, NULL, &file->reference, error);
}

static void close_sides(model_file *file)
{
    if (file->device)
        file->current->model->device.destroy(file->device);
    if (file->reference)
        file->current->model->reference.destroy(file->reference);
    file->device = file->reference = NULL;
}

void model_file_close(model_file *file)
{
    ob_h5_writer_discard(&file->writer);
    close_sides(file);
}

ob_status model_file_advance(model_file *file, int cascade, double seconds, ob_error *error)
{
    const model *m = file->current->model;
    if (file->device && file->reference && m->advance_both)
        return m->advance_both(file->device, file->reference, seconds, error);
    if (file->device)
        OB_TRY(m->device.advance(file->device, cascade, seconds, error));
    return file->reference ? m->reference.advance(file->reference, cascade, seconds, error) : OB_OK;
}

typedef struct {
    char text[OB_H5_NAME_SIZE];
} variable_name;

/* `part` is 0, or 1 for the imaginary part of a complex field. */
static variable_name name_of(const char *prefix, const model_field *field, int part)
{
    variable_name name;
    const char *suffix = !(field->uses & FIELD_COMPLEX) ? "" : part ? "_im" : "_re";
    snprintf(name.text, sizeof name.text, "%.8s%.48s%s", prefix, field->name, suffix);
    return name;
}

static void add_variables(model_file *file, const model_case *current, const model_field *field,
                          bool is_reference)
{
    const bool is_double =
        is_reference || precision_of(file) == OB_FP64 || (field->uses & FIELD_DOUBLE);
    const ob_tolerance limit = current->model->tolerance(
        current, &(tolerance_query){field, SPAN_TWO_RUNS, .format = OB_FORMAT_FP32});
    ob_h5_row row = {.units = field->units,
                     .type = is_double ? OB_H5_FLOAT64 : OB_H5_FLOAT32,
                     .coordinates = field->coordinates,
                     .tolerance = {limit.rel_l2, limit.max_over_rms, limit.rms_floor}};
    const char *const axes[] = {field->uses & FIELD_CONSTANT ? NULL : "time",
                                current->cascades > 0 ? "cascade" : NULL, field->axes[0],
                                field->axes[1], field->axes[2]};
    for (int i = 0, rank = 0; i < OB_COUNT(axes); i++)
        if (axes[i])
            row.axes[rank++] = axes[i];
    for (int part = 0; part <= ((field->uses & FIELD_COMPLEX) != 0); part++) {
        const variable_name name = name_of(prefix_of(file, is_reference), field, part);
        row.name = name.text;
        row.long_name = part ? field->imaginary_long_name : field->long_name;
        ob_h5_layout_add(&file->layout, "", &row);
    }
}

void model_file_lay_out(model_file *file, size_t frames, bool grows)
{
    ob_dump_add_time(&file->layout, frames, grows);
    for (const model_case *current = file->current; current; current = current->companion) {
        current->model->file.lay_out(current, &file->layout);
        for (model_source side = SOURCE_DEVICE; side <= SOURCE_REFERENCE; side++)
            for (int i = 0; i < current->field_count; i++)
                if ((file->source == side || file->source == SOURCE_BOTH) &&
                    (current->fields[i].uses & FIELD_DUMPED))
                    add_variables(file, current, &current->fields[i], side == SOURCE_REFERENCE);
    }
}

ob_status model_file_begin(model_file *file, const char *path, ob_error *error)
{
    const ob_device *device = file->source == SOURCE_REFERENCE ? NULL : file->current->run->device;
    OB_TRY(ob_h5_writer_create(path, &file->layout, &file->writer, error));
    const ob_setting facts[] = {
        {"source", model_source_names[file->source]},
        {"precision", ob_precision_names[precision_of(file)]},
        {"device", device ? device->info.name : "none"},
        {"driver", device ? device->info.driver : "none"},
    };
    for (int i = 0; i < OB_COUNT(facts); i++)
        ob_h5_put_text(file->writer, NULL, facts[i].name, facts[i].value);
    for (const model_case *current = file->current; current; current = current->companion)
        OB_TRY(current->model->file.begin(current, file->writer, error));
    return OB_OK;
}

static bool is_finite(const model_values *read, size_t count)
{
    const float *floats = read->values;
    const double *doubles = read->values;
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(read->is_double ? doubles[i] : floats[i]) != 0;
    return finite;
}

static ob_status write_parts(model_file *file, const char *prefix, const model_field *field,
                             ob_h5_span span, const model_values *read, ob_error *error)
{
    double *plane = NULL;
    ob_status status = OB_ALLOCATE(plane, span.count, error);
    for (int part = 0; part < 2 && status == OB_OK; part++) {
        for (size_t i = 0; i < span.count; i++)
            plane[i] = ob_real_at(read->values, 2 * i + part, read->is_double);
        status = ob_h5_write(file->writer, name_of(prefix, field, part).text, span, OB_H5_FLOAT64,
                             plane, error);
    }
    free(plane);
    return status;
}

static ob_status write_field(model_file *file, bool is_reference, const model_field *field,
                             int cascade, size_t frame, ob_error *error)
{
    const model_case *current = file->current;
    const model_side *side = is_reference ? &current->model->reference : &current->model->device;
    const char *prefix = prefix_of(file, is_reference);
    const bool is_complex = field->uses & FIELD_COMPLEX;
    const size_t count = model_field_samples(field);
    model_values read = {0};
    OB_TRY(side->read(is_reference ? file->reference : file->device, cascade, field, &read, error));
    if (!(field->uses & FIELD_MAY_BE_NAN) && !is_finite(&read, is_complex ? 2 * count : count))
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "%s%s is not finite in frame %zu, so it was not written; %s", prefix,
                       field->name, frame,
                       read.storage == OB_FORMAT_FP16 && !is_reference
                           ? "fp16 ends at 65504: use --storage native"
                           : "run verify with the same options to find the stage");
    const ob_h5_span span = {(frame * cascades_of(current) + cascade) * count, count};
    return is_complex
               ? write_parts(file, prefix, field, span, &read, error)
               : ob_h5_write(file->writer, name_of(prefix, field, 0).text, span,
                             read.is_double ? OB_H5_FLOAT64 : OB_H5_FLOAT32, read.values, error);
}

static ob_status write_fields(model_file *file, unsigned constant, int cascade, size_t frame,
                              ob_error *error)
{
    for (int i = 0; i < file->current->field_count; i++) {
        const model_field *field = &file->current->fields[i];
        if ((field->uses & (FIELD_DUMPED | FIELD_CONSTANT)) != (FIELD_DUMPED | constant))
            continue;
        if (file->device)
            OB_TRY(write_field(file, false, field, cascade, frame, error));
        if (file->reference)
            OB_TRY(write_field(file, true, field, cascade, frame, error));
    }
    return OB_OK;
}

ob_status model_file_write_constants(model_file *file, int cascade, ob_error *error)
{
    return write_fields(file, FIELD_CONSTANT, cascade, 0, error);
}

ob_status model_file_write_frame(model_file *file, int cascade, size_t frame, ob_error *error)
{
    return write_fields(file, 0, cascade, frame, error);
}

ob_status model_file_write_time(model_file *file, size_t frame, double seconds, ob_error *error)
{
    return ob_h5_write(file->writer, "time", (ob_h5_span){frame, 1}, OB_H5_FLOAT64, &seconds,
                       error);
}

/* A device computes all cascades of a frame at once, and the reference holds one at a time. */
static ob_status stream(model_file *file, ob_error *error)
{
    const long frames = model_time_count(file->current), cascades = cascades_of(file->current);
    for (long i = 0; i < frames * cascades; i++) {
        const int cascade = (int)(file->device ? i % cascades : i / frames);
        const int frame = (int)(file->device ? i / cascades : i % frames);
        OB_TRY(model_progress(file->current, file->device ? "device" : "reference", i,
                              frames * cascades, error));
        if (frame == 0)
            OB_TRY(model_file_write_constants(file, cascade, error));
        OB_TRY(model_file_advance(file, cascade, model_seconds(file->current, frame), error));
        OB_TRY(model_file_write_frame(file, cascade, (size_t)frame, error));
    }
    return OB_OK;
}

static ob_status stream_sides(model_file *file, ob_error *error)
{
    OB_TRY(model_file_open_sides(file, error));
    if (file->source != SOURCE_BOTH || file->current->cascades == 0)
        return stream(file, error);
    void *reference = file->reference;
    file->reference = NULL;
    const ob_status status = stream(file, error);
    close_sides(file);
    file->reference = reference;
    OB_TRY(status);
    return stream(file, error);
}

ob_status model_file_write_whole(model_file *file, ob_error *error)
{
    model_case *first = file->current;
    /* The companion comes first, as it may yet be refused. */
    model_case *const order[] = {first->companion, first};
    for (int i = !first->companion; i < OB_COUNT(order); i++) {
        file->current = order[i];
        const ob_status status = stream_sides(file, error);
        close_sides(file);
        file->current = first;
        OB_TRY(status);
    }
    for (int frame = 0; frame < model_time_count(first); frame++)
        OB_TRY(model_file_write_time(file, (size_t)frame, model_seconds(first, frame), error));
    OB_TRY(cli_report_check(first->run->call->report, error));
    OB_TRY(dump_interrupt_check(error));
    return ob_h5_writer_commit(&file->writer, error);
}
