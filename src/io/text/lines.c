#include "io/text/lines.h"

#include "core/number.h"
#include "io/text/file.h"
#include "io/text/wrapped_cells.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

ob_cursor ob_cursor_start(const char *path, const char *text)
{
    const ob_span none = {text, text};
    return (ob_cursor){.path = path, .next = text, .line = none, .previous = none, .rest = none};
}

ob_status ob_lines_read(const char *path, ob_lines_reader *read, void *context, ob_error *error)
{
    char *text = NULL;
    ob_status status = ob_text_file_read(path, &text, error);
    if (status == OB_OK) {
        ob_text_blank_typeset_spaces(text);
        status = ob_text_join_wrapped_cells(&text, error);
    }
    ob_cursor cursor = ob_cursor_start(path, text);
    if (status == OB_OK)
        status = read(&cursor, context, error);
    free(text);
    return status;
}

bool ob_cursor_next_line(ob_cursor *cursor)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    while (*cursor->next) {
        const char *begin = cursor->next;
        /* On any line, since files get joined. */
        if (strncmp(begin, byte_order_mark, strlen(byte_order_mark)) == 0)
            begin += strlen(byte_order_mark);
        const char *end = begin + strcspn(begin, "\r\n");
        cursor->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        cursor->number++;
        if (begin + strspn(begin, " \t,;|\"\f\x1A") < end) {
            cursor->previous = cursor->line;
            cursor->line = cursor->rest = (ob_span){begin, end};
            return true;
        }
    }
    return false;
}

static bool separates(const ob_cursor *cursor, char c)
{
    return c == ',' ? cursor->comma_separates : strchr(" \t;|\"'()", c) != NULL;
}

ob_span ob_cursor_peek(const ob_cursor *cursor)
{
    const char *begin = cursor->rest.begin;
    while (begin < cursor->rest.end && separates(cursor, *begin))
        begin++;
    const char *end = begin;
    while (end < cursor->rest.end && !separates(cursor, *end))
        end++;
    return (ob_span){begin, end};
}

ob_span ob_cursor_word(ob_cursor *cursor)
{
    const ob_span word = ob_cursor_peek(cursor);
    cursor->rest.begin = word.end;
    return word;
}

bool ob_cursor_peek_number(const ob_cursor *cursor, double *value)
{
    return ob_span_number(ob_cursor_peek(cursor), value);
}

void ob_cursor_learn_separator(ob_cursor *cursor)
{
    cursor->comma_separates = true;
    const char *after = ob_cursor_peek(cursor).end;
    cursor->comma_separates = after[strspn(after, " \"'")] == ',';
}

ob_status ob_cursor_number(ob_cursor *cursor, ob_span word, const char *what, double *value,
                           ob_error *error)
{
    if (ob_span_empty(word))
        return OB_FAIL_AT(cursor, error, "%s is missing%s", what,
                          *cursor->next ? "" : ": the file may be cut short");
    if (!ob_span_number(word, value) || !isfinite(*value)) {
        ob_error_set(error, "%s must be a finite number, not '%.*s'", what, OB_SPAN_ARGS(word));
        ob_number_name_strange_character(word.begin, (size_t)(word.end - word.begin), error);
        ob_cursor_locate(cursor, error);
        return OB_BAD_INPUT;
    }
    for (const char *c = word.begin; c < word.end; c++) {
        if (*c != '.' && *c != ',')
            continue;
        if (cursor->decimal_mark && *c != cursor->decimal_mark)
            return OB_FAIL_AT(cursor, error,
                              "'%.*s' mixes decimal commas and decimal points in one file: write "
                              "decimal points, and no thousands separators",
                              OB_SPAN_ARGS(word));
        cursor->decimal_mark = *c;
    }
    return OB_OK;
}

ob_status ob_cursor_next_number(ob_cursor *cursor, const char *what, double *value, ob_error *error)
{
    return ob_cursor_number(cursor, ob_cursor_word(cursor), what, value, error);
}

/* The length of the line without its last word and the blanks before that. */
static long last_column_start(ob_span line)
{
    const char *c = line.end;
    while (c > line.begin && c[-1] != ' ')
        c--;
    while (c > line.begin && c[-1] == ' ')
        c--;
    return c - line.begin;
}

ob_status ob_cursor_check_whole(const ob_cursor *cursor, ob_error *error)
{
    const ob_span line = cursor->line, above = cursor->previous;
    if (*line.end == '\0' && ob_span_has(line, "  ") &&
        line.end - line.begin < above.end - above.begin &&
        last_column_start(line) == last_column_start(above))
        return OB_FAIL_AT(cursor, error,
                          "the file is cut short inside its last number; if the number is whole, "
                          "end the line");
    return OB_OK;
}

void ob_cursor_locate(const ob_cursor *cursor, ob_error *error)
{
    if (cursor->number > 0)
        ob_error_prefix(error, "%s:%d: ", cursor->path, cursor->number);
    else
        ob_error_prefix(error, "%s: ", cursor->path);
}

bool ob_span_starts(ob_span span, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(span.end - span.begin) >= length && strncasecmp(span.begin, text, length) == 0;
}

bool ob_span_is(ob_span span, const char *text)
{
    return (size_t)(span.end - span.begin) == strlen(text) && ob_span_starts(span, text);
}

bool ob_span_has(ob_span span, const char *text)
{
    for (; span.begin < span.end; span.begin++)
        if (ob_span_starts(span, text))
            return true;
    return false;
}

bool ob_text_ends(const char *text, const char *ending)
{
    const size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && ob_span_is((ob_span){text + length - wanted, text + length}, ending);
}

bool ob_span_empty(ob_span span)
{
    return span.begin == span.end;
}

int ob_span_shown(ob_span span)
{
    return span.end - span.begin < 60 ? (int)(span.end - span.begin) : 60;
}

ob_span ob_span_trim(ob_span span, const char *unwanted)
{
    while (span.begin < span.end && strchr(unwanted, *span.begin))
        span.begin++;
    while (span.begin < span.end && strchr(unwanted, span.end[-1]))
        span.end--;
    return span;
}

bool ob_span_is_comment(ob_span span, const char *marks)
{
    if (ob_span_empty(span) || !strchr(marks, *span.begin))
        return false;
    const size_t code = strspn(span.begin + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char after = span.begin[1 + code];
    return !ob_span_starts(span, "#N/A") && !(code >= 3 && (after == '!' || after == '?'));
}

bool ob_span_number(ob_span span, double *value)
{
    char digits[64], *out = digits, *end = NULL;
    if (ob_span_empty(span) || span.end - span.begin >= (long)sizeof digits)
        return false;
    for (const char *at = span.begin; at < span.end; at++) {
        const int minus = (unsigned char)*at < 0x80 ? 0 : ob_number_minus_bytes(at);
        const int c = minus ? '-' : tolower((unsigned char)*at);
        if (c == 'x') /* strtod would read hexadecimal */
            return false;
        *out++ = (char)(c == ',' ? '.' : c == 'd' ? 'e' : c); /* Fortran writes 1D-3 */
        at += minus ? minus - 1 : 0;
    }
    *out = '\0';
    *value = strtod(digits, &end);
    return *end == '\0';
}
