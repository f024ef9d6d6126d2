#include "io/netcdf/file.h"

#include "core/file_guard.h"
#include "core/memory.h"
#include "io/netcdf/classic.h"
#include "io/optional_library.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

/* The library's name changes with some releases; this range starts at netCDF 4.4. */
enum { OLDEST_LIBRARY = 11, NEWEST_LIBRARY = 40 };

enum { NC_BYTE = 1, NC_CHAR, NC_SHORT, NC_INT, NC_FLOAT, NC_DOUBLE, NC_USHORT = 8, NC_STRING = 12 };
enum { MOST_MARKS = 8 };

// clang-format off
#define CALLS(X)                                                                                   \
    X(const char *, strerror, (int))                                                               \
    X(int, open, (const char *, int, int *))                                                       \
    X(int, close, (int))                                                                           \
    X(int, inq_varid, (int, const char *, int *))                                                  \
    X(int, inq_var, (int, int, char *, int *, int *, int *, int *))                                \
    X(int, inq_dim, (int, int, char *, size_t *))                                                  \
    X(int, inq_att, (int, int, const char *, int *, size_t *))                                     \
    X(int, get_att_text, (int, int, const char *, char *))                                         \
    X(int, get_att_string, (int, int, const char *, char **))                                      \
    X(int, free_string, (size_t, char **))                                                         \
    X(int, get_att_double, (int, int, const char *, double *))                                     \
    X(int, get_vara_double, (int, int, const size_t *, const size_t *, double *))                  \
    X(int, set_var_chunk_cache, (int, int, size_t, size_t, float))
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration
#define MEMBER(result, name, parameters) result(*name) parameters;
#define SYMBOL(result, name, parameters) {"nc_" #name, &nc.name},

static struct {
    CALLS(MEMBER)
} nc;

static ob_status load(const char *path, ob_error *error)
{
    static const ob_symbol symbols[] = {CALLS(SYMBOL)};
    static void *library;
    if (!library)
        library = ob_library_open("libnetcdf", OLDEST_LIBRARY, NEWEST_LIBRARY);
    if (!ob_library_bind(library, symbols, OB_COUNT(symbols)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s: a netCDF file needs libnetcdf 4.4 or later; install that "
                       "(netcdf-bin on Debian)",
                       path);
    return OB_OK;
}

static ob_status damaged(const char *path, int code, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: it is cut short, damaged or still open for writing (%s): fetch or save it "
                   "again",
                   path, nc.strerror(code));
}

/* libnetcdf takes a name for a URL where it can, so it never sees the user's. */
static ob_status read_stream(FILE *stream, const char *path, ob_nc_reader *read, void *context,
                             ob_error *error)
{
    if (ob_netcdf_is_cut_short(stream))
        return OB_FAIL(error, OB_BAD_INPUT, "%s: it is cut short: fetch or save it again", path);
    OB_TRY(load(path, error));
    char name[32];
    snprintf(name, sizeof name, "/dev/fd/%d", fileno(stream));
    ob_nc_file file = {.path = path};
    const int code = nc.open(name, 0, &file.id);
    if (code != 0)
        return damaged(path, code, error);
    const ob_status status = read(&file, context, error);
    nc.close(file.id);
    return status;
}

ob_status ob_nc_file_read(const char *path, ob_nc_reader *read, void *context, ob_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    OB_TRY(ob_input_note(path, error));
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    pthread_mutex_lock(&lock);
    const ob_status status = read_stream(stream, path, read, context, error);
    pthread_mutex_unlock(&lock);
    fclose(stream);
    return status;
}

bool ob_nc_find(const ob_nc_file *file, const char *name, ob_nc_variable *variable)
{
    *variable = (ob_nc_variable){.file = file, .name = name};
    int ids[OB_NC_MAX_RANK];
    if (nc.inq_varid(file->id, name, &variable->id) != 0 ||
        nc.inq_var(file->id, variable->id, NULL, &variable->type, &variable->rank, NULL, NULL) !=
            0 ||
        variable->rank > OB_NC_MAX_RANK ||
        nc.inq_var(file->id, variable->id, NULL, NULL, NULL, ids, NULL) != 0)
        return false;
    for (int i = 0; i < variable->rank; i++) {
        ob_nc_dimension *dimension = &variable->dimensions[i];
        dimension->id = ids[i];
        if (nc.inq_dim(file->id, ids[i], dimension->name.text, &dimension->length) != 0)
            return false;
    }
    return true;
}

