#include "io/hdf5/reader.h"

#include "core/file_guard.h"
#include "core/memory.h"
#include "io/hdf5/library.h"

#include <hdf5_hl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct ob_h5_reader {
    const char *path;
    hid_t file;
};

bool ob_h5_is_hdf5(const char *path)
{
    static const char signature[] = "\x89HDF\r\n\x1a\n";
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[sizeof signature] = "";
    const bool is_hdf5 =
        fread(start, sizeof start - 1, 1, stream) == 1 && strcmp(start, signature) == 0;
    fclose(stream);
    return is_hdf5;
}

static ob_status unreadable(const char *path, const char *what, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot read %s (%s); copy or write the file again",
                   path, what, ob_h5_last_cause().text);
}

ob_status ob_h5_reader_open(const char *path, ob_h5_reader **reader, ob_error *error)
{
    OB_TRY(ob_input_note(path, error));
    OB_TRY(OB_ALLOCATE(*reader, 1, error));
    const hid_t access = ob_h5_file_access();
    **reader = (ob_h5_reader){path, H5Fopen(path, H5F_ACC_RDONLY, access)};
    const ob_status status = (*reader)->file < 0 ? unreadable(path, "it as HDF5", error) : OB_OK;
    H5Pclose(access);
    if (status != OB_OK)
        ob_h5_reader_close(reader);
    return status;
}

void ob_h5_reader_close(ob_h5_reader **reader)
{
    if (*reader)
        H5Fclose((*reader)->file);
    free(*reader);
    *reader = NULL;
}

const char *ob_h5_reader_path(const ob_h5_reader *reader)
{
    return reader->path;
}

hid_t ob_h5_reader_file(const ob_h5_reader *reader)
{
    return reader->file;
}

/* What cannot be looked up counts as there, so that reading it reports the damage. */
bool ob_h5_has_attribute(const ob_h5_reader *reader, const char *variable, const char *name)
{
    return H5Aexists_by_name(reader->file, variable ? variable : ".", name, H5P_DEFAULT) != 0;
}

bool ob_h5_has_variable(const ob_h5_reader *reader, const char *variable)
{
    return H5Lexists(reader->file, variable, H5P_DEFAULT) != 0;
}

static bool read_integer(hid_t attribute, hid_t type, void *value)
{
    return H5Tget_class(type) == H5T_INTEGER && H5Aread(attribute, H5T_NATIVE_INT, value) >= 0;
}

static bool read_reals(hid_t attribute, hid_t type, void *values)
{
    return H5Tget_class(type) == H5T_FLOAT && H5Aread(attribute, H5T_NATIVE_DOUBLE, values) >= 0;
}

/* netCDF's tools rewrite a text with a fixed length. */
static bool read_text(hid_t attribute, hid_t type, void *value)
{
    char **text = value;
    if (H5Tget_class(type) != H5T_STRING)
        return false;
    if (H5Tis_variable_str(type) <= 0) {
        *text = calloc(H5Tget_size(type) + 1, 1);
        return *text && H5Aread(attribute, type, *text) >= 0;
    }
    char *held = NULL;
    if (H5Aread(attribute, type, &held) < 0)
        return false;
    *text = strdup(held ? held : "");
    H5free_memory(held);
    return *text != NULL;
}

static ob_status get(const ob_h5_reader *reader, const char *variable, const char *name,
                     bool (*read_value)(hid_t, hid_t, void *), int count, void *value,
                     ob_error *error)
{
    const hid_t attribute =
        H5Aopen_by_name(reader->file, variable ? variable : ".", name, H5P_DEFAULT, H5P_DEFAULT);
    if (attribute < 0)
        return unreadable(reader->path, name, error);
    const hid_t space = H5Aget_space(attribute), type = H5Aget_type(attribute);
    const bool done =
        H5Sget_simple_extent_npoints(space) == count && read_value(attribute, type, value);
    H5Tclose(type);
    H5Sclose(space);
    H5Aclose(attribute);
    return done ? OB_OK
                : OB_FAIL(error, OB_BAD_INPUT,
                          "%s: the attribute %s is damaged or of the wrong type; write the file "
                          "again",
                          reader->path, name);
}

