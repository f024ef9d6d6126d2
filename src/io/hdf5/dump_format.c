#include "io/hdf5/dump_format.h"

ob_status ob_dump_check_format(const ob_h5_reader *reader, ob_error *error)
{
    const char *path = ob_h5_reader_path(reader);
    int version = 0;
    if (ob_h5_has_attribute(reader, NULL, "format_version"))
        OB_TRY(ob_h5_get_integer(reader, NULL, "format_version", &version, error));
    if (version > OB_DUMP_FORMAT_VERSION)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s has format_version %d, and this program reads up to %d; use a newer "
                       "ocean-bench",
                       path, version, OB_DUMP_FORMAT_VERSION);
    if (version < 1 || !ob_h5_has_attribute(reader, NULL, "scenario"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s is HDF5 but no dump, as it lacks format_version or scenario; give a "
                       "file that ocean-bench dump wrote",
                       path);
    return OB_OK;
}

bool ob_dump_has_model(const ob_h5_reader *reader)
{
    return ob_h5_has_attribute(reader, NULL, "model");
}

ob_status ob_dump_check_sea(const ob_h5_reader *reader, ob_error *error)
{
    OB_TRY(ob_dump_check_format(reader, error));
    if (ob_dump_has_model(reader))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s holds another model than the open sea; give a dump of a sea",
                       ob_h5_reader_path(reader));
    return OB_OK;
}
