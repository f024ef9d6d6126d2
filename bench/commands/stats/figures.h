/* The names of a budget's numbers, for JSON, CSV and the screen. */
#pragma once

#include <stddef.h>

/* The tables on the screen. */
typedef enum { SHOWN_WINDS, SHOWN_GRID, SHOWN_VARIANCE, SHOWN_MSS, SHOWN_JACOBIAN } figure_table;

/* A list of these ends in {0}. */
typedef struct {
    const char *name; /* the JSON key and the CSV column */
    size_t offset;    /* of a double */
    figure_table shown;
    const char *heading, *format; /* NULL for a figure that is in none of them */
} figure;

enum { MAX_FIGURES = 32 };

extern const figure sea_figures[]; /* of a budget */
extern const figure row_figures[]; /* of a budget_row */

static inline double figure_value(const figure *which, const void *record)
{
    return *(const double *)((const char *)record + which->offset);
}
