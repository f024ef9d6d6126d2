/* The variables of a local netCDF file, through libnetcdf. The library is loaded at the first need,
 * so that a program starts without it and a build needs nothing of it. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stddef.h>

enum { OB_NC_MAX_RANK = 8 };

typedef struct {
    char text[257];
} ob_nc_text;

typedef struct {
    const char *path;
    int id;
} ob_nc_file;

typedef struct {
    int id;
    ob_nc_text name;
    size_t length;
} ob_nc_dimension;

typedef struct {
    const ob_nc_file *file;
    const char *name;
    int id, type, rank;
    ob_nc_dimension dimensions[OB_NC_MAX_RANK];
} ob_nc_variable;

/* Hands `read` the open file, to one thread at a time. */
typedef ob_status ob_nc_reader(const ob_nc_file *file, void *context, ob_error *error);
ob_status ob_nc_file_read(const char *path, ob_nc_reader *read, void *context, ob_error *error);

/* Whether the file has such a variable. It borrows the name. */
bool ob_nc_find(const ob_nc_file *file, const char *name, ob_nc_variable *variable);

/* Empty where the attribute is absent or is no text. */
ob_nc_text ob_nc_attribute(const ob_nc_variable *variable, const char *name);

/* A box of values in the file's order: unpacked, and NAN where they are missing. */
ob_status ob_nc_read(const ob_nc_variable *variable, const size_t *start, const size_t *count,
                     double *values, ob_error *error);

/* Keeps decompressed chunks, before many reads of neighbouring boxes. */
void ob_nc_expect_many_reads(const ob_nc_variable *variable);
