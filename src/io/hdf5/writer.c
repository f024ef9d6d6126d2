#include "io/hdf5/writer.h"

#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/extension.h"
#include "io/hdf5/library.h"

#include <errno.h>
#include <fcntl.h>
#include <hdf5_hl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* netCDF lists variables and attributes in the order of their creation. */
enum { IN_ORDER = H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED };

enum { LEAST_CHUNK_VALUES = 512, MOST_CHUNK_VALUES = 1 << 22 };

struct ob_h5_writer {
    const char *path;
    const ob_h5_layout *layout;
    ob_atomic_file *output;
    hid_t file, datasets[OB_H5_MAX_VARIABLES]; /* positive while open */
    size_t written[OB_H5_MAX_VARIABLES];
    hsize_t kept_bytes; /* at the last checkpoint */
    bool has_failed;
    ob_h5_cause cause; /* of the first failure */
};

/* Passes on a result of the library, and remembers a failure. */
static hid_t noted(ob_h5_writer *writer, hid_t result)
{
    if (result < 0 && !writer->has_failed) {
        writer->cause = ob_h5_last_cause();
        writer->has_failed = true;
    }
    return result;
}

static ob_status status_of(const ob_h5_writer *writer, ob_error *error)
{
    if (!writer->has_failed)
        return OB_OK;
    return OB_FAIL(error, OB_WRITE_FAILED, "cannot write %s: %s; write less or choose another path",
                   writer->path, writer->cause.text);
}

static hid_t stored_type(ob_h5_type type)
{
    return (hid_t[]){H5T_STD_I32LE, H5T_IEEE_F32LE, H5T_IEEE_F64LE}[type];
}

static hid_t memory_type(ob_h5_type type)
{
    return (hid_t[]){H5T_NATIVE_INT32, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE}[type];
}

static void put(ob_h5_writer *writer, const char *variable, const char *name, hid_t type,
                hsize_t count, const void *values)
{
    if (writer->has_failed)
        return;
    const hid_t space = count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, NULL);
    const hid_t attribute =
        noted(writer, H5Acreate_by_name(writer->file, variable ? variable : ".", name, type, space,
                                        H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    noted(writer, H5Awrite(attribute, type, values));
    noted(writer, H5Aclose(attribute));
    H5Sclose(space);
}

void ob_h5_put_text(ob_h5_writer *writer, const char *variable, const char *name, const char *text)
{
    const hid_t type = ob_h5_text_type();
    put(writer, variable, name, type, 1, &text);
    H5Tclose(type);
}

/* VTK, and so ParaView, does not see text of variable length. */
static void put_fixed_text(ob_h5_writer *writer, const char *variable, const char *name,
                           const char *text)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, strlen(text));
    put(writer, variable, name, type, 1, text);
    H5Tclose(type);
}

void ob_h5_put_integer(ob_h5_writer *writer, const char *variable, const char *name, int32_t value)
{
    put(writer, variable, name, H5T_NATIVE_INT32, 1, &value);
}

void ob_h5_put_reals(ob_h5_writer *writer, const char *variable, const char *name,
                     const double *values, size_t count)
{
    put(writer, variable, name, H5T_NATIVE_DOUBLE, count, values);
}

static hid_t creation_properties(hid_t kind)
{
    const hid_t properties = H5Pcreate(kind);
    H5Pset_obj_track_times(properties, false);
    H5Pset_attr_creation_order(properties, IN_ORDER);
    return properties;
}

/* A chunk holds several small entries of the first axis, or whole rows of a large one. */
static void set_chunks(hid_t properties, const ob_h5_shape *shape)
{
    hsize_t chunk[OB_H5_MAX_RANK], size = 1;
    for (int i = shape->rank - 1; i >= 0; i--) {
        const hsize_t room = (i > 0 ? MOST_CHUNK_VALUES : LEAST_CHUNK_VALUES) / size;
        chunk[i] = room < 1 ? 1 : i > 0 && shape->lengths[i] < room ? shape->lengths[i] : room;
        size *= chunk[i];
    }
    H5Pset_chunk(properties, shape->rank, chunk);
}

