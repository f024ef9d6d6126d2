#include "core/number.h"
#include "core/option.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const ob_option *option;
    void *value;
} destination;

static ob_status parse_real(const ob_option *option, const char *text, double *value,
                            ob_error *error)
{
    if (option->word && strcasecmp(text, option->word) == 0) {
        *value = option->word_value;
        return OB_OK;
    }
    OB_TRY(ob_number_parse(text, value, error));
    if ((*value >= option->min && *value <= option->max) ||
        (option->word && *value == option->word_value))
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%.80s is out of range; use %.10g to %.10g%s%s%s%s", text,
                   option->min, option->max, option->units ? " " : "",
                   option->units ? option->units : "", option->word ? ", or " : "",
                   option->word ? option->word : "");
}

static ob_status parse_int(const ob_option *option, const char *text, int *value, ob_error *error)
{
    double real = 0;
    int exponent = 0;
    OB_TRY(ob_number_parse(text, &real, error));
    if (option->kind == OB_OPTION_SIZES &&
        (frexp(real, &exponent) != 0.5 || real < option->min || real > option->max))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%.80s is not allowed; use a power of two from %.0f to %.0f", text,
                       option->min, option->max);
    OB_TRY(parse_real(option, text, &real, error));
    if (real != floor(real))
        return OB_FAIL(error, OB_BAD_INPUT, "%.80s has a fraction; use a whole number", text);
    *value = (int)real;
    return OB_OK;
}

static ob_status parse_choice(const ob_option *option, const char *text, int *value,
                              ob_error *error)
{
    char known[512] = "";
    for (int i = 0; option->choices[i]; i++) {
        if (strcasecmp(text, option->choices[i]) == 0) {
            *value = i;
            return OB_OK;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", option->choices[i]);
    }
    return OB_FAIL(error, OB_BAD_INPUT, "'%.80s' is not known; choose from %s", text, known);
}

static ob_status list_is_full(ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT, "too many values; give up to %d", OB_MAX_LIST);
}

static ob_status add_int(ob_int_list *list, int value, ob_error *error)
{
    for (int i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return OB_OK;
    if (list->count == OB_MAX_LIST)
        return list_is_full(error);
    list->values[list->count++] = value;
    return OB_OK;
}

static ob_status add_ints(const ob_option *option, char *item, ob_int_list *list, ob_error *error)
{
    char *dots = strstr(item, "..");
    if (dots)
        *dots = '\0';
    int first = 0, last = 0;
    OB_TRY(parse_int(option, ob_text_trim(item), &first, error));
    OB_TRY(parse_int(option, ob_text_trim(dots ? dots + 2 : item), &last, error));
    if (last < first)
        return OB_FAIL(error, OB_BAD_INPUT, "the range runs backwards; write %d..%d", last, first);
    for (long long i = first; i <= last;
         i += option->kind == OB_OPTION_SIZES || option->doubles ? i : 1)
        OB_TRY(add_int(list, (int)i, error));
    return OB_OK;
}

static ob_status add_choices(const ob_option *option, const char *item, ob_int_list *list,
                             ob_error *error)
{
    if (strcasecmp(item, "all") == 0) {
        for (int i = 0; option->choices[i]; i++)
            OB_TRY(add_int(list, i, error));
        return OB_OK;
    }
    int choice = 0;
    OB_TRY(parse_choice(option, item, &choice, error));
    return add_int(list, choice, error);
}

static ob_status add_real(const ob_option *option, const char *item, ob_real_list *list,
                          ob_error *error)
{
    if (list->count == OB_MAX_LIST)
        return list_is_full(error);
    return parse_real(option, item, &list->values[list->count++], error);
}

static ob_status add_text(const char *text, ob_text_list *list, ob_error *error)
{
    if (list->count == OB_MAX_TEXTS)
        return OB_FAIL(error, OB_BAD_INPUT, "given too often; the limit is %d", OB_MAX_TEXTS);
    list->values[list->count++] = text;
    return OB_OK;
}

static ob_status take_item(char *item, void *context, ob_error *error)
{
    const destination *to = context;
    switch (to->option->kind) {
    case OB_OPTION_INT:
        return parse_int(to->option, item, to->value, error);
    case OB_OPTION_REAL:
        return parse_real(to->option, item, to->value, error);
    case OB_OPTION_SEED:
        return ob_number_parse_unsigned(item, to->value, error);
    case OB_OPTION_CHOICE:
        return parse_choice(to->option, item, to->value, error);
    case OB_OPTION_CHOICES:
        return add_choices(to->option, item, to->value, error);
    case OB_OPTION_REALS:
        return add_real(to->option, item, to->value, error);
    default:
        return add_ints(to->option, item, to->value, error);
    }
}

ob_status ob_option_parse(const ob_option *option, const char *text, void *settings,
                          ob_error *error)
{
    destination to = {option, (char *)settings + option->offset};
    if (option->kind != OB_OPTION_FLAG && !*text)
        return OB_FAIL(error, OB_BAD_INPUT, "the value is empty; give one, or leave it out");
    switch (option->kind) {
    case OB_OPTION_FLAG:
        *(bool *)to.value = true;
        return OB_OK;
    case OB_OPTION_TEXT:
    case OB_OPTION_INPUT:
    case OB_OPTION_OUTPUT:
        *(const char **)to.value = text;
        return OB_OK;
    case OB_OPTION_TEXTS:
        return add_text(text, to.value, error);
    case OB_OPTION_TIMES:
        return ob_times_parse(text, to.value, error);
    case OB_OPTION_INTS:
    case OB_OPTION_SIZES:
    case OB_OPTION_CHOICES:
        *(ob_int_list *)to.value = (ob_int_list){0};
        return ob_text_split(text, ",", take_item, &to, error);
    case OB_OPTION_REALS:
        *(ob_real_list *)to.value = (ob_real_list){0};
        return ob_text_split(text, ",", take_item, &to, error);
    default:
        return ob_text_split(text, "", take_item, &to, error);
    }
}
