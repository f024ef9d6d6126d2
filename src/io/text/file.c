#include "io/text/file.h"

#include "core/file_guard.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_TEXT_MIB = 256, MAX_TEXT = MAX_TEXT_MIB << 20, FIRST_CAPACITY = 1 << 16 };

static ob_status check_stream(gzFile file, const char *path, ob_error *error)
{
    int code = Z_OK;
    gzerror(file, &code);
    if (code == Z_ERRNO)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot read it: %s", path, strerror(errno));
    if (code != Z_OK)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: its gzip stream is %s: fetch the file again", path,
                       code == Z_BUF_ERROR ? "cut short" : "damaged");
    return OB_OK;
}

static ob_status read_stream(gzFile file, const char *path, char **text, ob_error *error)
{
    size_t size = 0;
    /* Room for one byte past the limit, which tells a file at the limit from a longer one. */
    for (size_t capacity = FIRST_CAPACITY; capacity <= MAX_TEXT; capacity *= 2) {
        char *grown = realloc(*text, capacity + 2);
        if (!grown)
            return OB_FAIL(error, OB_NO_MEMORY, "%s: out of host memory reading it", path);
        *text = grown;
        const size_t count = gzfread(grown + size, 1, capacity + 1 - size, file);
        OB_TRY(check_stream(file, path, error));
        if (memchr(grown + size, 0, count))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "%s: holds NUL bytes, so it is binary, UTF-16 or damaged: give the "
                           "file as ASCII or UTF-8 text",
                           path);
        size += count;
        grown[size] = '\0';
        if (size <= capacity)
            return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: holds more than %d MiB of text: keep only the records that you need", path,
                   MAX_TEXT_MIB);
}

void ob_text_blank_typeset_spaces(char *text)
{
    static const char *const spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009",
                                         "\u200A", "\u200B", "\u200E", "\u202F"};
    char *out = text + strcspn(text, "\xC2\xE2");
    for (const char *c = out; *c;) {
        size_t length = 0;
        for (size_t i = 0; (unsigned char)*c >= 0x80 && i < sizeof spaces / sizeof *spaces; i++)
            if (strncmp(c, spaces[i], strlen(spaces[i])) == 0)
                length = strlen(spaces[i]);
        *out++ = (char)(length ? ' ' : *c);
        c += length ? length : 1;
    }
    *out = '\0';
}

ob_status ob_text_file_read(const char *path, char **text, ob_error *error)
{
    OB_TRY(ob_input_note(path, error));
    gzFile file = gzopen(path, "rb");
    if (!file)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    const ob_status status = read_stream(file, path, text, error);
    gzclose(file);
    return status;
}
