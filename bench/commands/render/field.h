/* A dump's variable as a stack of maps. */
#pragma once

#include "io/hdf5/reader.h"

typedef struct {
    char name[OB_H5_NAME_SIZE]; /* empty if the file gives the axis no scale */
    char *units;
    size_t length;
    double *values; /* the indices, without a scale */
} field_axis;

/* The last two axes are the map's. Those before them are time and one more, each if present. */
typedef struct {
    ob_h5_reader *reader;
    const char *name;
    char *units;
    int rank;
    field_axis axes[OB_H5_MAX_RANK];
    const field_axis *time, *layer, *rows, *columns; /* the first two may be NULL */
} dump_field;

/* Borrows both texts. Close the field even after a failure. */
ob_status dump_field_open(const char *path, const char *name, dump_field *field, ob_error *error);
void dump_field_close(dump_field *field);

ob_status dump_field_read(const dump_field *field, size_t time, size_t layer, double *values,
                          ob_error *error);
