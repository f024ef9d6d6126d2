/* What the writer and the reader share in their use of the HDF5 library. */
#pragma once

#include "io/hdf5/reader.h"

#include <hdf5.h>

/* Starts the library, silenced, and returns file access properties for H5Pclose(). */
hid_t ob_h5_file_access(void);

/* The reader's open file, borrowed. */
hid_t ob_h5_reader_file(const ob_h5_reader *reader);

typedef struct {
    char text[256];
} ob_h5_cause;

/* Why the last call failed. Any other call to the library forgets it. */
ob_h5_cause ob_h5_last_cause(void);

/* The dataset's space with the span selected, for H5Sclose(); negative if the span is no box. */
hid_t ob_h5_select(hid_t dataset, ob_h5_span span);

/* UTF-8 of any length, which h5py gives as str; for H5Tclose(). */
hid_t ob_h5_text_type(void);
