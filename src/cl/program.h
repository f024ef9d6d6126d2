/* Programs joined from the embedded kernel files.
 *
 * A file names those it needs in `#include "..."` lines, below its opening comment: other kernel
 * files, or layout headers (cl/layout.h). Each goes in once, where it is first named, whatever
 * condition surrounds that line. */
#pragma once

#include "cl/device.h"

enum { OB_MAX_PROGRAM_FILES = 16, OB_MAX_PROGRAMS_AT_ONCE = 4 };

typedef struct {
    const char *files[OB_MAX_PROGRAM_FILES]; /* under kernels/, in order; the rest NULL */
    char options[512];
} ob_program_spec;

/* Adds -Dname=value. Definitions set structure only, never a sea state. */
void ob_program_define(ob_program_spec *spec, const char *name, long value);
void ob_program_option(ob_program_spec *spec, const char *option);

/* The device owns the program, and builds each specification once. */
ob_status ob_program_get(ob_device *device, const ob_program_spec *spec, cl_program *program,
                         ob_error *error);

/* Likewise for several, which are built side by side. */
ob_status ob_programs_get(ob_device *device, const ob_program_spec *specs, int count,
                          cl_program *programs, ob_error *error);
void ob_program_release_all(ob_device *device);
