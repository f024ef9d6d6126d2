#include "io/extension.h"

#include "core/memory.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_EXTENSIONS = 24 };

/* The first extension is the usual one. netCDF-4 is HDF5. */
static const struct {
    const char *name, *extensions[MOST_EXTENSIONS], *hint;
} formats[] = {
    [OB_FILE_HDF5] = {"HDF5",
                      {"h5", "hdf5", "hdf", "nc", "nc4"},
                      "dump, probe and shore write HDF5 with -o"},
    [OB_FILE_JSON] = {"JSON", {"json"}, "--json writes JSON"},
    [OB_FILE_CSV] = {"CSV", {"csv"}, "--csv writes CSV"},
    [OB_FILE_XML] = {"XML", {"xml"}, "--junit writes XML"},
    [OB_FILE_PNG] = {"PNG", {"png"}, "render writes PNG"},
    {NULL, {"exr", "npy"}, "golden writes EXR and npy"},
    {NULL, {"gz", "zip", "xz", "bz2", "zst"}, "compress the file afterwards"},
    {NULL,
     {"bmp", "gif", "hdr", "html", "jpeg", "jpg", "mat",  "mp4", "npz",  "obj",  "parquet",
      "pdf", "svg", "tif", "tiff", "tsv",  "vtk", "webp", "xls", "xlsx", "yaml", "yml"},
     "convert the file afterwards"},
};

static bool is_among(const char *extension, const char *const *extensions)
{
    while (*extensions && strcasecmp(extension, *extensions) != 0)
        extensions++;
    return *extensions != NULL;
}

ob_status ob_extension_check(const char *path, ob_file_format format, ob_error *error)
{
    const char *dot = strrchr(path, '.');
    for (int other = 0; dot && other < OB_COUNT(formats); other++)
        if (other != (int)format && is_among(dot + 1, formats[other].extensions))
            return OB_FAIL(error, OB_BAD_INPUT, "%s would hold %s, so end its name in .%s; %s",
                           path, formats[format].name, formats[format].extensions[0],
                           formats[other].hint);
    return OB_OK;
}
