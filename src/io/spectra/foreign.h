/* Formats that we recognise and do not read. Each refusal ends in a line of Python that writes a
 * file that we do read, and returns OB_BAD_INPUT. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stddef.h>

/* How a file starts, after any gzip is undone. It is empty for a pipe, which can be read only once,
 * and for whatever cannot be read. */
typedef struct {
    char bytes[1 << 14];
    size_t size;
    bool is_gzipped;
} ob_file_start;

void ob_file_start_read(const char *path, ob_file_start *start);
bool ob_file_start_is_netcdf(const ob_file_start *start);

/* Replaces the message about a file that could not be read, if its format is a known one. */
void ob_foreign_explain(const char *path, const ob_file_start *start, ob_error *error);

ob_status ob_foreign_for_wavespectra(const char *path, const char *kind, const char *reader,
                                     ob_error *error);

/* For a netCDF file with several spectra along a dimension that is neither time nor place. */
ob_status ob_foreign_for_selection(const char *path, const char *dimension, size_t length,
                                   ob_error *error);
