/* How cases are named and shown. Tables are filled from the cases' JSON, so the two agree. */
#pragma once

#include "harness/model.h"

/* A list of these ends in {0}. */
typedef struct {
    const char *heading; /* on the screen; NULL for a column that only the CSV has */
    const char *key;     /* in the JSON, and the column's name in the CSV */
    const char *format;  /* of a number on the screen; NULL for text */
    const char *usual;   /* the text that an absent key stands for, or NULL */
    bool is_screen_only;
} keyed_column;

enum { MAX_KEYED_COLUMNS = 40 };

/* Start from a zeroed one. It must outlive the table that it begins. */
typedef struct {
    const keyed_column *keyed[MAX_KEYED_COLUMNS];
    cli_column columns[MAX_KEYED_COLUMNS + 1];
    int count;
} keyed_table;

typedef enum { ON_SCREEN_AND_CSV, IN_CSV_ONLY, ON_SCREEN_ONLY } column_use;

/* `columns` may be NULL. */
void keyed_table_add(keyed_table *table, const keyed_column *columns, column_use use);

/* Each cell comes from `own`, else from `outer`, which may be NULL. */
void keyed_table_row(const keyed_table *table, cli_report *report, const json_t *own,
                     const json_t *outer);

/* For a model whose cases are told apart by keys of their own, and not by a name. Each of a case's
 * times is then reported as a case, and rows show their cascade and time. */
typedef struct report_layout {
    const keyed_column *(*case_columns)(const cli_call *call);

    /* The rest is for a sweep, whose `cases` are its JSON. These columns follow the times. */
    const keyed_column *time_columns;
    /* Columns that only the CSV has, for the rows that report() adds to it; or NULL. */
    const keyed_column *(*further_columns)(const cli_call *call);
    /* Adds the keys that take all cases to work out. */
    void (*conclude)(const model_run *run, json_t *cases);
    /* Follows the table. Returns why the sweep may not pass, or NULL. */
    const char *(*report)(const model_run *run, json_t *cases);
} report_layout;

/* NAN or NULL where the key is absent or null. */
double report_number(const json_t *object, const char *key);
const char *report_text(const json_t *object, const char *key);

/* Whether two objects are alike in these keys, which end in NULL. */
bool report_agree(const json_t *a, const json_t *b, const char *const *keys);

const keyed_column *report_case_columns(const model_run *run);

/* A new object with the keys that tell the variant from all others. */
json_t *report_case_keys(const model_case *current, const model_variant *variant);

typedef struct {
    char text[400];
} report_name;

report_name report_case_name(const model_case *current, const model_variant *variant);

/* The columns of a sweep's table, in which the times may be left off the screen. */
void sweep_table_add_columns(const model_run *run, keyed_table *table, column_use times);

/* A row for one of a sweep's cases, or for other timed work within the case `outer`. */
void sweep_table_row(const model_run *run, const keyed_table *table, json_t *own,
                     const json_t *outer);

/* The column of what each kernel takes. */
#define KERNELS_COLUMN                                                                             \
    {                                                                                              \
        "kernels, us a frame", "kernel_times", .is_screen_only = true                              \
    }
