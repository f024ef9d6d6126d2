/* Output that appears whole or not at all. It goes to a temporary file beside the target, which
 * replaces the target on commit. A symbolic link is followed, and a replaced file keeps its
 * permissions. Devices and pipes are written directly. For one thread at a time. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct ob_atomic_file ob_atomic_file;

/* For a program's start. SIGINT, SIGTERM and SIGHUP then remove all temporary files, and a closed
 * pipe or a file size limit makes a write fail instead of ending the process. */
void ob_atomic_file_handle_signals(void);

/* For a program that must end at once. */
void ob_atomic_file_remove_temporaries(void);

/* OB_WRITE_FAILED unless `path` can be written. Leaves nothing behind. */
ob_status ob_atomic_file_check(const char *path, ob_error *error);

ob_status ob_atomic_file_begin(const char *path, ob_atomic_file **file, ob_error *error);

/* Write either to the stream, which stays the file's own, or through a library that opens,
 * truncates and closes the temporary path itself. */
FILE *ob_atomic_file_stream(const ob_atomic_file *file);
const char *ob_atomic_file_path(const ob_atomic_file *file);

/* True for a device or a pipe: the path is then the target's own. */
bool ob_atomic_file_is_direct(const ob_atomic_file *file);

/* Both clear the handle and accept a NULL one. A failed commit leaves the target as it was. */
ob_status ob_atomic_file_commit(ob_atomic_file **file, ob_error *error);
void ob_atomic_file_discard(ob_atomic_file **file);

/* Whether two paths lead to one regular file, which need not exist yet. */
bool ob_same_file(const char *first, const char *second);
