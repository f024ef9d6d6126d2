/* A tabulated spectrum, in its own units: Hz, and degrees that the waves come from. */
#pragma once

#include "params/params.h"

/* S(f) over all directions, m2/Hz. */
double ref_table_density(const ob_spectrum_table *table, double frequency);

/* S(f, from) of a table with directions, m2/Hz/degree. `from` is any angle. */
double ref_table_directional_density(const ob_spectrum_table *table, double frequency, double from);

/* The exact integral, tail included, m2. */
double ref_table_m0(const ob_spectrum_table *table);

/* The first positive knot at which S(f) is largest, Hz. */
double ref_table_peak(const ob_spectrum_table *table);
