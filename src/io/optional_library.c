#include "io/optional_library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void *ob_library_open(const char *stem, int oldest, int newest)
{
    void *library = NULL;
    for (int number = newest; number >= oldest && !library; number--) {
        char name[32];
        snprintf(name, sizeof name, "%s.so.%d", stem, number);
        library = dlopen(name, RTLD_LAZY);
    }
    return library;
}

bool ob_library_bind(void *library, const ob_symbol *symbols, int count)
{
    for (int i = 0; i < count; i++) {
        void *address = library ? dlsym(library, symbols[i].name) : NULL;
        if (!address)
            return false;
        memcpy(symbols[i].pointer, (void *)&address, sizeof address);
    }
    return true;
}
