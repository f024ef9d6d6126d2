/* A case's sides, streamed into HDF5: for `dump`, and for any command that writes such a file. */
#pragma once

#include "harness/model.h"

typedef enum { SOURCE_DEVICE, SOURCE_REFERENCE, SOURCE_BOTH } model_source;

/* Ends in NULL. */
extern const char *const model_source_names[];

/* Fill in the first two members of a zeroed one, from within a run's visit(). Close also follows a
 * failure, and discards a file that was not committed. */
typedef struct {
    model_case *current;
    model_source source;
    void *device, *reference; /* NULL for a side that takes no part */
    ob_h5_layout layout;
    ob_h5_writer *writer;
} model_file;

/* Where there is a device side, the model's self-test comes first. */
ob_status model_file_open_sides(model_file *file, ob_error *error);
ob_status model_file_advance(model_file *file, int cascade, double seconds, ob_error *error);

/* The caller may add variables of its own afterwards. */
void model_file_lay_out(model_file *file, size_t frames, bool grows);

/* Creates the writer, and writes the attributes and the axes. */
ob_status model_file_begin(model_file *file, const char *path, ob_error *error);

/* The fields of FIELD_CONSTANT, and those along time. */
ob_status model_file_write_constants(model_file *file, int cascade, ob_error *error);
ob_status model_file_write_frame(model_file *file, int cascade, size_t frame, ob_error *error);

/* A frame's time marks it as complete. */
ob_status model_file_write_time(model_file *file, size_t frame, double seconds, ob_error *error);

/* After model_file_begin(): opens the sides, writes each of the case's times and its companion's,
 * and commits the file. */
ob_status model_file_write_whole(model_file *file, ob_error *error);

void model_file_close(model_file *file);

/* The driver of `dump`. */
ob_status harness_dump(const cli_call *call, const char *path, model_source source, bool *pass,
                       ob_error *error);
