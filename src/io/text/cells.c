#include "io/text/cells.h"

#include <ctype.h>
#include <string.h>

#define COMMENT_MARKS "#%!$/"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The first of `marks`, or a comment's start, outside quotes and brackets; else the end. */
static const char *find_mark(ob_span line, const char *marks)
{
    bool quoted = false, bracketed = false;
    const char *c = line.begin;
    for (; c < line.end; c++) {
        quoted ^= *c == '"';
        bracketed = *c == '(' || *c == '[' || (bracketed && *c != ')' && *c != ']');
        if (!quoted && !bracketed &&
            (ob_span_is_comment((ob_span){c, line.end}, "#") || strchr(marks, *c)))
            break;
    }
    return c;
}

/* As in "0,1 2,5", whose commas are decimal marks. */
static bool has_blank_between_digits(ob_span line)
{
    for (const char *c = line.begin; c < line.end; c++)
        if (isdigit((unsigned char)*c) && c[1] == ' ' &&
            isdigit((unsigned char)c[1 + strspn(c + 1, " -")]))
            return true;
    return false;
}

static char separator_of(ob_span line)
{
    line.end = find_mark(line, "");
    line = ob_span_trim(line, " \t");
    const char *comma = find_mark(line, ",");
    const bool has_comma = comma < line.end;
    const bool numbers_only = line.begin + strspn(line.begin, "0123456789eE+-, ") >= line.end;
    if (find_mark(line, ";") < line.end)
        return ';';
    if (find_mark(line, "|") < line.end)
        return '|';
    if (find_mark(line, "\t") < line.end && !(has_comma && comma[1] == '\t'))
        return '\t';
    return has_comma && !(numbers_only && has_blank_between_digits(line)) ? ',' : ' ';
}

static const char *find_blank_separator(ob_span line)
{
    for (;;) {
        const char *end = find_mark(line, " \t");
        line.begin = end + strspn(end, " \t");
        if (!is_blank(*end) || line.begin >= line.end || !strchr("([", *line.begin))
            return end;
    }
}

void ob_cells_split(ob_span line, char separator, ob_cells *cells)
{
    const char marks[] = {separator, '\0'};
    line.end = find_mark(line, "");
    for (int i = 0; i < OB_MAX_CELLS; i++)
        cells->cell[i] = (ob_span){line.end, line.end};
    cells->separator = separator;
    cells->count = 0;
    for (int i = 0; line.begin < line.end; i++) {
        if (separator == ' ')
            line = ob_span_trim(line, " \t");
        const char *end = separator == ' ' ? find_blank_separator(line) : find_mark(line, marks);
        const ob_span cell = ob_span_trim((ob_span){line.begin, end}, " \t\"'");
        if (i < OB_MAX_CELLS)
            cells->cell[i] = cell;
        if (!ob_span_empty(cell))
            cells->count = i + 1;
        line.begin = end + (end < line.end);
    }
    cells->kept = cells->count < OB_MAX_CELLS ? cells->count : OB_MAX_CELLS;
}

ob_span ob_line_uncomment(ob_span line)
{
    const ob_span text = {line.begin + strspn(line.begin, " \t\""), line.end};
    if (!ob_span_is_comment(text, COMMENT_MARKS))
        return line;
    return ob_span_trim((ob_span){text.begin + strspn(text.begin, COMMENT_MARKS), line.end}, " \t");
}

bool ob_line_is_comment(ob_span line)
{
    return ob_line_uncomment(line).begin != line.begin;
}

ob_cells ob_cells_of(ob_span line)
{
    ob_cells cells;
    line = ob_line_uncomment(line);
    ob_cells_split(line, separator_of(line), &cells);
    return cells;
}

bool ob_cell_is_number(ob_span cell)
{
    double ignored = 0;
    return ob_span_number(cell, &ignored);
}

bool ob_cells_hold_number(const ob_cells *cells)
{
    for (int i = 0; i < cells->kept; i++)
        if (ob_cell_is_number(cells->cell[i]))
            return true;
    return false;
}
