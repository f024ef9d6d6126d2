/* Any dataset shaped as an image, or one frame of a dump. */
#include "core/memory.h"
#include "core/times.h"
#include "io/hdf5/dump_format.h"
#include "io/hdf5/library.h"
#include "io/texture/formats.h"
#include "params/fields.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const ob_h5_reader *reader;
    const ob_texture_request *request;
    bool is_dump, is_stored_as_fp16;
    int frames, cascades; /* of a dump */
    int frame, cascade;   /* the frame is -1 if the dump lacks the time */
    double time;
} source;

typedef struct {
    ob_sample_type format;
    int parts; /* 2 for a complex number */
    bool is_big_endian;
} element;

static bool describe_float(hid_t type, element *found)
{
    static const size_t biases[] = {15, 127, 1023};
    for (ob_sample_type format = 0; H5Tget_class(type) == H5T_FLOAT && format <= OB_SAMPLE_FP64;
         format++) {
        *found = (element){format, 1, H5Tget_order(type) == H5T_ORDER_BE};
        if (H5Tget_size(type) == (size_t)ob_sample_bytes(format) &&
            H5Tget_ebias(type) == biases[format])
            return true;
    }
    return false;
}

/* h5py stores a complex number as a pair of members. */
static bool describe(hid_t type, element *found)
{
    if (H5Tget_class(type) != H5T_COMPOUND || H5Tget_nmembers(type) != 2)
        return describe_float(type, found);
    const hid_t real = H5Tget_member_type(type, 0), imaginary = H5Tget_member_type(type, 1);
    const bool is_complex = describe_float(real, found) && H5Tequal(real, imaginary) > 0 &&
                            H5Tget_size(type) == 2 * H5Tget_size(real);
    H5Tclose(imaginary);
    H5Tclose(real);
    found->parts = 2;
    return is_complex;
}

/* The image's place along the axes of a dump's variable that come before y and x. */
static ob_status find_plane(const source *from, int rank, const hsize_t *lengths, size_t *plane,
                            ob_error *error)
{
    if (from->cascade >= from->cascades)
        return OB_FAIL(error, OB_BAD_INPUT, "the dump has cascades 0 to %d; lower --cascade-index",
                       from->cascades - 1);
    if (rank == 4 && from->frame < 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "none of the dump's %d frames is at %.9g s; give one of its times as --time",
                       from->frames, from->time);
    if (lengths[rank - 3] != (hsize_t)from->cascades)
        return OB_FAIL(error, OB_BAD_INPUT, "it has no tile for each cascade; name a field");
    *plane = (size_t)(rank == 4 ? from->frame : 0) * from->cascades + from->cascade;
    return OB_OK;
}

/* As stored and in one call, so that no compressed chunk is unpacked twice. */
static ob_status read_image(hid_t dataset, hid_t type, ob_h5_span span, const ob_pixel_rows *rows,
                            ob_error *error)
{
    const size_t row_bytes = ob_pixel_row_bytes(rows);
    uint8_t *bytes = NULL;
    OB_TRY(ob_host_require(row_bytes * rows->count, error));
    OB_TRY(OB_ALLOCATE(bytes, row_bytes * rows->count, error));
    const hid_t box = ob_h5_select(dataset, span);
    const hid_t memory = H5Screate_simple(1, &(hsize_t){span.count}, NULL);
    const ob_status status =
        H5Dread(dataset, type, memory, box, H5P_DEFAULT, bytes) < 0
            ? OB_FAIL(error, OB_BAD_INPUT, "%s; write the file again", ob_h5_last_cause().text)
            : OB_OK;
    for (int row = 0; status == OB_OK && row < rows->count; row++)
        ob_pixel_row_decode(rows, row, bytes + row * row_bytes);
    H5Sclose(memory);
    H5Sclose(box);
    free(bytes);
    return status;
}

