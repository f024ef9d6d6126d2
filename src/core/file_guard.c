#include "core/file_guard.h"

#include "core/memory.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

#define REPLACES_INPUT "that would replace the input %s; choose another path"

typedef struct known_file {
    dev_t device;
    ino_t inode;
    const char *option; /* that writes it; NULL for an input */
    struct known_file *next;
    char path[PATH_MAX];
    bool is_continued;
} known_file;

static bool is_started;
static known_file *known;

void ob_file_guard_start(void)
{
    is_started = true;
}

/* Only a regular file that exists can be lost. */
static bool can_be_lost(const char *path, struct stat *status)
{
    return is_started && stat(path, status) == 0 && S_ISREG(status->st_mode);
}

static known_file *find(const char *path)
{
    struct stat status;
    for (known_file *file = can_be_lost(path, &status) ? known : NULL; file; file = file->next)
        if (file->device == status.st_dev && file->inode == status.st_ino)
            return file;
    return NULL;
}

static ob_status remember(const char *path, const char *option, ob_error *error)
{
    struct stat status;
    known_file *file = NULL;
    if (!can_be_lost(path, &status))
        return OB_OK;
    OB_TRY(OB_ALLOCATE(file, 1, error));
    *file = (known_file){status.st_dev, status.st_ino, option, known, .path = ""};
    snprintf(file->path, sizeof file->path, "%s", path);
    known = file;
    return OB_OK;
}

ob_status ob_input_note(const char *path, ob_error *error)
{
    const known_file *file = find(path);
    if (file && file->option && !file->is_continued)
        return OB_FAIL(error, OB_BAD_INPUT, "--%s: " REPLACES_INPUT, file->option, path);
    return file ? OB_OK : remember(path, NULL, error);
}

ob_status ob_output_permit(const char *path, ob_error *error)
{
    const known_file *file = find(path);
    return file && !file->option ? OB_FAIL(error, OB_BAD_INPUT, REPLACES_INPUT, file->path) : OB_OK;
}

ob_status ob_output_announce(const char *path, const char *option, ob_error *error)
{
    OB_TRY(ob_output_permit(path, error));
    return remember(path, option, error);
}

void ob_output_continue(const char *path)
{
    known_file *file = find(path);
    if (file)
        file->is_continued = true;
}
