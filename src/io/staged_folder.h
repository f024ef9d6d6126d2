/* A set of files that replaces the last such set in a folder only once all are written. A list in
 * the folder names them, and no file that is not on it is ever replaced or removed. */
#pragma once

#include "core/error.h"

#include <limits.h>
#include <stddef.h>

#define OB_STAGED_LIST_NAME "ocean-bench-files.txt"

typedef struct ob_staged_folder ob_staged_folder;

typedef struct {
    char text[PATH_MAX];
} ob_path;

/* Makes the folder if need be, and refuses one without `bytes` of free space. Borrows `path`.
 * Discard the handle also after a failure. */
ob_status ob_staged_folder_begin(const char *path, double bytes, ob_staged_folder **folder,
                                 ob_error *error);

/* Gives the path to write for what is to become `name`, such as "cases/dc/h0.npy". */
ob_status ob_staged_folder_add(ob_staged_folder *folder, const char *name, ob_path *staged,
                               ob_error *error);

/* Moves the files into place, and removes those of the last set that are not in this one. */
ob_status ob_staged_folder_commit(ob_staged_folder *folder, size_t *file_count, ob_error *error);

/* Removes whatever was not committed, and clears the handle. */
void ob_staged_folder_discard(ob_staged_folder **folder);

/* Discards the folder that is being staged, if any, for a program that must end at once. */
void ob_staged_folder_abandon(void);
