/* inih tells sections, keys and comment lines apart. It cuts long lines, joins indented ones and
 * knows no quotes, so it is fed trimmed lines, and values are taken from the whole line. */
#include "scenario/ini_read.h"

#include "core/text.h"

#include <ctype.h>
#include <ini.h>
#include <limits.h>
#include <string.h>

typedef struct {
    ob_entries *entries;
    const char *beside;
    char *rest, *line;
    int line_number, layer;
    bool at_header, was_taken;
    ob_status status;
    ob_error *error;
} reader;

static ob_status bad_line(const reader *in, const char *remedy)
{
    return OB_FAIL(in->error, OB_BAD_INPUT, "%s:%d: cannot read '%.80s'; %s", in->entries->source,
                   in->line_number, in->line, remedy);
}

static bool is_blank_or_comment(const char *text)
{
    return strchr(";#", text[strspn(text, " \t")]) != NULL;
}

/* Text copied from a web page brings no-break spaces. Within quotes they are meant. */
static void blank_no_break_spaces(char *line)
{
    const char *quote = line + strcspn(line, "\"'");
    for (char *space = line; (space = strstr(space, "\xC2\xA0")) && space < quote;)
        space[0] = space[1] = ' ';
}

/* Ends at the next line that has content, or returns false. */
static bool advance(reader *in)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    while (in->rest) {
        char *line = in->rest, *end = line + strcspn(line, "\r\n");
        in->rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
        *end = '\0';
        if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
            line += strlen(byte_order_mark);
        blank_no_break_spaces(line);
        in->line = ob_text_trim(line);
        in->line_number++;
        if (!is_blank_or_comment(in->line))
            return true;
    }
    return false;
}

static char *feed_line(char *buffer, int size, void *stream)
{
    reader *in = stream;
    /* inih reports a section only with a key, so an empty key follows each header. */
    in->at_header = in->line && in->line[0] == '[' && !in->at_header;
    if (in->line && !in->at_header && !in->was_taken && in->status == OB_OK)
        in->status = bad_line(in, "write key = value, or start a comment with # or ;");
    if (in->status != OB_OK || (!in->at_header && !advance(in)))
        return NULL;
    in->was_taken = false;
    snprintf(buffer, (size_t)size - 2, "%s", in->at_header ? "=" : in->line);
    return buffer;
}

static ob_status open_section(reader *in, const char *section)
{
    static const char word[] = "system";
    char title[128];
    snprintf(title, sizeof title, "%s", section);
    char *start = ob_text_trim(title);
    const char *close = strchr(in->line, ']');
    if (!close || !is_blank_or_comment(close + 1) || strncasecmp(start, word, strlen(word)) != 0 ||
        !isblank((unsigned char)start[strlen(word)]))
        return bad_line(in, "the only section is [system NAME]; other keys go at the top");
    const char *name = ob_text_trim(start + strlen(word));
    ob_entries *entries = in->entries;
    if (strlen(name) >= OB_SYSTEM_NAME_SIZE || strlen(section) != (size_t)(close - in->line) - 1)
        return bad_line(in, "keep the name within 31 bytes");
    for (int i = 0; i < entries->section_count; i++)
        if (strcasecmp(entries->sections[i], name) == 0)
            return bad_line(in, "an earlier system has that name; give each its own");
    if (entries->section_count == OB_MAX_SYSTEMS)
        return bad_line(in, "a scenario holds up to 8 systems");
    in->layer = OB_LAYER_SECTION + entries->section_count;
    memcpy(entries->sections[entries->section_count++], name, strlen(name) + 1);
    return OB_OK;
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

static ob_status add_key(reader *in, const char *given_name)
{
    char name[128] = "", path[2 * PATH_MAX];
    for (size_t i = 0; given_name[i] && i < sizeof name - 1; i++)
        name[i] = (char)tolower((unsigned char)given_name[i]);
    char *raw = in->line + strcspn(in->line, "=:") + 1;
    char *start = raw + strspn(raw, " \t");
    const char *value = *start == '"' || *start == '\'' ? unquote(start) : cut_comment(raw);
    if (!value)
        return OB_FAIL(in->error, OB_BAD_INPUT,
                       "%s:%d: %s: the quotes do not enclose the value; use one pair or none",
                       in->entries->source, in->line_number, name);
    const char *slash = in->beside ? strrchr(in->beside, '/') : NULL;
    if (slash && strcmp(name, "spectrum-file") == 0 && *value && *value != '/') {
        /* A path that does not fit is also too long to open, and is refused then. */
        snprintf(path, sizeof path, "%.*s/%s", (int)(slash - in->beside), in->beside, value);
        value = path;
    }
    return ob_entries_add(in->entries, in->layer, in->line_number, (ob_setting){name, value},
                          in->error);
}

static int take_key(void *user, const char *section, const char *name, const char *cut_value)
{
    (void)cut_value;
    reader *in = user;
    in->was_taken = true;
    in->status = in->at_header ? open_section(in, section) : add_key(in, name);
    return in->status == OB_OK;
}

ob_status ob_ini_read(char *text, const char *beside, ob_entries *entries, ob_error *error)
{
    reader in = {
        .entries = entries, .beside = beside, .rest = text, .layer = OB_LAYER_FILE, .error = error};
    if (ini_parse_stream(feed_line, &in, take_key, &in) != 0 && in.status == OB_OK)
        return OB_FAIL(error, OB_BAD_INPUT, "%s is not an INI file", entries->source);
    return in.status;
}
