#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *test_data_path(const char *name)
{
    static char path[4096];
    const char *folder = getenv("OCEAN_TEST_DATA");
    if (!folder)
        folder = TEST_SOURCE_DIR "/../shared/data";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (access(path, R_OK) != 0) {
        printf("skipped: OCEAN_TEST_DATA has no %s; see docs/guide/testing.md\n", name);
        exit(TEST_SKIP);
    }
    return path;
}

double test_uniform(uint64_t *state)
{
    unsigned short words[3] = {(unsigned short)*state, (unsigned short)(*state >> 16),
                               (unsigned short)(*state >> 32)};
    /* Two steps, so that neighbouring seeds do not start alike. */
    erand48(words);
    const double value = erand48(words);
    *state = words[0] | (uint64_t)words[1] << 16 | (uint64_t)words[2] << 32;
    return value;
}
