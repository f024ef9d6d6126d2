#include "commands/render/field.h"

#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A limit on each axis keeps the products of a damaged file's lengths in range. */
enum { MAX_AXIS_LENGTH = 1 << 27 };

typedef struct {
    const ob_h5_reader *reader;
    char text[1500];
} map_names;

static void list_if_map(const char *name, void *context)
{
    map_names *names = context;
    ob_h5_type type = 0;
    ob_h5_shape shape;
    ob_error ignored;
    const size_t used = strlen(names->text);
    if (ob_h5_inspect(names->reader, name, &type, &shape, &ignored) == OB_OK && shape.rank >= 2)
        snprintf(names->text + used, sizeof names->text - used, "%s%s", used ? ", " : "", name);
}

static ob_status refuse_name(const dump_field *field, ob_error *error)
{
    map_names names = {.reader = field->reader};
    OB_TRY(ob_h5_list(field->reader, list_if_map, &names, error));
    return OB_FAIL(error, OB_BAD_INPUT, "--map: %s has no map '%.80s'; choose from %s",
                   ob_h5_reader_path(field->reader), field->name,
                   *names.text ? names.text : "the fields of another file");
}

static ob_status read_units(const ob_h5_reader *reader, const char *variable, char **units,
                            ob_error *error)
{
    if (!*variable || !ob_h5_has_attribute(reader, variable, "units"))
        return OB_ALLOCATE(*units, 1, error);
    OB_TRY(ob_h5_get_text(reader, variable, "units", units, error));
    if (strcmp(*units, "1") == 0)
        **units = '\0';
    return OB_OK;
}

static ob_status read_axis(dump_field *field, int index, size_t length, ob_error *error)
{
    field_axis *axis = &field->axes[index];
    if (length > MAX_AXIS_LENGTH)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: %s has an axis of %zu samples; the limit is %d",
                       ob_h5_reader_path(field->reader), field->name, length, MAX_AXIS_LENGTH);
    axis->length = length;
    ob_h5_get_axis(field->reader, field->name, index, axis->name);
    OB_TRY(read_units(field->reader, axis->name, &axis->units, error));
    OB_TRY(OB_ALLOCATE(axis->values, length, error));
    if (*axis->name)
        return ob_h5_read(field->reader, axis->name, (ob_h5_span){0, length}, axis->values, error);
    for (size_t i = 0; i < length; i++)
        axis->values[i] = (double)i;
    return OB_OK;
}

ob_status dump_field_open(const char *path, const char *name, dump_field *field, ob_error *error)
{
    *field = (dump_field){.name = name};
    OB_TRY(ob_h5_reader_open(path, &field->reader, error));
    if (strchr(name, '/') || !ob_h5_has_variable(field->reader, name))
        return refuse_name(field, error);
    ob_h5_type type = 0;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(field->reader, name, &type, &shape, error));
    if (shape.rank < 2)
        return refuse_name(field, error);
    field->rank = shape.rank;
    for (int i = 0; i < shape.rank; i++)
        OB_TRY(read_axis(field, i, shape.lengths[i], error));
    field->rows = &field->axes[shape.rank - 2];
    field->columns = &field->axes[shape.rank - 1];
    if (shape.rank == 4 || (shape.rank == 3 && strcmp(field->axes[0].name, "time") == 0))
        field->time = &field->axes[0];
    if (shape.rank == (field->time ? 4 : 3))
        field->layer = &field->axes[shape.rank - 3];
    return read_units(field->reader, name, &field->units, error);
}

void dump_field_close(dump_field *field)
{
    for (int i = 0; i < OB_H5_MAX_RANK; i++) {
        free(field->axes[i].units);
        free(field->axes[i].values);
    }
    free(field->units);
    ob_h5_reader_close(&field->reader);
}

ob_status dump_field_read(const dump_field *field, size_t time, size_t layer, double *values,
                          ob_error *error)
{
    const size_t plane = field->rows->length * field->columns->length;
    const size_t layers = field->layer ? field->layer->length : 1;
    return ob_h5_read(field->reader, field->name,
                      (ob_h5_span){(time * layers + layer) * plane, plane}, values, error);
}
