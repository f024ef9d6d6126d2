#include "io/atomic_file.h"

#include "core/file_guard.h"
#include "core/memory.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_FILES = 32, MAX_LINKS = 40, MAX_NAME_TRIES = 1000 };

struct ob_atomic_file {
    FILE *stream;
    atomic_bool has_temporary;
    char name[PATH_MAX], target[PATH_MAX], temporary[PATH_MAX];
};

/* Static, so that a signal handler on any thread never meets freed memory. */
static ob_atomic_file open_files[MAX_OPEN_FILES];

void ob_atomic_file_remove_temporaries(void)
{
    for (int i = 0; i < MAX_OPEN_FILES; i++)
        if (open_files[i].has_temporary)
            unlink(open_files[i].temporary);
}

static void remove_temporaries_and_end(int signal_number)
{
    ob_atomic_file_remove_temporaries();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void ob_atomic_file_handle_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = remove_temporaries_and_end};
    for (int i = 0; i < OB_COUNT(endings); i++) {
        struct sigaction before;
        /* What nohup or a shell ignores stays ignored. */
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static ob_status write_failed(const char *path, ob_error *error)
{
    const int cause = errno ? errno : EIO;
    return OB_FAIL(error, OB_WRITE_FAILED, "cannot write %s: %s; %s", path, strerror(cause),
                   cause == ENOENT   ? "create its folder first"
                   : cause == ENOSPC ? "free some space or choose another path"
                                     : "choose another path");
}

/* Up to and including the last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool put_path(char path[PATH_MAX], int offset, const char *text)
{
    errno = ENAMETOOLONG;
    return snprintf(path + offset, PATH_MAX - offset, "%s", text) < PATH_MAX - offset;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    if (!put_path(target, 0, path))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX] = "";
        if (readlink(target, link, sizeof link - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        if (!put_path(target, link[0] == '/' ? 0 : folder_length(target), link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_device_or_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool create_temporary(ob_atomic_file *file)
{
    if (!put_path(file->temporary, 0, file->target))
        return false;
    for (int i = 0; i < MAX_NAME_TRIES; i++) {
        char name[64];
        snprintf(name, sizeof name, ".ocean-bench-%ld-%d.tmp", (long)getpid(), i);
        if (!put_path(file->temporary, folder_length(file->target), name))
            return false;
        file->stream = fopen(file->temporary, "wx");
        if (file->stream || errno != EEXIST)
            break;
    }
    file->has_temporary = file->stream != NULL;
    return file->has_temporary;
}

static bool open_stream(ob_atomic_file *file, const char *path)
{
    if (!put_path(file->name, 0, path))
        return false;
    if (is_device_or_pipe(path)) {
        file->stream = fopen(path, "w");
        return file->stream != NULL;
    }
    if (!follow_links(path, file->target))
        return false;
    struct stat existing;
    if (stat(file->target, &existing) != 0)
        return create_temporary(file);
    errno = EISDIR;
    if (S_ISDIR(existing.st_mode) || access(file->target, W_OK) != 0 || !create_temporary(file))
        return false;
    /* File systems without permissions refuse this, and lose nothing by it. */
    fchmod(fileno(file->stream), existing.st_mode & ACCESSPERMS);
    return true;
}

ob_status ob_atomic_file_begin(const char *path, ob_atomic_file **file, ob_error *error)
{
    *file = NULL;
    OB_TRY(ob_output_permit(path, error));
    errno = EMFILE;
    int slot = 0;
    while (slot < MAX_OPEN_FILES && open_files[slot].stream)
        slot++;
    if (slot == MAX_OPEN_FILES || !open_stream(&open_files[slot], path))
        return write_failed(path, error);
    *file = &open_files[slot];
    return OB_OK;
}

ob_status ob_atomic_file_check(const char *path, ob_error *error)
{
    /* Opening and closing a pipe would end its reader. */
    if (is_device_or_pipe(path))
        return access(path, W_OK) == 0 ? OB_OK : write_failed(path, error);
    ob_atomic_file *file = NULL;
    OB_TRY(ob_atomic_file_begin(path, &file, error));
    ob_atomic_file_discard(&file);
    return OB_OK;
}

FILE *ob_atomic_file_stream(const ob_atomic_file *file)
{
    return file->stream;
}

const char *ob_atomic_file_path(const ob_atomic_file *file)
{
    return file->has_temporary ? file->temporary : file->name;
}

bool ob_atomic_file_is_direct(const ob_atomic_file *file)
{
    return !file->has_temporary;
}

static bool put_in_place(ob_atomic_file *file)
{
    errno = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;
    if (!file->has_temporary)
        return true;
    if (fsync(fileno(file->stream)) != 0 || rename(file->temporary, file->target) != 0)
        return false;
    file->has_temporary = false;
    return true;
}

ob_status ob_atomic_file_commit(ob_atomic_file **file, ob_error *error)
{
    const ob_status status =
        !*file || put_in_place(*file) ? OB_OK : write_failed((*file)->name, error);
    ob_atomic_file_discard(file);
    return status;
}

void ob_atomic_file_discard(ob_atomic_file **file)
{
    if (!*file)
        return;
    fclose((*file)->stream);
    if ((*file)->has_temporary)
        unlink((*file)->temporary);
    (*file)->has_temporary = false;
    (*file)->stream = NULL;
    *file = NULL;
}

/* An existing file is known by its inode; a future one by its folder's inode and its name. */
static bool identify(const char *path, struct stat *status, char name[PATH_MAX])
{
    name[0] = '\0';
    if (stat(path, status) == 0)
        return S_ISREG(status->st_mode);
    char target[PATH_MAX];
    return follow_links(path, target) && put_path(name, 0, target + folder_length(target)) &&
           put_path(target, folder_length(target), ".") && stat(target, status) == 0;
}

bool ob_same_file(const char *first, const char *second)
{
    struct stat a, b;
    char name_a[PATH_MAX], name_b[PATH_MAX];
    return identify(first, &a, name_a) && identify(second, &b, name_b) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino && strcmp(name_a, name_b) == 0;
}
