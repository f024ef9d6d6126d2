#include "scenario/source.h"

#include "core/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static ob_status bad_line(const ob_cursor *at, const char *remedy, ob_error *error)
{
    const ob_span line = ob_span_trim(at->line, " \t");
    return OB_FAIL_AT(at, error, "cannot read '%.*s'; %s", OB_SPAN_ARGS(line), remedy);
}

static bool is_blank_or_comment(const char *text)
{
    return strchr(";#", text[strspn(text, " \t")]) != NULL;
}

/* In place. Inside quotes a doubled quote stands for one. NULL if the quotes are unbalanced. */
static char *unquote(char *value)
{
    const char quote = *value;
    char *out = value;
    for (const char *c = value + 1; *c; c++) {
        if (*c == quote && *++c != quote) {
            *out = '\0';
            return is_blank_or_comment(c) ? value : NULL;
        }
        *out++ = *c;
    }
    return NULL;
}

static char *cut_comment(char *value)
{
    char *end = value;
    while (*end && !(isblank((unsigned char)*end) && strchr(";#", end[1])))
        end++;
    *end = '\0';
    return ob_text_trim(value);
}

static ob_status open_section(const ob_cursor *at, char *line, ob_entries *entries, ob_error *error)
{
    static const char word[] = "system";
    char *rest = line + 1;
    char *title = ob_text_trim(strsep(&rest, "]"));
    if (!rest || !is_blank_or_comment(rest) || strncasecmp(title, word, strlen(word)) != 0 ||
        !isblank((unsigned char)title[strlen(word)]))
        return bad_line(at, "the only section is [system NAME]; other keys go at the top", error);
    const char *name = ob_text_trim(title + strlen(word));
    if (strlen(name) >= OB_SYSTEM_NAME_SIZE)
        return bad_line(at, "keep the name within 31 bytes", error);
    for (int i = 0; i < entries->section_count; i++)
        if (strcasecmp(entries->sections[i], name) == 0)
            return bad_line(at, "an earlier system has that name; give each its own", error);
    if (entries->section_count == OB_MAX_SYSTEMS)
        return bad_line(at, "a scenario holds up to 8 systems", error);
    memcpy(entries->sections[entries->section_count++], name, strlen(name) + 1);
    return OB_OK;
}

static ob_status add_key(const ob_cursor *at, char *line, const char *beside, ob_entries *entries,
                         ob_error *error)
{
    char *name = ob_text_trim(strsep(&line, "=:"));
    if (!line || strpbrk(name, ";#"))
        return bad_line(at, "write key = value, or start a comment with # or ;", error);
    for (char *c = name; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    char *start = line + strspn(line, " \t"), path[2 * PATH_MAX];
    const char *value = *start == '"' || *start == '\'' ? unquote(start) : cut_comment(line);
    if (!value)
        return OB_FAIL_AT(at, error,
                          "%s: the quotes do not enclose the value; use one pair or none", name);
    const char *slash = beside ? strrchr(beside, '/') : NULL;
    if (slash && strcmp(name, "spectrum-file") == 0 && *value && *value != '/') {
        /* A path that does not fit is also too long to open, and is refused then. */
        snprintf(path, sizeof path, "%.*s/%s", (int)(slash - beside), beside, value);
        value = path;
    }
    const int sections = entries->section_count;
    return ob_entries_add(entries, sections ? OB_LAYER_SECTION + sections - 1 : OB_LAYER_FILE,
                          at->number, (ob_setting){name, value}, error);
}

ob_status ob_ini_read(ob_cursor *cursor, const char *beside, ob_entries *entries, ob_error *error)
{
    ob_status status = OB_OK;
    while (status == OB_OK && ob_cursor_next_line(cursor)) {
        char *copy = strndup(cursor->line.begin, (size_t)(cursor->line.end - cursor->line.begin));
        if (!copy)
            return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
        char *line = ob_text_trim(copy);
        if (*line == '[')
            status = open_section(cursor, line, entries, error);
        else if (!is_blank_or_comment(line))
            status = add_key(cursor, line, beside, entries, error);
        free(copy);
    }
    return status;
}