ob_status ob_h5_get_text(const ob_h5_reader *reader, const char *variable, const char *name,
                         char **text, ob_error *error)
{
    *text = NULL;
    const ob_status status = get(reader, variable, name, read_text, 1, text, error);
    if (status != OB_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}

ob_status ob_h5_get_integer(const ob_h5_reader *reader, const char *variable, const char *name,
                            int *value, ob_error *error)
{
    return get(reader, variable, name, read_integer, 1, value, error);
}

ob_status ob_h5_get_triple(const ob_h5_reader *reader, const char *variable, const char *name,
                           double values[3], ob_error *error)
{
    return get(reader, variable, name, read_reals, 3, values, error);
}

typedef struct {
    ob_h5_name_taker *take;
    void *context;
} listing;

static herr_t pass_name_on(hid_t group, const char *name, const H5L_info_t *link, void *context)
{
    (void)group;
    (void)link;
    const listing *list = context;
    list->take(name, list->context);
    return 0;
}

ob_status ob_h5_list(const ob_h5_reader *reader, ob_h5_name_taker *take, void *context,
                     ob_error *error)
{
    listing list = {take, context};
    if (H5Literate(reader->file, H5_INDEX_NAME, H5_ITER_INC, NULL, pass_name_on, &list) < 0)
        return unreadable(reader->path, "the list of variables", error);
    return OB_OK;
}

static bool read_type(hid_t dataset, ob_h5_type *type)
{
    const hid_t stored = H5Dget_type(dataset);
    const H5T_class_t kind = H5Tget_class(stored);
    const size_t size = H5Tget_size(stored);
    H5Tclose(stored);
    *type = kind == H5T_INTEGER ? OB_H5_INT32 : size == 4 ? OB_H5_FLOAT32 : OB_H5_FLOAT64;
    return kind == H5T_INTEGER || (kind == H5T_FLOAT && (size == 4 || size == 8));
}

static bool read_shape(hid_t dataset, ob_h5_shape *shape)
{
    hsize_t lengths[H5S_MAX_RANK];
    const hid_t space = H5Dget_space(dataset);
    *shape = (ob_h5_shape){.rank = H5Sget_simple_extent_dims(space, lengths, NULL)};
    H5Sclose(space);
    for (int i = 0; i < shape->rank && i < OB_H5_MAX_RANK; i++)
        shape->lengths[i] = lengths[i];
    return shape->rank >= 1 && shape->rank <= OB_H5_MAX_RANK;
}

ob_status ob_h5_inspect(const ob_h5_reader *reader, const char *variable, ob_h5_type *type,
                        ob_h5_shape *shape, ob_error *error)
{
    const hid_t dataset = H5Dopen2(reader->file, variable, H5P_DEFAULT);
    if (dataset < 0)
        return unreadable(reader->path, variable, error);
    const char *fault = !read_type(dataset, type)     ? "is not of float32, float64 or integers"
                        : !read_shape(dataset, shape) ? "does not have 1 to 4 dimensions"
                        : H5Dget_storage_size(dataset) == 0 ? "has a shape but no data"
                                                            : NULL;
    H5Dclose(dataset);
    if (!fault)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s: %s %s; write the file again", reader->path, variable,
                   fault);
}

static herr_t name_scale(hid_t dataset, unsigned axis, hid_t scale, void *name)
{
    (void)dataset;
    (void)axis;
    char path[OB_H5_NAME_SIZE + 1];
    const ssize_t length = H5Iget_name(scale, path, sizeof path);
    if (length > 1 && length <= OB_H5_NAME_SIZE)
        memcpy(name, path + 1, (size_t)length);
    return 1;
}

void ob_h5_get_axis(const ob_h5_reader *reader, const char *variable, int axis,
                    char name[OB_H5_NAME_SIZE])
{
    *name = '\0';
    const hid_t dataset = H5Dopen2(reader->file, variable, H5P_DEFAULT);
    H5DSiterate_scales(dataset, (unsigned)axis, NULL, name_scale, name);
    H5Dclose(dataset);
}

ob_status ob_h5_read(const ob_h5_reader *reader, const char *variable, ob_h5_span span,
                     double *values, ob_error *error)
{
    const hid_t dataset = H5Dopen2(reader->file, variable, H5P_DEFAULT);
    if (dataset < 0)
        return unreadable(reader->path, variable, error);
    const hid_t box = ob_h5_select(dataset, span);
    const hid_t memory = H5Screate_simple(1, &(hsize_t){span.count}, NULL);
    const ob_status status =
        H5Dread(dataset, H5T_NATIVE_DOUBLE, memory, box, H5P_DEFAULT, values) < 0
            ? unreadable(reader->path, variable, error)
            : OB_OK;
    H5Sclose(memory);
    H5Sclose(box);
    H5Dclose(dataset);
    return status;
}
