#include "io/staged_folder.h"

#include "core/file_guard.h"
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/text/lines.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MAX_NAME = 256 };

struct ob_staged_folder {
    const char *path;
    bool is_new;
    ob_path stage;     /* a hidden folder inside, whose files are numbered; empty until made */
    json_t *old, *new; /* keyed by name; the new ones give their numbers */
};

/* A program stages one folder at a time. */
static ob_staged_folder *in_progress;

static ob_path join(const char *folder, const char *name)
{
    ob_path path;
    snprintf(path.text, sizeof path.text, "%.*s/%.*s", PATH_MAX - MAX_NAME - 2, folder, MAX_NAME,
             name);
    return path;
}

static ob_path staged_path(const ob_staged_folder *folder, const json_t *number)
{
    char name[32];
    snprintf(name, sizeof name, "%" JSON_INTEGER_FORMAT, json_integer_value(number));
    return join(folder->stage.text, name);
}

static ob_status failed(const char *path, ob_error *error)
{
    return OB_FAIL(error, OB_WRITE_FAILED, "cannot write %s: %s; %s", path, strerror(errno),
                   errno == ENOENT ? "create the folder above it first" : "choose another folder");
}

/* A list that was edited must not lead out of the folder. */
static ob_status read_names(ob_cursor *cursor, void *names, ob_error *error)
{
    (void)error;
    while (ob_cursor_next_line(cursor)) {
        char name[MAX_NAME];
        const int length = (int)(cursor->line.end - cursor->line.begin);
        snprintf(name, sizeof name, "%.*s", length, cursor->line.begin);
        if (length < MAX_NAME && !strstr(name, ".."))
            json_object_set_new(names, name, json_null());
    }
    return OB_OK;
}

static ob_status read_list(ob_staged_folder *folder, ob_error *error)
{
    const ob_path path = join(folder->path, OB_STAGED_LIST_NAME);
    if (access(path.text, F_OK) != 0)
        return OB_OK;
    json_object_set_new(folder->old, OB_STAGED_LIST_NAME, json_null());
    OB_TRY(ob_lines_read(path.text, read_names, folder->old, error));
    /* Each of these will be replaced or removed. */
    const char *name = NULL;
    json_t *unused = NULL;
    json_object_foreach (folder->old, name, unused)
        if (strcmp(name, OB_STAGED_LIST_NAME) != 0)
            OB_TRY(ob_output_permit(join(folder->path, name).text, error));
    return OB_OK;
}

static ob_status require_space(const char *path, double bytes, ob_error *error)
{
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return failed(path, error);
    const double room = (double)disk.f_bavail * (double)disk.f_frsize;
    if (disk.f_blocks > 0 && bytes > room)
        return OB_FAIL(error, OB_WRITE_FAILED,
                       "%s needs %.0f MiB, and %.0f MiB are free; write less or choose another "
                       "folder",
                       path, bytes / OB_MIB, room / OB_MIB);
    return OB_OK;
}

ob_status ob_staged_folder_begin(const char *path, double bytes, ob_staged_folder **folder,
                                 ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*folder, 1, error));
    **folder = (ob_staged_folder){.path = path, .old = json_object(), .new = json_object()};
    in_progress = *folder;
    errno = ENAMETOOLONG;
    if (strlen(path) > PATH_MAX - 2 * MAX_NAME)
        return failed(path, error);
    (*folder)->is_new = mkdir(path, ACCESSPERMS) == 0;
    ob_path stage = join(path, ".ocean-bench-XXXXXX");
    if ((!(*folder)->is_new && errno != EEXIST) || !mkdtemp(stage.text))
        return failed(path, error);
    (*folder)->stage = stage;
    OB_TRY(require_space(path, bytes, error));
    return read_list(*folder, error);
}

