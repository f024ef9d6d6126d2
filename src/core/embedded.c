#include "core/embedded.h"

#include <string.h>

const char *ob_embedded_text(const ob_embedded_file *table, const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table->text;
    return NULL;
}
