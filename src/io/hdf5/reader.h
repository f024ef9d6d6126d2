/* Numbers and attributes from the root group of an HDF5 file. Every failure to read is
 * OB_BAD_INPUT, and names the file. For one thread at a time. */
#pragma once

#include "core/error.h"
#include "io/hdf5/layout.h"

#include <stdbool.h>

typedef struct ob_h5_reader ob_h5_reader;

/* Whether this is a regular file that starts as HDF5 does. A pipe is left unread. */
bool ob_h5_is_hdf5(const char *path);

/* Borrows `path`. */
ob_status ob_h5_reader_open(const char *path, ob_h5_reader **reader, ob_error *error);
void ob_h5_reader_close(ob_h5_reader **reader);
const char *ob_h5_reader_path(const ob_h5_reader *reader);

/* Attributes of a variable, or of the file if that is NULL. `text` is for free(). */
bool ob_h5_has_attribute(const ob_h5_reader *reader, const char *variable, const char *name);
ob_status ob_h5_get_text(const ob_h5_reader *reader, const char *variable, const char *name,
                         char **text, ob_error *error);
ob_status ob_h5_get_integer(const ob_h5_reader *reader, const char *variable, const char *name,
                            int *value, ob_error *error);

/* Three of them, as the attribute `tolerance` has. */
ob_status ob_h5_get_triple(const ob_h5_reader *reader, const char *variable, const char *name,
                           double values[3], ob_error *error);

bool ob_h5_has_variable(const ob_h5_reader *reader, const char *variable);

/* Calls `take` with each name in the root group, in alphabetical order. */
typedef void ob_h5_name_taker(const char *name, void *context);
ob_status ob_h5_list(const ob_h5_reader *reader, ob_h5_name_taker *take, void *context,
                     ob_error *error);

/* Refuses a variable that holds no data, or data of no ob_h5_type. Integers of any size count as
 * OB_H5_INT32. The shape is as the file claims it: check it before multiplying it out. */
ob_status ob_h5_inspect(const ob_h5_reader *reader, const char *variable, ob_h5_type *type,
                        ob_h5_shape *shape, ob_error *error);

/* The name of the dimension scale on one of a variable's axes; empty if it has none. */
void ob_h5_get_axis(const ob_h5_reader *reader, const char *variable, int axis,
                    char name[OB_H5_NAME_SIZE]);

ob_status ob_h5_read(const ob_h5_reader *reader, const char *variable, ob_h5_span span,
                     double *values, ob_error *error);