ob_status ob_staged_folder_add(ob_staged_folder *folder, const char *name, ob_path *staged,
                               ob_error *error)
{
    const ob_path target = join(folder->path, name);
    struct stat existing;
    const bool exists = lstat(target.text, &existing) == 0;
    if (!exists && errno != ENOENT)
        return failed(target.text, error);
    if (exists && (S_ISDIR(existing.st_mode) || !json_object_get(folder->old, name)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s is not from an earlier run, and would be replaced; move it or choose "
                       "another folder",
                       target.text);
    const json_int_t count = (json_int_t)json_object_size(folder->new);
    if (!json_object_get(folder->new, name) &&
        json_object_set_new(folder->new, name, json_integer(count)) != 0)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    *staged = staged_path(folder, json_object_get(folder->new, name));
    return OB_OK;
}

static ob_status write_list(ob_staged_folder *folder, ob_path *staged, ob_error *error)
{
    ob_atomic_file *file = NULL;
    OB_TRY(ob_staged_folder_add(folder, OB_STAGED_LIST_NAME, staged, error));
    OB_TRY(ob_atomic_file_begin(staged->text, &file, error));
    const char *name = NULL;
    json_t *number = NULL;
    json_object_foreach (folder->new, name, number)
        fprintf(ob_atomic_file_stream(file), "%s\n", name);
    return ob_atomic_file_commit(&file, error);
}

static ob_status make_parents(const ob_staged_folder *folder, const char *name, ob_error *error)
{
    ob_path path = join(folder->path, name);
    char *slash = path.text + strlen(folder->path);
    while ((slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        if (mkdir(path.text, ACCESSPERMS) != 0 && access(path.text, W_OK | X_OK) != 0)
            return failed(path.text, error);
        *slash = '/';
    }
    return OB_OK;
}

/* With the folders that it leaves empty. */
static void remove_stale(const ob_staged_folder *folder, const char *name)
{
    ob_path path = join(folder->path, name);
    char *inside = path.text + strlen(folder->path) + 1;
    unlink(path.text);
    for (char *slash; (slash = strrchr(inside, '/'));) {
        *slash = '\0';
        rmdir(path.text);
    }
}

static ob_status put_in_place(const ob_staged_folder *folder, const ob_path *staged,
                              const char *name, ob_error *error)
{
    const ob_path target = join(folder->path, name);
    return rename(staged->text, target.text) == 0 ? OB_OK : failed(target.text, error);
}

ob_status ob_staged_folder_commit(ob_staged_folder *folder, size_t *file_count, ob_error *error)
{
    ob_path list;
    OB_TRY(write_list(folder, &list, error));
    const char *name = NULL;
    json_t *number = NULL;
    json_object_foreach (folder->new, name, number)
        OB_TRY(make_parents(folder, name, error));
    /* The list goes first, so that a run which is killed here can be repeated. */
    OB_TRY(put_in_place(folder, &list, OB_STAGED_LIST_NAME, error));
    json_object_foreach (folder->new, name, number) {
        const ob_path staged = staged_path(folder, number);
        if (strcmp(name, OB_STAGED_LIST_NAME) != 0)
            OB_TRY(put_in_place(folder, &staged, name, error));
    }
    json_object_foreach (folder->old, name, number)
        if (!json_object_get(folder->new, name))
            remove_stale(folder, name);
    *file_count = json_object_size(folder->new);
    return OB_OK;
}

void ob_staged_folder_discard(ob_staged_folder **folder)
{
    if (!*folder)
        return;
    const char *name = NULL;
    json_t *number = NULL;
    json_object_foreach ((*folder)->new, name, number) {
        const ob_path staged = staged_path(*folder, number);
        unlink(staged.text);
    }
    rmdir((*folder)->stage.text);
    /* This fails, as it should, once the folder holds anything. */
    if ((*folder)->is_new)
        rmdir((*folder)->path);
    json_decref((*folder)->old);
    json_decref((*folder)->new);
    free(*folder);
    *folder = in_progress = NULL;
}

void ob_staged_folder_abandon(void)
{
    ob_staged_folder_discard(&in_progress);
}
