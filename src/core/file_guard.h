/* Keeps a program's outputs from replacing any file that it reads, by whatever path. Every reader
 * notes its file as it opens it. Until a program starts the guard these calls keep no state, so the
 * libraries have none; after that they are for one thread at a time. */
#pragma once

#include "core/error.h"

void ob_file_guard_start(void);

/* Fails if an output has been announced for this file. */
ob_status ob_input_note(const char *path, ob_error *error);

/* Both fail if the file has been read. The second also makes a later attempt to read it fail, and
 * borrows the option's name for that message. */
ob_status ob_output_permit(const char *path, ob_error *error);
ob_status ob_output_announce(const char *path, const char *option, ob_error *error);

/* Lets an announced output be read after all, by a command that copies it into what replaces it. */
void ob_output_continue(const char *path);
