#include "scenario/dump/file.h"
#include "scenario/dump/model.h"
#include "scenario/source.h"

#include <stdlib.h>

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
    OB_TRY(ob_dump_check_sea(reader, error));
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
