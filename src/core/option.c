#include "core/option.h"

#include "core/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const ob_option *ob_option_find(const ob_option *table, const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

const void *ob_option_value(const ob_option *option, const void *settings)
{
    return (const char *)settings + option->offset;
}

static bool is_word(const ob_option *option, double value)
{
    return option->word && value == option->word_value;
}

/* Such as "auto", whose value is NaN. */
static bool is_unset_word(const ob_option *option, double value)
{
    return option->word && isnan(option->word_value) && isnan(value);
}

static bool in_range(const ob_option *option, double value)
{
    return value >= option->min && value <= option->max;
}

bool ob_option_is_set(const ob_option *option, const void *settings)
{
    const void *value = ob_option_value(option, settings);
    switch (option->kind) {
    case OB_OPTION_FLAG:
        return *(const bool *)value;
    case OB_OPTION_INT:
        return in_range(option, *(const int *)value);
    case OB_OPTION_REAL:
        return in_range(option, *(const double *)value) || is_word(option, *(const double *)value);
    case OB_OPTION_SEED:
        return true;
    case OB_OPTION_CHOICE:
        return *(const int *)value >= 0;
    case OB_OPTION_TEXT:
    case OB_OPTION_INPUT:
    case OB_OPTION_OUTPUT:
        return *(const char *const *)value != NULL;
    default: /* every list starts with its count */
        return *(const int *)value > 0;
    }
}

static void write_reals(const double *values, int count, const char *separator, FILE *stream)
{
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s%s", i ? separator : "", ob_number_format(values[i]).text);
}

static void write_ints(const ob_option *option, const int *values, int count, FILE *stream)
{
    for (int i = 0; i < count; i++) {
        fputs(i ? "," : "", stream);
        if (option->choices)
            fputs(option->choices[values[i]], stream);
        else
            fprintf(stream, "%d", values[i]);
    }
}

static void write_times(const ob_times *times, FILE *stream)
{
    if (times->is_range)
        write_reals((const double[]){times->start, times->stop, times->step}, 3, ":", stream);
    else
        write_reals(times->listed, times->count, ",", stream);
}

void ob_option_write(const ob_option *option, const void *settings, FILE *stream)
{
    const void *value = ob_option_value(option, settings);
    const ob_int_list *ints = value;
    const ob_real_list *reals = value;
    switch (option->kind) {
    case OB_OPTION_INT:
    case OB_OPTION_CHOICE:
        write_ints(option, value, 1, stream);
        break;
    case OB_OPTION_REAL:
        if (is_word(option, *(const double *)value) ||
            is_unset_word(option, *(const double *)value))
            fputs(option->word, stream);
        else
            write_reals(value, 1, "", stream);
        break;
    case OB_OPTION_SEED:
        fprintf(stream, "%" PRIu64, *(const uint64_t *)value);
        break;
    case OB_OPTION_TEXT:
    case OB_OPTION_INPUT:
    case OB_OPTION_OUTPUT:
        fputs(*(const char *const *)value, stream);
        break;
    case OB_OPTION_INTS:
    case OB_OPTION_SIZES:
    case OB_OPTION_CHOICES:
        write_ints(option, ints->values, ints->count, stream);
        break;
    case OB_OPTION_REALS:
        write_reals(reals->values, reals->count, ",", stream);
        break;
    case OB_OPTION_TIMES:
        write_times(value, stream);
        break;
    case OB_OPTION_FLAG:
    case OB_OPTION_TEXTS:
        break;
    }
}

ob_option_text ob_option_format(const ob_option *option, const void *settings)
{
    ob_option_text value = {""};
    FILE *stream = fmemopen(value.text, sizeof value.text - 1, "w");
    if (!stream)
        return value;
    if (ob_option_is_set(option, settings))
        ob_option_write(option, settings, stream);
    else
        fputs(option->word ? option->word : "none", stream);
    fclose(stream);
    return value;
}