/* Unless it grows: contiguous and never filled, so that each byte is written once. */
static hid_t create_dataset(ob_h5_writer *writer, const ob_h5_variable *variable, bool grows)
{
    hsize_t lengths[OB_H5_MAX_RANK], limits[OB_H5_MAX_RANK];
    for (int i = 0; i < OB_H5_MAX_RANK; i++)
        lengths[i] = limits[i] = variable->shape.lengths[i];
    const hid_t properties = creation_properties(H5P_DATASET_CREATE);
    if (grows) {
        lengths[0] = 0;
        limits[0] = H5S_UNLIMITED;
        set_chunks(properties, &variable->shape);
    } else {
        H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER);
    }
    const hid_t space = H5Screate_simple(variable->shape.rank, lengths, grows ? limits : NULL);
    const hid_t dataset =
        noted(writer, H5Dcreate2(writer->file, variable->name, stored_type(variable->row.type),
                                 space, H5P_DEFAULT, properties, H5P_DEFAULT));
    H5Pclose(properties);
    H5Sclose(space);
    return dataset;
}

static bool is_time_axis(const ob_h5_variable *variable, int index)
{
    const char *last_word = strrchr(variable->name, '_');
    return variable->axes[0] == index &&
           strcmp(last_word ? last_word + 1 : variable->name, "time") == 0;
}

static void define_variable(ob_h5_writer *writer, int index)
{
    const ob_h5_variable *variable = &writer->layout->variables[index];
    const hid_t dataset = writer->datasets[index] =
        create_dataset(writer, variable, ob_h5_layout_grows(writer->layout, index));
    ob_h5_put_text(writer, variable->name, "units", variable->row.units);
    ob_h5_put_text(writer, variable->name, "long_name", variable->row.long_name);
    /* No axis is marked X or Y, which VTK would take for longitude and latitude. */
    if (is_time_axis(variable, index))
        put_fixed_text(writer, variable->name, "axis", "T");
    if (variable->row.coordinates)
        ob_h5_put_text(writer, variable->name, "coordinates", variable->row.coordinates);
    if (variable->row.tolerance[0] > 0)
        ob_h5_put_reals(writer, variable->name, "tolerance", variable->row.tolerance,
                        OB_COUNT(variable->row.tolerance));
    for (int i = 0; i < variable->shape.rank && !writer->has_failed; i++) {
        const int axis = variable->axes[i];
        noted(writer, axis == index ? H5DSset_scale(dataset, variable->name)
                                    : H5DSattach_scale(dataset, writer->datasets[axis], i));
    }
}

static void create_file(ob_h5_writer *writer)
{
    const hid_t access = ob_h5_file_access();
    /* The oldest format that has checksums, whichever library writes it. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    /* Unbuffered, a write fails where it is made and not while its dataset closes. */
    H5Pset_sieve_buf_size(access, 0);
    H5Pset_cache(access, 0, 0, 0, 0);
    const hid_t creation = creation_properties(H5P_FILE_CREATE);
    H5Pset_link_creation_order(creation, IN_ORDER);
    writer->file = noted(
        writer, H5Fcreate(ob_atomic_file_path(writer->output), H5F_ACC_TRUNC, creation, access));
    H5Pclose(creation);
    H5Pclose(access);
}

static ob_status require_space(const ob_h5_writer *writer, ob_error *error)
{
    struct statvfs disk;
    /* Some file systems do not tell their size. */
    if (fstatvfs(fileno(ob_atomic_file_stream(writer->output)), &disk) != 0 || disk.f_blocks == 0)
        return OB_OK;
    const double needed = ob_h5_layout_bytes(writer->layout);
    const double available = (double)disk.f_bavail * (double)disk.f_frsize;
    if (needed <= available)
        return OB_OK;
    return OB_FAIL(error, OB_WRITE_FAILED,
                   "cannot write %s: it needs %.1f MiB and the disk has %.1f MiB free; write less, "
                   "free some space or choose another path",
                   writer->path, needed / OB_MIB, available / OB_MIB);
}

static ob_status start(ob_h5_writer *writer, ob_error *error)
{
    OB_TRY(ob_extension_check(writer->path, OB_FILE_HDF5, error));
    OB_TRY(ob_atomic_file_begin(writer->path, &writer->output, error));
    if (ob_atomic_file_is_direct(writer->output))
        return OB_FAIL(error, OB_WRITE_FAILED,
                       "cannot write %s: HDF5 cannot go to a device or a pipe; name a file",
                       writer->path);
    OB_TRY(require_space(writer, error));
    create_file(writer);
    put_fixed_text(writer, NULL, "Conventions", "CF-1.8");
    for (int i = 0; i < writer->layout->count && !writer->has_failed; i++)
        define_variable(writer, i);
    return status_of(writer, error);
}

ob_status ob_h5_writer_create(const char *path, const ob_h5_layout *layout, ob_h5_writer **writer,
                              ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*writer, 1, error));
    (*writer)->path = path;
    (*writer)->layout = layout;
    const ob_status status = start(*writer, error);
    if (status != OB_OK)
        ob_h5_writer_discard(writer);
    return status;
}

