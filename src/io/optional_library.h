/* Libraries that are loaded only when they are needed. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name;
    void *pointer; /* to the function pointer that receives it */
} ob_symbol;

/* The newest of STEM.so.OLDEST to STEM.so.NEWEST that is installed, or NULL. */
void *ob_library_open(const char *stem, int oldest, int newest);

/* False if the library is NULL or lacks one of them, and dlerror then says why. */
bool ob_library_bind(void *library, const ob_symbol *symbols, int count);
