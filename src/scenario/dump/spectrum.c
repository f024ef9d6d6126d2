#include "scenario/dump/file.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More than a text input of the largest size can hold. */
#define MAX_KNOTS 0x1p27

typedef struct {
    char frequency[OB_H5_NAME_SIZE], direction[OB_H5_NAME_SIZE], density[OB_H5_NAME_SIZE];
} table_names;

static table_names names_of(int system)
{
    table_names names;
    snprintf(names.frequency, OB_H5_NAME_SIZE, "system%d_frequency", system);
    snprintf(names.direction, OB_H5_NAME_SIZE, "system%d_direction", system);
    snprintf(names.density, OB_H5_NAME_SIZE, "system%d_density", system);
    return names;
}

static size_t knot_count(const ob_spectrum_table *table)
{
    return (size_t)table->frequency_count * (table->direction_count ? table->direction_count : 1);
}

static void add_table(ob_h5_layout *layout, int system, const ob_spectrum_table *table)
{
    const table_names names = names_of(system);
    const bool has_directions = table->direction_count > 0;
    const ob_h5_row rows[] = {
        {names.frequency, "Hz", "wave frequency", OB_H5_FLOAT64, .length = table->frequency_count},
        {names.direction, "degree", "bearing that the waves come from", OB_H5_FLOAT64,
         .length = table->direction_count},
        {names.density, has_directions ? "m2/Hz/degree" : "m2/Hz", "density of the spectrum file",
         OB_H5_FLOAT64, .axes = {names.frequency, has_directions ? names.direction : NULL}},
    };
    for (int i = 0; i < OB_COUNT(rows); i++)
        if (rows[i].length > 0 || rows[i].axes[0])
            ob_h5_layout_add(layout, "", &rows[i]);
}

void ob_dump_add_spectra(ob_h5_layout *layout, const ob_scenario *scenario)
{
    for (int i = 0; i < scenario->sea.system_count; i++)
        if (scenario->systems[i].measured)
            add_table(layout, i, &scenario->systems[i].measured->table);
}

static ob_status write_all(ob_h5_writer *writer, const char *name, const double *values,
                           size_t count, ob_error *error)
{
    return ob_h5_write(writer, name, (ob_h5_span){0, count}, OB_H5_FLOAT64, values, error);
}

ob_status ob_dump_write_spectrum(ob_h5_writer *writer, int system, const ob_spectrum_record *record,
                                 ob_error *error)
{
    const table_names names = names_of(system);
    const ob_spectrum_table *table = &record->table;
    ob_h5_put_integer(writer, names.density, "has_tail", table->tail);
    ob_h5_put_integer(writer, names.density, "record", record->record);
    if (*record->time)
        ob_h5_put_text(writer, names.density, "record_time", record->time);
    if (*record->place.text)
        ob_h5_put_text(writer, names.density, "record_place", record->place.text);
    OB_TRY(write_all(writer, names.frequency, table->frequency, table->frequency_count, error));
    if (table->direction_count > 0)
        OB_TRY(write_all(writer, names.direction, table->direction, table->direction_count, error));
    return write_all(writer, names.density, table->density, knot_count(table), error);
}

static ob_status invalid(const ob_h5_reader *reader, const char *name, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: %s has a shape or values that no spectrum has; write the dump again",
                   ob_h5_reader_path(reader), name);
}

/* The values must lie in [0, limit). */
static ob_status read_values(const ob_h5_reader *reader, const char *name, double limit,
                             ob_h5_shape *shape, double **values, ob_error *error)
{
    ob_h5_type type;
    OB_TRY(ob_h5_inspect(reader, name, &type, shape, error));
    const double rows = (double)shape->lengths[0];
    if (shape->rank > 2 || rows * fmax((double)shape->lengths[1], 1) > MAX_KNOTS)
        return invalid(reader, name, error);
    const size_t count = ob_h5_shape_count(shape);
    OB_TRY(OB_ALLOCATE(*values, count, error));
    OB_TRY(ob_h5_read(reader, name, (ob_h5_span){0, count}, *values, error));
    for (size_t i = 0; i < count; i++)
        if (!((*values)[i] >= 0 && (*values)[i] < limit))
            return invalid(reader, name, error);
    return OB_OK;
}

static ob_status read_axis(const ob_h5_reader *reader, const char *name, double limit,
                           double **values, int *count, ob_error *error)
{
    ob_h5_shape shape;
    OB_TRY(read_values(reader, name, limit, &shape, values, error));
    *count = (int)shape.lengths[0];
    bool ascends = shape.rank == 1 && *count >= 2;
    for (int i = 1; ascends && i < *count; i++)
        ascends = (*values)[i] > (*values)[i - 1];
    return ascends ? OB_OK : invalid(reader, name, error);
}

static ob_status read_table(const ob_h5_reader *reader, const table_names *names,
                            ob_spectrum_table *table, ob_error *error)
{
    OB_TRY(read_axis(reader, names->frequency, INFINITY, &table->frequency, &table->frequency_count,
                     error));
    if (ob_h5_has_variable(reader, names->direction))
        OB_TRY(read_axis(reader, names->direction, 360, &table->direction, &table->direction_count,
                         error));
    ob_h5_shape shape;
    OB_TRY(read_values(reader, names->density, INFINITY, &shape, &table->density, error));
    if (shape.lengths[0] != (size_t)table->frequency_count ||
        shape.lengths[1] != (size_t)table->direction_count)
        return invalid(reader, names->density, error);
    int has_tail = 0;
    OB_TRY(ob_h5_get_integer(reader, names->density, "has_tail", &has_tail, error));
    table->tail = has_tail;
    return OB_OK;
}

/* An attribute that may be absent. */
static ob_status read_note(const ob_h5_reader *reader, const char *variable, const char *name,
                           char *note, size_t size, ob_error *error)
{
    if (!ob_h5_has_attribute(reader, variable, name))
        return OB_OK;
    char *text = NULL;
    OB_TRY(ob_h5_get_text(reader, variable, name, &text, error));
    snprintf(note, size, "%s", text);
    free(text);
    return OB_OK;
}

ob_status ob_dump_read_spectrum(const ob_h5_reader *reader, int system, ob_spectrum_record **record,
                                ob_error *error)
{
    const table_names names = names_of(system);
    OB_TRY(OB_ALLOCATE(*record, 1, error));
    OB_TRY(read_table(reader, &names, &(*record)->table, error));
    OB_TRY(ob_h5_get_integer(reader, names.density, "record", &(*record)->record, error));
    OB_TRY(read_note(reader, names.density, "record_time", (*record)->time, sizeof(*record)->time,
                     error));
    return read_note(reader, names.density, "record_place", (*record)->place.text, sizeof(ob_place),
                     error);
}