static ob_status add_image(const source *from, hid_t dataset, hid_t type, ob_texture *texture,
                           ob_error *error)
{
    element kind;
    if (!describe(type, &kind))
        return OB_FAIL(error, OB_BAD_INPUT, "it holds no floats; write 16, 32 or 64-bit floats");
    hsize_t lengths[H5S_MAX_RANK];
    const hid_t space = H5Dget_space(dataset);
    const int rank = H5Sget_simple_extent_dims(space, lengths, NULL);
    H5Sclose(space);
    const bool is_stack = from->is_dump && (rank == 3 || rank == 4);
    if (rank < 2 || rank > 4)
        return OB_FAIL(error, OB_BAD_INPUT, "it has %d dimensions; give ([layer,] y, x[, channel])",
                       rank);
    if (H5Dget_storage_size(dataset) == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "it has a shape but no data; write the file again");
    size_t plane = 0;
    if (is_stack)
        OB_TRY(find_plane(from, rank, lengths, &plane, error));
    const bool is_array = !is_stack && ob_starts_with_layers(rank, lengths[0], lengths[rank - 1]);
    int layer = 0;
    if (is_array)
        OB_TRY(ob_texture_choose_layer(texture, from->request, lengths[0], &layer, error));
    if (is_stack && from->request->layers == OB_ANY_LAYERS)
        texture->layer_count = from->cascades;
    const hsize_t *sides = is_stack ? lengths + rank - 2 : lengths + is_array;
    const hsize_t depth = !is_stack && rank == 3 + is_array ? sides[2] : 1;
    const hsize_t count = depth > OB_MAX_CHANNELS ? depth : depth * kind.parts;
    OB_TRY(ob_texture_add(texture, sides[0], sides[1], count, kind.format, error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, (int)count, kind.is_big_endian);
    const size_t elements = sides[0] * sides[1] * depth;
    OB_TRY(read_image(dataset, type, (ob_h5_span){(plane + layer) * elements, elements}, &rows,
                      error));
    /* A dump widens fields that the device held in half precision. */
    if (from->is_stored_as_fp16 && rank == 4 && kind.format == OB_SAMPLE_FP32)
        rows.channels->type = OB_SAMPLE_FP16;
    return OB_OK;
}

typedef struct {
    char text[256];
} name_list;

static void list_name(const char *name, void *context)
{
    name_list *list = context;
    const size_t used = strlen(list->text);
    if (used + strlen(name) + 2 < sizeof list->text)
        snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", name);
}

static ob_status ask_for_dataset(const ob_h5_reader *reader, const char *name, ob_error *error)
{
    name_list list = {""};
    OB_TRY(ob_h5_list(reader, list_name, &list, error));
    const char *path = ob_h5_reader_path(reader);
    return OB_FAIL(error, OB_BAD_INPUT, "%s %s%s; name one as %s:DATASET. Its root holds %s", path,
                   name ? "has no dataset " : "holds no fields of a dump", name ? name : "", path,
                   *list.text ? list.text : "nothing");
}

static ob_status add_dataset(const source *from, const char *name, ob_texture *texture,
                             ob_error *error)
{
    const hid_t dataset = H5Dopen2(ob_h5_reader_file(from->reader), name, H5P_DEFAULT);
    const ob_h5_cause cause = ob_h5_last_cause();
    if (dataset < 0 && strstr(cause.text, "version"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s:%s is newer than the HDF5 %d.%d that this program links (%s); write it "
                       "with libver='earliest', or as npy",
                       ob_h5_reader_path(from->reader), name, H5_VERS_MAJOR, H5_VERS_MINOR,
                       cause.text);
    if (dataset < 0)
        return ask_for_dataset(from->reader, name, error);
    const hid_t type = H5Dget_type(dataset);
    const ob_status status = add_image(from, dataset, type, texture, error);
    H5Tclose(type);
    H5Dclose(dataset);
    if (status != OB_OK)
        ob_error_prefix(error, "%s:%s: ", ob_h5_reader_path(from->reader), name);
    return status;
}

static ob_status add_fields(const source *from, ob_texture *texture, ob_error *error)
{
    const int before = texture->channel_count;
    for (ob_field field = 0; from->is_dump && field < OB_FIELD_COUNT; field++) {
        const char *name = ob_fields[field].name;
        if (!ob_h5_has_variable(from->reader, name))
            continue;
        OB_TRY(add_dataset(from, name, texture, error));
        snprintf(texture->channels[texture->channel_count - 1].name, OB_CHANNEL_NAME_SIZE, "%s",
                 name);
    }
    return texture->channel_count > before ? OB_OK : ask_for_dataset(from->reader, NULL, error);
}

static ob_status axis_length(const ob_h5_reader *reader, const char *axis, int *length,
                             ob_error *error)
{
    ob_h5_type type;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(reader, axis, &type, &shape, error));
    if (shape.rank != 1 || shape.lengths[0] > INT_MAX)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: %s is no axis; write the dump again",
                       ob_h5_reader_path(reader), axis);
    *length = (int)shape.lengths[0];
    return OB_OK;
}

static ob_status study_dump(source *from, ob_error *error)
{
    OB_TRY(ob_dump_check_sea(from->reader, error));
    OB_TRY(axis_length(from->reader, "time", &from->frames, error));
    OB_TRY(axis_length(from->reader, "cascade", &from->cascades, error));
    for (int i = 0; i < from->frames && from->frame < 0; i++) {
        double time = 0;
        OB_TRY(ob_h5_read(from->reader, "time", (ob_h5_span){i, 1}, &time, error));
        if (fabs(time - from->time) <= 0.5 / OB_TICKS_PER_SECOND)
            from->frame = i;
    }
    char *storage = NULL;
    if (ob_h5_has_attribute(from->reader, NULL, "storage"))
        OB_TRY(ob_h5_get_text(from->reader, NULL, "storage", &storage, error));
    from->is_stored_as_fp16 = storage && strcmp(storage, "fp16") == 0;
    free(storage);
    return OB_OK;
}

ob_status ob_hdf5_read(const char *path, const char *dataset, const ob_texture_request *request,
                       ob_texture *texture, ob_error *error)
{
    ob_h5_reader *reader = NULL;
    OB_TRY(ob_h5_reader_open(path, &reader, error));
    source from = {
        .reader = reader,
        .request = request,
        .is_dump = ob_h5_has_attribute(reader, NULL, "format_version") &&
                   ob_h5_has_attribute(reader, NULL, "scenario"),
        .frame = -1,
        .cascade = request->cascade,
        .time = request->time,
    };
    ob_status status = from.is_dump ? study_dump(&from, error) : OB_OK;
    if (status == OB_OK)
        status = dataset ? add_dataset(&from, dataset, texture, error)
                         : add_fields(&from, texture, error);
    ob_h5_reader_close(&reader);
    return status;
}
