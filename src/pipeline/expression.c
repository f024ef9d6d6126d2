#include "pipeline/expression.h"

#include "core/memory.h"
#include "core/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, NAME_SIZE = 96 };

/* How tightly each operator binds. */
enum { SUM = 1, PRODUCT, SIGN, POWER };

typedef struct {
    const char *next;
    const json_t *scope;
    int depth;
    ob_error *error;
} parser;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} functions[] = {
    {"log2", log2, NULL}, {"floor", floor, NULL}, {"ceil", ceil, NULL},
    {"min", NULL, fmin},  {"max", NULL, fmax},
};

static char peek(parser *at)
{
    while (isspace((unsigned char)*at->next))
        at->next++;
    return *at->next;
}

static ob_status expected(const parser *at, const char *what)
{
    if (*at->next)
        return OB_FAIL(at->error, OB_BAD_INPUT, "expected %s before \"%s\"", what, at->next);
    return OB_FAIL(at->error, OB_BAD_INPUT, "expected %s at the end", what);
}

static ob_status take(parser *at, char mark)
{
    if (peek(at) != mark)
        return expected(at, (char[]){'\'', mark, '\'', 0});
    at->next++;
    return OB_OK;
}

static ob_status look_up(const parser *at, const char *name, double *value)
{
    const json_t *found = json_object_get(at->scope, name);
    *value = json_number_value(found);
    if (found)
        return OB_OK;
    ob_suggestion suggestion = {.word = name};
    const char *known = NULL;
    json_object_foreach ((json_t *)at->scope, known, found)
        ob_suggestion_offer(&suggestion, known);
    if (suggestion.nearest)
        return OB_FAIL(at->error, OB_BAD_INPUT, "%s is not known here; did you mean %s?", name,
                       suggestion.nearest);
    return OB_FAIL(at->error, OB_BAD_INPUT, "%s is not known here", name);
}

static int tightness(char mark)
{
    if (mark == '+' || mark == '-')
        return SUM;
    if (mark == '*' || mark == '/' || mark == '%')
        return PRODUCT;
    return mark == '^' ? POWER : 0;
}

static double combine(char mark, double left, double right)
{
    switch (mark) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return left / right;
    case '%':
        return fmod(left, right);
    default:
        return pow(left, right);
    }
}

// NOLINTBEGIN(misc-no-recursion): the grammar is recursive, and `depth` bounds it
static ob_status parse(parser *at, int loosest, double *value);

static ob_status parse_name(parser *at, double *value)
{
    const char *start = at->next;
    while (isalnum((unsigned char)*at->next) || *at->next == '_')
        at->next++;
    char name[NAME_SIZE], entry[2 * NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(at->next - start), start);
    if (peek(at) != '(')
        return look_up(at, name, value);

    at->next++;
    OB_TRY(parse(at, SUM, value));
    for (int i = 0; i < OB_COUNT(functions); i++) {
        if (strcmp(name, functions[i].name) != 0)
            continue;
        double second = 0;
        if (functions[i].of_two) {
            OB_TRY(take(at, ','));
            OB_TRY(parse(at, SUM, &second));
        }
        *value =
            functions[i].of_two ? functions[i].of_two(*value, second) : functions[i].of_one(*value);
        return take(at, ')');
    }
    OB_TRY(take(at, ')'));
    snprintf(entry, sizeof entry, "%s(%.17g)", name, *value);
    return look_up(at, entry, value);
}

static ob_status parse_operand(parser *at, double *value)
{
    const unsigned char first = (unsigned char)peek(at);
    if (isalpha(first) || first == '_')
        return parse_name(at, value);
    if (first == '-' || first == '(') {
        at->next++;
        OB_TRY(parse(at, first == '-' ? SIGN : SUM, value));
        *value = first == '-' ? 0 - *value : *value;
        return first == '-' ? OB_OK : take(at, ')');
    }
    char *end = NULL;
    *value = strtod(at->next, &end);
    if (end == at->next)
        return expected(at, "a number or a name");
    at->next = end;
    return OB_OK;
}

static ob_status parse(parser *at, int loosest, double *value)
{
    if (++at->depth > DEEPEST)
        return OB_FAIL(at->error, OB_BAD_INPUT, "it is nested too deeply");
    OB_TRY(parse_operand(at, value));
    while (tightness(peek(at)) >= loosest) {
        const char mark = *at->next++;
        double right = 0;
        OB_TRY(parse(at, mark == '^' ? POWER : tightness(mark) + 1, &right));
        *value = combine(mark, *value, right);
    }
    at->depth--;
    return OB_OK;
}
// NOLINTEND(misc-no-recursion)

ob_status ob_expression_evaluate(const char *text, const json_t *scope, double *value,
                                 ob_error *error)
{
    parser at = {text, scope, 0, error};
    ob_status status = parse(&at, SUM, value);
    if (status == OB_OK && peek(&at))
        status = expected(&at, "an operator");
    if (status == OB_OK && !isfinite(*value))
        status = OB_FAIL(error, OB_BAD_INPUT, "the result is not finite");
    if (status != OB_OK)
        ob_error_prefix(error, "in \"%.200s\", ", text);
    return status;
}

ob_status ob_expression_number(const json_t *given, const json_t *scope, double *value,
                               ob_error *error)
{
    if (json_is_string(given))
        return ob_expression_evaluate(json_string_value(given), scope, value, error);
    *value = json_number_value(given);
    return json_is_number(given)
               ? OB_OK
               : OB_FAIL(error, OB_BAD_INPUT, "give a number, or an expression in quotes");
}

ob_status ob_expression_require_whole(double value, double least, double most, ob_error *error)
{
    if (value == floor(value) && value >= least && value <= most)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "it is %.12g, and must be a whole number from %.0f to %.0f",
                   value, least, most);
}
