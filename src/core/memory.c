#include "core/memory.h"

#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

void *ob_calloc(size_t count, size_t size, ob_error *error)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        ob_error_set(error, "out of host memory asking for %.0f MiB: lower --n or --cascades",
                     (double)count * (double)size / OB_MIB);
    return memory;
}

/* The number after `key` at the start of a line, or SIZE_MAX where there is none. */
static size_t read_kernel_figure(const char *path, const char *key, size_t unit)
{
    size_t figure = SIZE_MAX;
    FILE *file = fopen(path, "r");
    if (!file)
        return figure;
    char line[256];
    while (figure == SIZE_MAX && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        char *start = line + strlen(key), *end = NULL;
        const size_t value = strtoull(start, &end, 10);
        if (end != start)
            figure = value * unit;
    }
    fclose(file);
    return figure;
}

static size_t headroom(size_t limit, size_t used)
{
    if (used == SIZE_MAX)
        return limit;
    return limit > used ? limit - used : 0;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t ob_host_available_bytes(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bytes = smaller(bytes, read_kernel_figure("/proc/meminfo", "MemAvailable:", 1024));
    bytes = smaller(bytes, headroom(read_kernel_figure("/sys/fs/cgroup/memory.max", "", 1),
                                    read_kernel_figure("/sys/fs/cgroup/memory.stat", "anon ", 1)));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = smaller(bytes, headroom(limit.rlim_cur,
                                        read_kernel_figure("/proc/self/status", "VmSize:", 1024)));
    return bytes;
}

ob_status ob_host_require(size_t bytes, ob_error *error)
{
    const size_t available = ob_host_available_bytes();
    if (bytes <= available)
        return OB_OK;
    return OB_FAIL(error, OB_TOO_LARGE,
                   "the case needs %.0f MiB of host memory and %.0f MiB are free: lower --n or "
                   "--cascades",
                   (double)bytes / OB_MIB, (double)available / OB_MIB);
}

void ob_memory_remedy(ob_error *error, const char *remedy)
{
    static const char usual[] = "lower --n or --cascades";
    const ob_error before = *error;
    const char *found = strstr(before.message, usual);
    if (found)
        ob_error_set(error, "%.*s%s%s", (int)(found - before.message), before.message, remedy,
                     found + strlen(usual));
}

int ob_host_cores(void)
{
    return omp_get_max_threads();
}
