/* The tables of a breaker's section, in units of its height. A node is computed when it is read,
 * as a small picture needs few of them. */
#pragma once

#include "reference/surf/section.h"

enum {
    REF_TABLE_PHASES = 64,
    REF_TABLE_CHORDS = 200,
    REF_TABLE_COLUMNS = 145,
    REF_TABLE_ROWS = 37
};

typedef struct {
    ref_point outlines[REF_TABLE_PHASES + 1][REF_TABLE_CHORDS + 1];
} ref_tables;

void ref_tables_fill(ref_tables *tables);

ref_point ref_tables_node(int column, int row);

/* From the section; negative in the water. */
double ref_tables_distance(const ref_tables *tables, ref_point at, double phase);

ref_point ref_tables_tip(const ref_tables *tables, double phase);

/* The heights of the section's three branches, and how much of a lip there is. */
typedef struct {
    double back, under, floor, lip;
} ref_overhang;

ref_overhang ref_tables_overhang(double x, double phase);
