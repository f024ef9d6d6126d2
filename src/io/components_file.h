/* Lists of waves as OpenFAST's .Comp, or as CSV: docs/reference/component-files.md. */
#pragma once

#include "core/error.h"
#include "io/atomic_file.h"
#include "params/component.h"

#include <stddef.h>

enum { OB_MAX_LISTED_WAVES = 1 << 20 };

typedef struct {
    size_t count;
    ob_listed_wave *items;
} ob_wave_list;

/* Gives at least one wave, in the file's order, or leaves the list empty. */
ob_status ob_components_file_read(const char *path, ob_wave_list *list, ob_error *error);
void ob_wave_list_free(ob_wave_list *list);

/* Whether the name ends in .Comp or .csv and can be written. For use before a long run. */
ob_status ob_components_file_check(const char *path, ob_error *error);

/* Writes the waves whose amplitude is not 0. A .Comp is refused unless SeaState can run it.
 * `period` is the time in s after which the sea repeats, or 0 if that is not known. The caller
 * commits the file. */
ob_status ob_components_file_write(const char *path, const ob_component *waves, size_t count,
                                   double period, ob_atomic_file **file, ob_error *error);
