#include "scenario/source.h"

#include "core/embedded.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_MIB = 256 };

extern const ob_embedded_file ob_presets[];

ob_preset_names ob_preset_list(void)
{
    ob_preset_names names = {""};
    for (const ob_embedded_file *preset = ob_presets; preset->name; preset++) {
        const size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s%.*s", used ? ", " : "",
                 (int)strcspn(preset->name, "."), preset->name);
    }
    return names;
}

static const char *preset_text(const char *name)
{
    char file[64];
    snprintf(file, sizeof file, "%s.ini", name);
    return ob_embedded_text(ob_presets, file);
}

bool ob_preset_exists(const char *name)
{
    return preset_text(name) != NULL;
}

static ob_status read_text(const char *text, ob_entries *entries, ob_error *error)
{
    ob_cursor cursor = ob_cursor_start(entries->source, text);
    return ob_ini_read(&cursor, NULL, entries, error);
}

static ob_status read_file(ob_cursor *cursor, void *entries, ob_error *error)
{
    return ob_ini_read(cursor, cursor->path, entries, error);
}

ob_status ob_source_read(const ob_scenario_request *request, const ob_warnings *warnings,
                         ob_entries *entries, ob_error *error)
{
    const char *name = request->source;
    entries->source = strdup(name ? name : "scenario");
    if (!entries->source)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    if (request->text || !name)
        return read_text(request->text ? request->text : "", entries, error);

    struct stat file;
    const bool exists = stat(name, &file) == 0, is_missing = !exists && errno == ENOENT;
    const char *preset = preset_text(name);
    if (preset && exists && S_ISREG(file.st_mode))
        ob_warn(warnings, "using the preset %s; for the file of that name write ./%s", name, name);
    if (preset)
        return read_text(preset, entries, error);
    if (is_missing)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "'%s' is neither a file nor a preset; the presets are %s", name,
                       ob_preset_list().text);
    if (exists && file.st_size > (off_t)MAX_FILE_MIB << 20)
        return OB_FAIL(error, OB_BAD_INPUT, "%s is larger than %d MiB; give a scenario's INI file",
                       name, MAX_FILE_MIB);
    OB_TRY(ob_lines_read(name, read_file, entries, error));
    if (entries->count == 0)
        ob_warn(warnings, "%s sets no key, so the defaults hold", name);
    return OB_OK;
}
