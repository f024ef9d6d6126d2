#include "scenario/entries.h"
#include "scenario/keys.h"
#include "scenario/scenario.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static void write_quoted(const char *text, FILE *stream)
{
    fputc('"', stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

/* Links are kept, since a buoy's directional files are looked for beside the given name. */
static void write_absolute(const char *path, FILE *stream)
{
    char folder[PATH_MAX], absolute[2 * PATH_MAX];
    if (*path != '/' && getcwd(folder, sizeof folder)) {
        snprintf(absolute, sizeof absolute, "%s/%s", folder, path);
        path = absolute;
    }
    write_quoted(path, stream);
}

static void write_key(const ob_option *key, const void *settings, FILE *stream)
{
    const char *const *text = ob_option_value(key, settings);
    fprintf(stream, "%s = ", key->name);
    if (key->kind == OB_OPTION_INPUT)
        write_absolute(*text, stream);
    else if (key->kind == OB_OPTION_TEXT)
        write_quoted(*text, stream);
    else
        ob_option_write(key, settings, stream);
    fputc('\n', stream);
}

/* Defaults are spelled out, so that the text outlives a change to them; but not where they have no
 * effect, which would draw warnings. */
static void write_system(const ob_scenario *scenario, int index, FILE *stream)
{
    const ob_scenario_system *system = &scenario->systems[index];
    if (*system->name)
        fprintf(stream, "\n[system %s]\n", system->name);
    for (const ob_option *key = ob_wave_keys; key->name; key++)
        if (ob_option_is_set(key, system) &&
            (!ob_key_why_idle(key, system) || ob_entries_find(scenario->entries, key, index)))
            write_key(key, system, stream);
}

ob_status ob_scenario_to_ini(const ob_scenario *scenario, char **text, ob_error *error)
{
    size_t size = 0;
    *text = NULL;
    FILE *stream = open_memstream(text, &size);
    if (stream) {
        for (const ob_option *key = ob_sea_keys; key->name; key++)
            if (key->kind != OB_OPTION_INTS || ob_option_is_set(key, scenario))
                write_key(key, scenario, stream);
        for (int i = 0; i < scenario->sea.system_count; i++)
            write_system(scenario, i, stream);
        const bool complete = !ferror(stream);
        if (fclose(stream) == 0 && complete)
            return OB_OK;
    }
    free(*text);
    *text = NULL;
    return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
}
