/* The line reader: any text as lines, words and numbers. */
#pragma once

#include "core/error.h"

#include <stdbool.h>

/* Part of a loaded text, which it borrows. */
typedef struct {
    const char *begin, *end;
} ob_span;

/* The arguments of "%.*s", cut to a length that suits a message. */
#define OB_SPAN_ARGS(span) ob_span_shown(span), (span).begin

/* A place in a loaded text. A copy is a bookmark. */
typedef struct {
    const char *path;
    const char *next;
    int number;             /* of the current line, from 1 */
    ob_span line, previous; /* without their line ends */
    ob_span rest;           /* what is left of the line */
    bool comma_separates;   /* else a comma in a word is a decimal mark */
    char decimal_mark;      /* the first one met, or 0 */
} ob_cursor;

/* Before the first line of a text that `path` names in messages. It borrows both. */
ob_cursor ob_cursor_start(const char *path, const char *text);

/* Hands `read` the start of a plain or gzipped file, whose text lasts as long as that call. */
typedef ob_status ob_lines_reader(ob_cursor *cursor, void *context, ob_error *error);
ob_status ob_lines_read(const char *path, ob_lines_reader *read, void *context, ob_error *error);

/* Moves to the next line that holds more than blanks and separators. */
bool ob_cursor_next_line(ob_cursor *cursor);

/* The next word of the line, empty at its end. Quotes and brackets separate words too. */
ob_span ob_cursor_word(ob_cursor *cursor);
ob_span ob_cursor_peek(const ob_cursor *cursor);

/* The next word as a number of any kind, without moving. */
bool ob_cursor_peek_number(const ob_cursor *cursor, double *value);

/* Lets commas separate words if one follows the first word of the current line. */
void ob_cursor_learn_separator(ob_cursor *cursor);

/* A finite number. `what` names it in the message. A file keeps to one decimal mark. */
ob_status ob_cursor_number(ob_cursor *cursor, ob_span word, const char *what, double *value,
                           ob_error *error);
ob_status ob_cursor_next_number(ob_cursor *cursor, const char *what, double *value,
                                ob_error *error);

/* Refuses a last line that has no line end and stops inside the last of the aligned columns. */
ob_status ob_cursor_check_whole(const ob_cursor *cursor, ob_error *error);

/* Puts the file and line in front of the message. */
void ob_cursor_locate(const ob_cursor *cursor, ob_error *error);

#define OB_FAIL_AT(cursor, error, ...)                                                             \
    (ob_error_set((error), __VA_ARGS__), ob_cursor_locate((cursor), (error)), OB_BAD_INPUT)

/* Comparisons ignore letter case. */
bool ob_span_is(ob_span span, const char *text);
bool ob_span_starts(ob_span span, const char *text);
bool ob_span_has(ob_span span, const char *text);
bool ob_text_ends(const char *text, const char *ending);
bool ob_span_empty(ob_span span);
int ob_span_shown(ob_span span);

/* Without any of these characters at its ends. */
ob_span ob_span_trim(ob_span span, const char *unwanted);

/* Whether the text starts with one of `marks`, but not with a spreadsheet's error such as #N/A or
 * #DIV/0!, which stands where a number was. */
bool ob_span_is_comment(ob_span span, const char *marks);

/* Accepts either decimal mark, and also what is not finite. */
bool ob_span_number(ob_span span, double *value);
