/* From the text that names a texture to its files, and from a file to its reader. */
#include "core/file_guard.h"
#include "core/memory.h"
#include "io/hdf5/reader.h"
#include "io/texture/formats.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef enum { RAW, NPY, PNG, EXR, HDF5 } file_kind;

typedef struct {
    const char *path, *dataset; /* the dataset may be NULL */
    file_kind kind;
    uint64_t size;
} part;

typedef struct {
    int count, raw_count;
    part parts[OB_MAX_CHANNELS];
} part_list;

/* The end of the longest start of `text` that is a file and is followed by `separator`, or by
 * nothing; NULL if there is none. */
static char *end_of_path(char *text, char separator)
{
    for (char *end = text + strnlen(text, PATH_MAX); end > text; end--) {
        const char held = *end;
        if (held != separator && held != '\0')
            continue;
        struct stat status;
        *end = '\0';
        const bool is_file = stat(text, &status) == 0 && !S_ISDIR(status.st_mode);
        *end = held;
        if (is_file)
            return end;
    }
    return NULL;
}

static ob_status unopened(const char *path, ob_error *error)
{
    struct stat status;
    const int cause = stat(path, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : EACCES;
    return OB_FAIL(error, OB_BAD_INPUT, "cannot read %s: %s; check the path%s", path,
                   strerror(cause), strchr(path, '+') ? ", or the part before a +" : "");
}

static ob_status identify(part *file, ob_error *error)
{
    OB_TRY(ob_input_note(file->path, error));
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return OB_FAIL(error, OB_BAD_INPUT, "%s is a pipe or a device; save it to a file first",
                       file->path);
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return unopened(file->path, error);
    char start[8] = "";
    const size_t length = fread(start, 1, sizeof start, stream);
    fclose(stream);
    if (length == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s is empty; export it again", file->path);
    file->size = status.st_size;
    file->kind = file->dataset || ob_h5_is_hdf5(file->path)               ? HDF5
                 : memcmp(start, OB_NPY_MAGIC, strlen(OB_NPY_MAGIC)) == 0 ? NPY
                 : memcmp(start, OB_PNG_MAGIC, strlen(OB_PNG_MAGIC)) == 0 ? PNG
                 : memcmp(start, OB_EXR_MAGIC, strlen(OB_EXR_MAGIC)) == 0 ? EXR
                                                                          : RAW;
    return OB_OK;
}

/* Cuts `text` up in place. */
static ob_status split(char *text, part_list *list, ob_error *error)
{
    for (bool more = true; more;) {
        if (!*text || list->count == OB_MAX_CHANNELS)
            return OB_FAIL(error, OB_BAD_INPUT, "give 1 to %d files, with a + between each two",
                           OB_MAX_CHANNELS);
        part *file = &list->parts[list->count++];
        file->path = text;
        char *end = end_of_path(text, '+'), *colon = end_of_path(text, ':');
        if (colon && (!end || colon > end)) {
            *colon = '\0';
            file->dataset = colon + 1;
            end = colon + 1 + strcspn(colon + 1, "+");
        }
        if (!end)
            return unopened(text, error);
        more = *end == '+';
        *end = '\0';
        text = end + 1;

        OB_TRY(identify(file, error));
        list->raw_count += file->kind == RAW;
    }
    return OB_OK;
}

static ob_status read_stream(const part *file, const ob_texture_request *request,
                             ob_texture *texture, ob_error *error)
{
    if (file->kind == RAW && !request->is_raw)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "it does not start as npy, PNG, EXR or HDF5 does; if it is raw, give --raw and "
            "--n");
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return OB_FAIL(error, OB_BAD_INPUT, "%s", strerror(errno));
    const ob_status status =
        file->kind == NPY   ? ob_npy_read(stream, file->size, request, texture, error)
        : file->kind == PNG ? ob_png_read(stream, texture, error)
                            : ob_raw_read(stream, file->size, request, texture, error);
    fclose(stream);
    return status;
}

static ob_status read_part(const part *file, const ob_texture_request *request, ob_texture *texture,
                           ob_error *error)
{
    if (file->kind == HDF5)
        return ob_hdf5_read(file->path, file->dataset, request, texture, error);
    const ob_status status = file->kind == EXR ? ob_exr_read(file->path, request, texture, error)
                                               : read_stream(file, request, texture, error);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: ", file->path);
    return status;
}

static ob_status read_parts(char *source, ob_texture_request request, ob_texture *texture,
                            ob_error *error)
{
    part_list list = {0};
    OB_TRY(split(source, &list, error));
    if (request.is_raw && list.raw_count > 0) {
        if (request.raw_channels % list.raw_count != 0)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "%d raw files cannot share %d channels evenly; name every channel in "
                           "--channels, with - for those to skip",
                           list.raw_count, request.raw_channels);
        request.raw_channels = request.raw_channels ? request.raw_channels / list.raw_count : 4;
    }
    for (int i = 0; i < list.count; i++) {
        const int layers = texture->layer_count;
        texture->layer_count = 0;
        OB_TRY(read_part(&list.parts[i], &request, texture, error));
        if (i > 0 && texture->layer_count != layers && request.layers != OB_ANY_LAYERS)
            return OB_FAIL(
                error, OB_BAD_INPUT,
                "%s and the file before it differ in their layers; join textures of one shape",
                list.parts[i].path);
    }
    texture->is_dump = list.count == 1 && list.parts->kind == HDF5 && !list.parts->dataset;
    return OB_OK;
}

ob_status ob_texture_open(const char *source, const ob_texture_request *request,
                          ob_texture *texture, ob_error *error)
{
    *texture = (ob_texture){0};
    const size_t size = strlen(source) + 1;
    char *copy = NULL;
    OB_TRY(OB_ALLOCATE(copy, size, error));
    const ob_status status = read_parts(memcpy(copy, source, size), *request, texture, error);
    free(copy);
    return status;
}
