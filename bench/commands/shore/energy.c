/* The water of a run may lose energy, but may gain only what its sides supply. */
#include "commands/shore/run.h"
#include "core/memory.h"

#include <stdlib.h>

/* The gain that the scheme may show, as shares of the initial energy above rest and of the energy
 * that has crossed the sides. The ledger counts none of a short wave's vertical motion, and takes a
 * child's supply half a cell outside it. docs/reference/shore-validation.md has the reasons.
 */
#define OF_INITIAL 0.02
#define OF_CROSSED 0.05
#define OF_ROUGHLY_BOOKED 0.5
#define OF_INITIAL_WITH_DISPERSION 2.0
#define ROUNDING 0x1p-20 /* of a level */

/* A run that gains this many times its allowance fails. */
#define FAILING_GAIN 25

/* Finds the level at which the water would rest, if nothing held it in pools, and its energy there.
 * The volume is convex in the level, so Newton's method descends to it from above. */
static void find_rest(const ob_shore_grid *grid, int rim, double volume, shore_energy_watch *watch)
{
    const double area = grid->dx * grid->dy;
    double level = -INFINITY;
    for (size_t cell = 0; cell < shore_cell_count(grid); cell++)
        level = fmax(level, grid->bed[cell] +
                                (grid->depth ? grid->depth[cell] : fmax(0, -grid->bed[cell])));
    double last = INFINITY;
    while (level < last) {
        double wet = 0, held = 0, energy = 0, rounding = 0;
        for (int j = rim; j < grid->ny - rim; j++) {
            for (int i = rim; i < grid->nx - rim; i++) {
                const double bed = grid->bed[(size_t)j * grid->nx + i], eta = fmax(level, bed);
                wet += eta > bed;
                held += eta - bed;
                energy += (eta - fmax(bed, 0)) * (eta + fmax(bed, 0));
                rounding += eta > bed ? bed * bed + eta * eta : 0;
            }
        }
        watch->rest_level = level;
        watch->rest_energy =
            OB_SHORE_GRAVITY * area * (energy / 2 - level * (held - volume / area));
        watch->floor = OB_SHORE_GRAVITY * area * rounding * ROUNDING * ROUNDING;
        last = level;
        level -= wet > 0 ? (held - volume / area) / wet : 0;
    }
}

/* Water that starts on ground steeper than it is deep has a height within its cell that the cell's
 * mean does not show. */
static double unresolved_energy(const ob_shore_grid *grid, double rest_level)
{
    double sum = 0;
    for (int j = 0, cell = 0; grid->depth && j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            const double *bed = grid->bed + cell, depth = grid->depth[cell];
            const double rise =
                fabs(bed[i < grid->nx - 1] - bed[-(i > 0)]) +
                fabs(bed[j < grid->ny - 1 ? grid->nx : 0] - bed[j > 0 ? -grid->nx : 0]);
            sum += depth < rise ? fabs(depth - fmax(0, rest_level - *bed)) * rise / 8 : 0;
        }
    }
    return OB_SHORE_GRAVITY * sum * grid->dx * grid->dy;
}

static ob_status find_most_agitated(shore_solver *solver, ob_shore_grid_id id, size_t *found,
                                    ob_error *error)
{
    const size_t count = shore_cell_count(&solver->params->grids[id]);
    double *planes = NULL, most = 0;
    ob_status status = OB_ALLOCATE(planes, 3 * count, error);
    for (int field = OB_SHORE_DEPTH; field <= OB_SHORE_DISCHARGE_Y && status == OB_OK; field++)
        status = ob_shore_read(solver->shore, id, field, planes + field * count, error);
    for (size_t cell = 0; cell < count && status == OB_OK; cell++) {
        const double squared = pow(planes[count + cell], 2) + pow(planes[2 * count + cell], 2);
        if (squared > most * planes[cell]) {
            most = squared / planes[cell];
            *found = cell;
        }
    }
    free(planes);
    return status;
}

