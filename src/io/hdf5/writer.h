/* HDF5 files that netCDF reads too. A file appears whole or not at all, the same calls give the
 * same bytes, and memory does not grow with its size. For one thread at a time. */
#pragma once

#include "core/error.h"
#include "io/hdf5/layout.h"

#include <stdint.h>

typedef struct ob_h5_writer ob_h5_writer;

/* Refuses a file that the free space cannot hold. Borrows `path` and `layout`. */
ob_status ob_h5_writer_create(const char *path, const ob_h5_layout *layout, ob_h5_writer **writer,
                              ob_error *error);

/* Attributes of a variable, or of the file if that is NULL. A failure is remembered, and returned
 * by the next write or the commit. */
void ob_h5_put_text(ob_h5_writer *writer, const char *variable, const char *name, const char *text);
void ob_h5_put_integer(ob_h5_writer *writer, const char *variable, const char *name, int32_t value);
void ob_h5_put_reals(ob_h5_writer *writer, const char *variable, const char *name,
                     const double *values, size_t count);

/* `values` are of `type`, and are converted to the variable's. Write each element once. */
ob_status ob_h5_write(ob_h5_writer *writer, const char *variable, ob_h5_span span, ob_h5_type type,
                      const void *values, ob_error *error);

/* For a file with growing axes, whose variables are written in order: puts it in place as it
 * stands, and on the disk. From then on it stays there, whatever becomes of the writer or the
 * process. */
ob_status ob_h5_writer_checkpoint(ob_h5_writer *writer, ob_error *error);

/* Both clear the handle. Commit refuses a file with elements that were never written. */
ob_status ob_h5_writer_commit(ob_h5_writer **writer, ob_error *error);
void ob_h5_writer_discard(ob_h5_writer **writer);
