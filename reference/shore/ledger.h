/* The volume and the energy that a grid holds, and what crosses its sides. */
#pragma once

#include "reference/shore/grid.h"

/* Over the density and the area, in m^3/s^2. */
double ref_ledger_cell_energy(const ref_cell *cell, double bed);

/* The grid's ledger with its present volume and energy. */
ob_shore_ledger ref_ledger_read(const ref_grid *grid);

/* Books a gain of energy, or a loss if it is negative. */
void ref_ledger_book_energy(ob_shore_ledger *ledger, double gain);

/* Books the latest sweep's `end_fluxes` through a side, for a duration in s. */
void ref_ledger_book_side(ref_grid *grid, ob_shore_side side, double duration);
