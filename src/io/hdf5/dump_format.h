/* What marks an HDF5 file as a dump. */
#pragma once

#include "io/hdf5/reader.h"

enum { OB_DUMP_FORMAT_VERSION = 1 };

/* Refuses a file that is no dump of any model, or is of a newer format. */
ob_status ob_dump_check_format(const ob_h5_reader *reader, ob_error *error);

/* Whether it names a model, as the dumps of all but the open sea do. */
bool ob_dump_has_model(const ob_h5_reader *reader);

/* Refuses all but a dump of the open sea that this program can read. */
ob_status ob_dump_check_sea(const ob_h5_reader *reader, ob_error *error);