static void grow_to_hold(ob_h5_writer *writer, int index, size_t count)
{
    const ob_h5_shape *shape = &writer->layout->variables[index].shape;
    const size_t entry = ob_h5_shape_count(shape) / shape->lengths[0];
    hsize_t lengths[OB_H5_MAX_RANK] = {(count + entry - 1) / entry};
    for (int i = 1; i < shape->rank; i++)
        lengths[i] = shape->lengths[i];
    noted(writer, H5Dset_extent(writer->datasets[index], lengths));
}

ob_status ob_h5_write(ob_h5_writer *writer, const char *variable, ob_h5_span span, ob_h5_type type,
                      const void *values, ob_error *error)
{
    OB_TRY(status_of(writer, error));
    const int index = ob_h5_layout_find(writer->layout, variable);
    if (index >= 0 && ob_h5_layout_grows(writer->layout, index))
        grow_to_hold(writer, index, writer->written[index] + span.count);
    const hid_t box = index < 0 ? H5I_INVALID_HID : ob_h5_select(writer->datasets[index], span);
    if (box < 0)
        return OB_FAIL(error, OB_WRITE_FAILED, "%s has no place for %zu values of %s from %zu",
                       writer->path, span.count, variable, span.first);
    const hid_t memory = H5Screate_simple(1, &(hsize_t){span.count}, NULL);
    noted(writer,
          H5Dwrite(writer->datasets[index], memory_type(type), memory, box, H5P_DEFAULT, values));
    H5Sclose(memory);
    H5Sclose(box);
    writer->written[index] += span.count;
    return status_of(writer, error);
}

static int descriptor_of(ob_h5_writer *writer)
{
    int *descriptor = NULL;
    noted(writer, H5Fget_vfd_handle(writer->file, H5P_DEFAULT, (void **)&descriptor));
    return descriptor ? *descriptor : -1;
}

static void note_errno(ob_h5_writer *writer, int number)
{
    if (number != 0 && !writer->has_failed)
        snprintf(writer->cause.text, sizeof writer->cause.text, "%s", strerror(number));
    writer->has_failed |= number != 0;
}

ob_status ob_h5_writer_checkpoint(ob_h5_writer *writer, ob_error *error)
{
    const int descriptor = descriptor_of(writer);
    hsize_t size = 0;
    noted(writer, H5Fget_filesize(writer->file, &size));
    /* The space is taken first, since a flush that ran out of it would leave half an index. */
    if (size > writer->kept_bytes)
        note_errno(writer, posix_fallocate(descriptor, (off_t)writer->kept_bytes,
                                           (off_t)(size - writer->kept_bytes)));
    OB_TRY(status_of(writer, error));
    noted(writer, H5Fflush(writer->file, H5F_SCOPE_LOCAL));
    note_errno(writer, fsync(descriptor) == 0 ? 0 : errno);
    OB_TRY(status_of(writer, error));
    writer->kept_bytes = size;
    return ob_atomic_file_commit(&writer->output, error);
}

/* Closing would write an index of data that never arrived, and spoil the last checkpoint. */
static void cut_off(ob_h5_writer *writer)
{
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, descriptor_of(writer));
    close(nowhere);
}

static void close_file(ob_h5_writer *writer)
{
    if (writer->file <= 0)
        return;
    if (writer->has_failed && writer->kept_bytes > 0)
        cut_off(writer);
    for (int i = 0; i < writer->layout->count; i++)
        if (writer->datasets[i] > 0)
            noted(writer, H5Dclose(writer->datasets[i]));
    noted(writer, H5Fclose(writer->file));
    writer->file = H5I_INVALID_HID;
}

static ob_status finish(ob_h5_writer *writer, ob_error *error)
{
    close_file(writer);
    OB_TRY(status_of(writer, error));
    for (int i = 0; i < writer->layout->count; i++) {
        const ob_h5_variable *variable = &writer->layout->variables[i];
        if (writer->written[i] != ob_h5_shape_count(&variable->shape))
            return OB_FAIL(error, OB_WRITE_FAILED, "cannot write %s: %s is incomplete",
                           writer->path, variable->name);
    }
    return ob_atomic_file_commit(&writer->output, error);
}

ob_status ob_h5_writer_commit(ob_h5_writer **writer, ob_error *error)
{
    const ob_status status = finish(*writer, error);
    ob_h5_writer_discard(writer);
    return status;
}

void ob_h5_writer_discard(ob_h5_writer **writer)
{
    if (!*writer)
        return;
    close_file(*writer);
    ob_atomic_file_discard(&(*writer)->output);
    free(*writer);
    *writer = NULL;
}
