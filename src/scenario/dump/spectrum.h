/* A spectrum file's table inside a dump, so that the dump outlives the file. */
#pragma once

#include "scenario/dump/file.h"

ob_status ob_dump_write_spectrum(ob_h5_writer *writer, int system, const ob_spectrum_record *record,
                                 ob_error *error);

/* `record` is for ob_spectrum_record_destroy(), also after a failure. */
ob_status ob_dump_read_spectrum(const ob_h5_reader *reader, int system, ob_spectrum_record **record,
                                ob_error *error);
