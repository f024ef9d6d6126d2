/* Host memory and cores. */
#pragma once

#include "core/error.h"

#include <stddef.h>

#define OB_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define OB_MIB (1024.0 * 1024.0)

/* Zeroed memory for free(), or NULL with the message set. */
void *ob_calloc(size_t count, size_t size, ob_error *error) __attribute__((malloc));

#define OB_NO_MEMORY_UNLESS(pointer) ((pointer) ? OB_OK : OB_NO_MEMORY)

/* Points `pointer` at `count` zeroed elements; evaluates to a status. */
#define OB_ALLOCATE(pointer, count, error)                                                         \
    OB_NO_MEMORY_UNLESS((pointer) = ob_calloc((count), sizeof *(pointer), (error)))

/* What this process may still use: the least of free memory, its cgroup's and its own limit. */
size_t ob_host_available_bytes(void);

/* OB_TOO_LARGE, with the need and the remedy, unless the host can hold `bytes` more. */
ob_status ob_host_require(size_t bytes, ob_error *error);

/* Messages on memory end with the sea's remedy. This puts another in its place. */
void ob_memory_remedy(ob_error *error, const char *remedy);

/* The threads of a parallel loop: $OMP_NUM_THREADS, else the cores that this process may use. */
int ob_host_cores(void);
