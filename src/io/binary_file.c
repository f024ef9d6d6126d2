#include "io/binary_file.h"

#include "core/file_guard.h"
#include "core/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

ob_status ob_binary_file_read(const char *path, void **contents, size_t *bytes, ob_error *error)
{
    struct stat found;
    OB_TRY(ob_input_note(path, error));
    if (stat(path, &found) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    if (!S_ISREG(found.st_mode))
        return OB_FAIL(error, OB_BAD_INPUT, "%s is not a regular file", path);
    *bytes = (size_t)found.st_size;
    OB_TRY(ob_host_require(*bytes, error));
    OB_TRY(OB_NO_MEMORY_UNLESS(*contents = ob_calloc(*bytes + 1, 1, error)));
    FILE *file = fopen(path, "rb");
    const size_t count = file ? fread(*contents, 1, *bytes, file) : 0;
    const int cause = errno;
    if (file)
        fclose(file);
    if (!file || count < *bytes)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot read it: %s", path, strerror(cause));
    return OB_OK;
}
