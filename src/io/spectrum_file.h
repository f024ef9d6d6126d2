/* Wave spectra from NDBC, SWAN, CSV and netCDF files. The format is told from the content. */
#pragma once

#include "core/error.h"
#include "params/params.h"

typedef struct {
    const char *path;
    const char *record; /* a position in the file, from 0, or an ISO time; NULL for the first */
    int location;       /* SWAN and netCDF: a position in the file, from 0 */
    bool tail;
    bool allow_long_crested;
} ob_spectrum_request;

/* Such as "19.95 N, 92.1 E", or empty. */
typedef struct {
    char text[40];
} ob_place;

typedef struct {
    ob_spectrum_table table;
    int record;    /* its position in the file */
    char time[24]; /* YYYY-MM-DDThh:mm:ss in UTC, or empty when the file has no dates */
    ob_place place;

    /* If the request allows it, and the file gives one direction with no spread. The table then has
     * no directions. */
    bool is_long_crested;
    double from;
} ob_spectrum_record;

ob_status ob_spectrum_file_read(const ob_spectrum_request *request, const ob_warnings *warnings,
                                ob_spectrum_record **record, ob_error *error);
void ob_spectrum_record_destroy(ob_spectrum_record **record);
