#include "harness/report.h"

#include <math.h>

void keyed_table_add(keyed_table *table, const keyed_column *columns, column_use use)
{
    for (; columns && columns->key && table->count < MAX_KEYED_COLUMNS; columns++) {
        const bool is_in_csv = use != ON_SCREEN_ONLY && !columns->is_screen_only;
        table->keyed[table->count] = columns;
        table->columns[table->count] =
            (cli_column){use == IN_CSV_ONLY ? NULL : columns->heading,
                         is_in_csv ? columns->key : NULL, !columns->format};
        table->count += is_in_csv || table->columns[table->count].heading;
    }
    table->columns[table->count] = (cli_column){0};
}

void keyed_table_row(const keyed_table *table, cli_report *report, const json_t *own,
                     const json_t *outer)
{
    for (int i = 0; i < table->count; i++) {
        const keyed_column *column = table->keyed[i];
        const json_t *value = json_object_get(own, column->key);
        value = value ? value : json_object_get(outer, column->key);
        if (json_is_integer(value))
            cli_cell_integer(report, json_integer_value(value));
        else if (json_is_real(value))
            cli_cell_number(report, column->format, json_real_value(value));
        else if (json_is_string(value) || column->usual)
            cli_cell_text(report, "%s", value ? json_string_value(value) : column->usual);
        else
            cli_cell_empty(report);
    }
}

double report_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *report_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool report_agree(const json_t *a, const json_t *b, const char *const *keys)
{
    for (; *keys; keys++) {
        const json_t *first = json_object_get(a, *keys), *second = json_object_get(b, *keys);
        if ((first || second) && !json_equal(first, second))
            return false;
    }
    return true;
}

const keyed_column *report_case_columns(const model_run *run)
{
    static const keyed_column name[] = {{"case", .key = "case"}, {0}};
    return run->model->layout ? run->model->layout->case_columns(run->call) : name;
}

report_name report_case_name(const model_case *current, const model_variant *variant)
{
    report_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", current->name, *variant->label ? " " : "",
             variant->label);
    return name;
}

json_t *report_case_keys(const model_case *current, const model_variant *variant)
{
    json_t *keys =
        current->model->layout
            ? json_object()
            : json_pack("{ss so ss}", "model", current->model->usage.name, "case",
                        ob_json_text(report_case_name(current, variant).text), "precision",
                        ob_precision_names[current->run->call->run.precision]);
    json_object_update(keys, current->keys);
    json_object_update(keys, variant->keys);
    return keys;
}