ob_nc_text ob_nc_attribute(const ob_nc_variable *variable, const char *name)
{
    const int file = variable->file->id;
    ob_nc_text value = {""};
    int type = 0;
    size_t length = 0;
    char *held = NULL;
    if (nc.inq_att(file, variable->id, name, &type, &length) != 0)
        return value;
    if (type == NC_CHAR && length < sizeof value.text)
        nc.get_att_text(file, variable->id, name, value.text);
    if (type == NC_STRING && length == 1 &&
        nc.get_att_string(file, variable->id, name, &held) == 0) {
        snprintf(value.text, sizeof value.text, "%s", held ? held : "");
        nc.free_string(1, &held);
    }
    return value;
}

/* Leaves `values` alone where the attribute is absent. */
static ob_status read_numbers(const ob_nc_variable *variable, const char *name, size_t most,
                              double *values, ob_error *error)
{
    const int file = variable->file->id;
    size_t length = 0;
    if (nc.inq_att(file, variable->id, name, NULL, &length) != 0 ||
        (length <= most && nc.get_att_double(file, variable->id, name, values) == 0))
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s: the attribute %s of %s must be a number",
                   variable->file->path, name, variable->name);
}

/* What the library leaves where nothing was written. */
static double default_fill(int type)
{
    switch (type) {
    case NC_SHORT:
        return -32767;
    case NC_USHORT:
        return 65535;
    case NC_INT:
        return -2147483647;
    case NC_FLOAT:
    case NC_DOUBLE:
        return 0x1.ep122;
    default:
        return NAN;
    }
}

/* valid_min and valid_max are ignored: WAVEWATCH III's rule out its own logarithms. */
ob_status ob_nc_read(const ob_nc_variable *variable, const size_t *start, const size_t *count,
                     double *values, ob_error *error)
{
    const int type = variable->type;
    double scale = 1, offset = 0, marks[MOST_MARKS] = {default_fill(type)};
    for (int i = 1; i < MOST_MARKS; i++)
        marks[i] = NAN;
    OB_TRY(read_numbers(variable, "scale_factor", 1, &scale, error));
    OB_TRY(read_numbers(variable, "add_offset", 1, &offset, error));
    OB_TRY(read_numbers(variable, "_FillValue", 1, marks, error));
    OB_TRY(read_numbers(variable, "missing_value", MOST_MARKS - 1, marks + 1, error));
    const bool is_unsigned = strcmp(ob_nc_attribute(variable, "_Unsigned").text, "true") == 0;
    const double wrap = !is_unsigned       ? 0
                        : type == NC_BYTE  ? 0x1p8
                        : type == NC_SHORT ? 0x1p16
                                           : 0x1p32;
    if (type == NC_CHAR || type >= NC_STRING)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: %s must hold numbers", variable->file->path,
                       variable->name);
    const int code = nc.get_vara_double(variable->file->id, variable->id, start, count, values);
    if (code != 0)
        return damaged(variable->file->path, code, error);
    size_t total = 1;
    for (int i = 0; i < variable->rank; i++)
        total *= count[i];
    for (double *value = values; value < values + total; value++) {
        for (int i = 0; i < MOST_MARKS; i++)
            if (*value == (type == NC_FLOAT ? (float)marks[i] : marks[i]))
                *value = NAN;
        *value = (*value + (*value < 0 ? wrap : 0)) * scale + offset;
    }
    return OB_OK;
}

void ob_nc_expect_many_reads(const ob_nc_variable *variable)
{
    /* A classic file has no chunks, and refuses. */
    nc.set_var_chunk_cache(variable->file->id, variable->id, (size_t)512 << 20, 4099, 0.75F);
}
