/* Linked round the program with --wrap, so that kernels can be changed without a new build:
 * $MUTANT_FILE names a file under kernels/, and $MUTANT_TEXT replaces it. Without those, each file
 * that a program is joined from is named on standard error. */
#include "core/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): the linker chooses these names
const char *__real_ob_embedded_text(const ob_embedded_file *table, const char *name);
const char *__wrap_ob_embedded_text(const ob_embedded_file *table, const char *name);

const char *__wrap_ob_embedded_text(const ob_embedded_file *table, const char *name)
{
    const char *file = getenv("MUTANT_FILE");
    if (!file)
        fprintf(stderr, "joined %s\n", name);
    return file && strcmp(file, name) == 0 ? getenv("MUTANT_TEXT")
                                           : __real_ob_embedded_text(table, name);
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
