#include "reference/shore/ledger.h"

#include "reference/scalar.h"

double ref_ledger_cell_energy(const ref_cell *cell, double bed)
{
    const double u = ref_cell_velocity(cell, bed, 0), v = ref_cell_velocity(cell, bed, 1);
    return cell->depth * (u * u + v * v) / 2 +
           OB_SHORE_GRAVITY * (ref_square(cell->depth + bed) - ref_square(fmax(bed, 0))) / 2;
}

ob_shore_ledger ref_ledger_read(const ref_grid *grid)
{
    /* A million doubles summed in double would hide a drift of 1e-13. */
    long double depths = 0, energies = 0;
    for (int index = 0; index < ref_grid_count(grid); index++) {
        if (ref_grid_in_rim(grid, index))
            continue;
        depths += grid->cells[index].depth;
        energies += ref_ledger_cell_energy(&grid->cells[index], grid->bed[index]);
    }
    ob_shore_ledger ledger = grid->ledger;
    ledger.volume = (double)depths * ref_grid_cell_area(grid);
    ledger.energy = (double)energies * ref_grid_cell_area(grid);
    return ledger;
}

void ref_ledger_book_energy(ob_shore_ledger *ledger, double gain)
{
    ledger->energy_in += fmax(gain, 0);
    ledger->energy_out += fmax(-gain, 0);
}

void ref_ledger_book_side(ref_grid *grid, ob_shore_side side, double duration)
{
    const int axis = ref_side_axis(side), is_far = ref_side_inward(side) < 0;
    const int outside = is_far ? grid->size[axis] - grid->rim : grid->rim - 1;
    double in = 0, out = 0;
    for (int line = grid->rim; line < ref_side_length(grid, side) - grid->rim; line++) {
        const double volume =
            duration * grid->spacing[1 - axis] * grid->end_fluxes[2 * line + is_far];
        in += fmax(volume, 0);
        out += fmax(-volume, 0);
        const ref_primitive *water = ref_grid_primitive(grid, axis, line, outside);
        const double head = OB_SHORE_GRAVITY * (water->depth + water->bed) +
                            (ref_square(water->velocity[0]) + ref_square(water->velocity[1])) / 2;
        ref_ledger_book_energy(&grid->ledger, volume * head);
    }
    grid->ledger.in += in;
    grid->ledger.out += out;
}