static ob_status report_gain(shore_run_state *run, ob_shore_grid_id id, double gain, bool fails,
                             ob_error *error)
{
    const ob_shore_grid *grid = &run->scene->params.grids[id];
    size_t cell = 0;
    OB_TRY(find_most_agitated(run->solver, id, &cell, error));
    const int i = (int)(cell % (size_t)grid->nx), j = (int)(cell / (size_t)grid->nx);
    ob_error_set(
        error,
        "by t = %.6g s the water has gained %.3g m5/s2 of energy that no side supplied. It "
        "is most agitated in row %d, column %d%s (x = %.10g m, y = %.10g m): check the bed "
        "there, or lower the Courant number",
        run->solver->clock.time, gain, j, i, id == OB_SHORE_CHILD ? " of the child grid" : "",
        grid->x0 + i * grid->dx, grid->y0 + j * grid->dy);
    if (fails)
        return OB_BAD_INPUT;
    ob_warn(run->call->warnings, "%s", error->message);
    run->energy[id].has_warned = true;
    return OB_OK;
}

/* What the waves that were asked for can have carried in. The zones work on the water's vertical
 * motion too, so the ledger sees only a part of it. */
static double makers_supply(const shore_run_state *run, double time)
{
    const ob_shore_params *params = &run->scene->params;
    const ob_shore_grid *grid = &params->grids[OB_SHORE_PARENT];
    double length = 0;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (params->dispersion.zones[side].makes_waves)
            length += side <= OB_SHORE_EAST ? grid->ny * grid->dy : grid->nx * grid->dx;
    return OB_SHORE_GRAVITY * pow(shore_incident_reach(params), 2) / 2 *
           sqrt(OB_SHORE_GRAVITY * run->scene->incident.depth) * length * time;
}

static double allowance(const shore_run_state *run, ob_shore_grid_id id,
                        const ob_shore_ledger *ledger, double time)
{
    const shore_energy_watch *watch = &run->energy[id];
    const double above_rest = fabs(ledger->initial_energy - watch->rest_energy);
    const double crossed = fmax(ledger->energy_in, ledger->energy_out);
    const double least = watch->floor + 1e-12 * fabs(ledger->energy);
    if (id == OB_SHORE_CHILD)
        return OF_INITIAL * above_rest + OF_ROUGHLY_BOOKED * crossed + least;
    if (run->scene->params.dispersion.is_on)
        return OF_INITIAL_WITH_DISPERSION * above_rest + OF_ROUGHLY_BOOKED * crossed +
               makers_supply(run, time) + least;
    return OF_INITIAL * above_rest + OF_CROSSED * crossed + least;
}

/* Takes in a snapshot's ledger, and returns the gain that it shows. */
static double note_gain(shore_run_state *run, ob_shore_grid_id id, const ob_shore_ledger *ledger)
{
    const ob_shore_grid *grid = &run->scene->params.grids[id];
    shore_energy_watch *watch = &run->energy[id];
    if (!watch->has_begun) {
        find_rest(grid, id == OB_SHORE_CHILD ? OB_SHORE_RIM : 0, ledger->initial, watch);
        watch->floor += unresolved_energy(grid, watch->rest_level);
        watch->least = ledger->initial_energy;
        watch->has_begun = true;
    }
    /* Far above level 0, the volume that rounding makes would outweigh any wave. */
    const double unsupplied = ledger->energy - ledger->energy_in + ledger->energy_out -
                              OB_SHORE_GRAVITY * watch->rest_level * shore_ledger_residual(ledger);
    watch->least = fmin(watch->least, unsupplied);
    watch->gain = fmax(watch->gain, unsupplied - watch->least);
    return unsupplied - watch->least;
}

void shore_run_recall_energy(shore_run_state *run, ob_shore_grid_id id,
                             const ob_shore_ledger *ledger, double time)
{
    const double gain = note_gain(run, id, ledger);
    if (gain <= allowance(run, id, ledger, time) || run->energy[id].has_warned)
        return;
    ob_warn(run->call->warnings,
            "by t = %.6g s, before the run was resumed, the water%s had gained %.3g m5/s2 of "
            "energy that no side supplied",
            time, id == OB_SHORE_CHILD ? " of the child grid" : "", gain);
    run->energy[id].has_warned = true;
}

ob_status shore_run_check_energy(shore_run_state *run, ob_shore_grid_id id, ob_error *error)
{
    ob_shore_ledger ledger;
    OB_TRY(ob_shore_read_ledger(run->solver->shore, id, &ledger, error));
    const double gain = note_gain(run, id, &ledger);
    const double allowed = allowance(run, id, &ledger, run->solver->clock.time);
    /* A planted fault is meant to be seen in the file. */
    const bool fails = gain > FAILING_GAIN * allowed && run->scene->fault == SHORE_NO_FAULT;
    return fails || (gain > allowed && !run->energy[id].has_warned)
               ? report_gain(run, id, gain, fails, error)
               : OB_OK;
}
