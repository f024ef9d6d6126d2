#include "scenario/dump/model.h"
#include "scenario/dump/spectrum.h"
#include "scenario/source.h"

#include <stdlib.h>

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

static ob_status recall_spectrum(const void *reader, int system, ob_spectrum_record **record,
                                 ob_error *error)
{
    return ob_dump_read_spectrum(reader, system, record, error);
}

ob_status ob_dump_read_scenario(const ob_h5_reader *reader, const ob_scenario_request *request,
                                const ob_warnings *warnings, ob_scenario **scenario,
                                ob_error *error)
{
    char *text = NULL;
    OB_TRY(ob_dump_check_format(reader, error));
    if (ob_dump_has_model(reader))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s holds another model than the open sea; give a dump of a sea",
                       ob_h5_reader_path(reader));
    OB_TRY(ob_h5_get_text(reader, NULL, "scenario", &text, error));
    ob_scenario_request stored = *request;
    stored.source = ob_h5_reader_path(reader);
    stored.text = text;
    stored.recall = recall_spectrum;
    stored.recall_context = reader;
    const ob_status status = ob_scenario_load(&stored, warnings, scenario, error);
    free(text);
    return status;
}

ob_status ob_dump_load_scenario(const ob_scenario_request *request, const ob_warnings *warnings,
                                ob_scenario **scenario, ob_error *error)
{
    const char *path = request->source;
    if (!path || ob_preset_exists(path) || !ob_h5_is_hdf5(path))
        return ob_scenario_load(request, warnings, scenario, error);
    ob_h5_reader *reader = NULL;
    OB_TRY(ob_h5_reader_open(path, &reader, error));
    const ob_status status = ob_dump_read_scenario(reader, request, warnings, scenario, error);
    ob_h5_reader_close(&reader);
    return status;
}
