#include "fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int fuzz_accepted;
static char folder[PATH_MAX / 2];

void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n", promise);
    abort();
}

bool fuzz_judge(ob_status status, const ob_error *error)
{
    fuzz_require(status == OB_OK || status == OB_BAD_INPUT, error->message);
    fuzz_require(status == OB_OK || error->message[0], "a refusal has a message");
    fuzz_accepted += status == OB_OK;
    return status == OB_OK;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    return strndup((const char *)data, size);
}

static void remove_folder(void)
{
    rmdir(folder);
}

const char *fuzz_file(const char *name, const uint8_t *data, size_t size)
{
    static char path[PATH_MAX];
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/fuzz-XXXXXX", parent ? parent : "/tmp");
        fuzz_require(mkdtemp(folder) && atexit(remove_folder) == 0, "there is a scratch folder");
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    unlink(path);
    if (data) {
        FILE *stream = fopen(path, "wb");
        fuzz_require(stream && fwrite(data, 1, size, stream) == size && fclose(stream) == 0,
                     "the scratch file is written");
    }
    return path;
}
