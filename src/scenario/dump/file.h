/* A dump of the open sea, format 1, as docs/reference/dumps.md lays it out. */
#pragma once

#include "io/hdf5/dump_format.h"
#include "io/hdf5/writer.h"
#include "scenario/scenario.h"

/* In front of the reference's variables in a dump that also has a device's. */
#define OB_DUMP_REFERENCE_PREFIX "ref_"

void ob_dump_add_time(ob_h5_layout *layout, size_t frames, bool grows);

/* The other axes and the auxiliary coordinates. */
void ob_dump_add_coordinates(ob_h5_layout *layout, const ob_scenario *scenario);

/* The tables of the scenario's spectrum files. */
void ob_dump_add_spectra(ob_h5_layout *layout, const ob_scenario *scenario);

/* Gives the wavenumbers that a cascade owns. Each side has its own. */
typedef void ob_band_rule(const ob_sea_params *params, int cascade, double *k_min, double *k_max);

ob_status ob_dump_write_coordinates(ob_h5_writer *writer, const ob_scenario *scenario,
                                    ob_band_rule *band, ob_error *error);

/* The versions, an attribute a key, the INI text and the spectra's tables. */
ob_status ob_dump_write_scenario(ob_h5_writer *writer, const ob_scenario *scenario,
                                 ob_error *error);

/* The scenario of a dump, with the request's defaults and options. Refuses a file that is no dump,
 * or is of a newer format. */
ob_status ob_dump_read_scenario(const ob_h5_reader *reader, const ob_scenario_request *request,
                                const ob_warnings *warnings, ob_scenario **scenario,
                                ob_error *error);

/* As ob_scenario_load(), but the source may also be a dump. */
ob_status ob_dump_load_scenario(const ob_scenario_request *request, const ob_warnings *warnings,
                                ob_scenario **scenario, ob_error *error);

/* A spectrum file's table inside a dump, so that the dump outlives the file. */
ob_status ob_dump_write_spectrum(ob_h5_writer *writer, int system, const ob_spectrum_record *record,
                                 ob_error *error);

/* `record` is for ob_spectrum_record_destroy(), also after a failure. */
ob_status ob_dump_read_spectrum(const ob_h5_reader *reader, int system, ob_spectrum_record **record,
                                ob_error *error);
