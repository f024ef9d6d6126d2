/* What `shore` reports at the end of a run. */
#include "commands/shore/run.h"
#include "core/memory.h"

static const cli_column ledger_columns[] = {
    {"m3", NULL, true},           {"initial", NULL, false},
    {"in", NULL, false},          {"out", NULL, false},
    {"infiltrated", NULL, false}, {"clamped", NULL, false},
    {"relaxed", NULL, false},     {"final", NULL, false},
    {"residual", NULL, false},    {0},
};

static const cli_column energy_columns[] = {
    {"m5/s2", NULL, true}, {"initial", NULL, false}, {"in", NULL, false},     {"out", NULL, false},
    {"lost", NULL, false}, {"final", NULL, false},   {"gained", NULL, false}, {0},
};

static void report_speed(const shore_run_state *run)
{
    cli_report *report = run->call->report;
    const ob_shore_clock *end = &run->solver->clock;
    const double seconds = run->stepping_seconds, steps = (double)(end->steps - run->start.steps);
    const double speed = steps > 0 ? (end->time - run->start.time) / seconds : NAN;
    const double rate =
        steps > 0 ? steps * ob_shore_cell_updates(&run->scene->params) / seconds : NAN;
    cli_report_line(report, "Run:    %s to t = %g s in %lld steps", run->scene->name,
                    run->scene->until, (long long)end->steps);
    if (run->chosen->resume)
        cli_report_line(report, "        resumed at t = %g s", run->resumed_at);
    if (steps > 0)
        cli_report_line(
            report, "Speed:  %.3g s of stepping, %.3g times real time, %.3g cell updates a second",
            seconds, speed, rate);
    if (run->chosen->output)
        cli_report_line(report, "File:   %s, %zu snapshots", run->chosen->output, run->saved);
    json_object_update_new(cli_report_json(report),
                           json_pack("{sf sI so sf so so so sI}", "time", run->scene->until,
                                     "steps", (json_int_t)end->steps, "resumed_at",
                                     ob_json_number(run->chosen->resume ? run->resumed_at : NAN),
                                     "stepping_s", seconds, "real_time_factor",
                                     ob_json_number(speed), "updates_per_s", ob_json_number(rate),
                                     "file", ob_json_text(run->chosen->output), "snapshots",
                                     (json_int_t)run->saved));
}

static void report_dispersion(const shore_run_state *run)
{
    const shore_scene *scene = run->scene;
    const ob_shore_dispersion *dispersion = &scene->params.dispersion;
    cli_report *report = run->call->report;
    if (!isnan(run->pressure_error))
        cli_report_line(report,
                        "Solve:  the pressure was within %.2g %% of converged at every %ssnapshot",
                        100 * run->pressure_error, run->chosen->resume ? "new " : "");
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (scene->margins[side] > 0)
            cli_report_line(report, "Zone:   %d cells were added in the %s, to %s waves",
                            scene->margins[side], shore_side_names[side],
                            dispersion->zones[side].makes_waves ? "make" : "absorb");
    json_object_set_new(cli_report_json(report), "dispersive",
                        json_pack("{si so si}", "sweeps", dispersion->sweeps, "pressure_error",
                                  ob_json_number(run->pressure_error), "waves",
                                  dispersion->wave_count));
}

static ob_status report_runup(shore_run_state *run, ob_shore_grid_id id, json_t *grid,
                              ob_error *error)
{
    ob_shore_runup runup;
    OB_TRY(ob_shore_read_runup(run->solver->shore, id, &runup, error));
    const char *where = id == OB_SHORE_CHILD ? " in the child grid" : "";
    const bool has_place = runup.height > 0;
    if (has_place)
        cli_report_line(run->call->report, "Run-up: %.4g m at x = %.10g m, y = %.10g m%s",
                        runup.height, runup.x, runup.y, where);
    else
        cli_report_line(run->call->report, "Run-up: no land was reached%s", where);
    json_object_set_new(grid, "runup",
                        json_pack("{sf so so}", "height", runup.height, "x",
                                  ob_json_number(has_place ? runup.x : NAN), "y",
                                  ob_json_number(has_place ? runup.y : NAN)));
    return OB_OK;
}

/* The last cell of a row is a small remainder. */
static json_t *add_row(cli_report *report, ob_shore_grid_id id, const cli_column *columns,
                       const double *cells)
{
    json_t *object = json_object();
    cli_cell_text(report, "%s", shore_grid_names[id]);
    for (const cli_column *column = columns + 1; column->heading; column++, cells++) {
        cli_cell_optional(report, column[1].heading ? "%.7g" : "%.1e", *cells);
        json_object_set_new(object, column->heading, ob_json_number(*cells));
    }
    return object;
}

static ob_status report_ledgers(shore_run_state *run, json_t *grids, ob_error *error)
{
    cli_report *report = run->call->report;
    ob_shore_ledger ledgers[OB_SHORE_MAX_GRIDS] = {0};
    cli_report_line(report, "%s", "");
    cli_table_begin(report, ledger_columns);
    for (int id = 0; id < run->scene->params.grid_count; id++) {
        ob_shore_ledger *of = &ledgers[id];
        OB_TRY(ob_shore_read_ledger(run->solver->shore, id, of, error));
        const double cells[] = {of->initial, of->in,      of->out,    of->infiltrated,
                                of->clamped, of->relaxed, of->volume, shore_ledger_residual(of)};
        json_object_set_new(json_array_get(grids, (size_t)id), "ledger",
                            add_row(report, id, ledger_columns, cells));
    }
    cli_table_end(report);
    cli_report_line(report, "%s", "");
    cli_table_begin(report, energy_columns);
    for (int id = 0; id < run->scene->params.grid_count; id++) {
        const ob_shore_ledger *of = &ledgers[id];
        /* The ledger sees only a part of what a maker supplies, and so cannot be balanced. */
        const bool balances = id == OB_SHORE_CHILD || run->scene->params.dispersion.wave_count == 0;
        const double lost =
            balances ? of->initial_energy + of->energy_in - of->energy_out - of->energy : NAN;
        const double cells[] = {of->initial_energy, of->energy_in,
                                of->energy_out,     lost,
                                of->energy,         balances ? run->energy[id].gain : NAN};
        json_object_set_new(json_array_get(grids, (size_t)id), "energy",
                            add_row(report, id, energy_columns, cells));
    }
    cli_table_end(report);
    return OB_OK;
}

typedef struct {
    int count;
    double sum; /* of the values, each taken as 1 at most */
} tally;

/* Of the values above 0 and below a bound. */
static ob_status count(surf_solver *solver, ob_surf_field field, double below, tally *found,
                       ob_error *error)
{
    const size_t size = ob_surf_extent_size(&solver->inputs->params, ob_surf_fields[field].extent);
    OB_TRY(ob_surf_read(solver->surf, field, solver->values, error));
    *found = (tally){0};
    for (size_t i = 0; i < size; i++) {
        if (solver->values[i] > 0 && solver->values[i] < below) {
            found->count++;
            found->sum += fmin(1, solver->values[i]);
        }
    }
    return OB_OK;
}

static ob_status report_surf(surf_solver *solver, cli_report *report, ob_error *error)
{
    const ob_surf_params *params = &solver->inputs->params;
    tally fronts, plunging, bubbles, foam;
    OB_TRY(count(solver, OB_SURF_FRONT_STATE, INFINITY, &fronts, error));
    OB_TRY(count(solver, OB_SURF_FRONT_PHASE, 1, &plunging, error));
    OB_TRY(count(solver, OB_SURF_BUBBLE_RADIUS, INFINITY, &bubbles, error));
    double areas[3];
    for (int stage = 0; stage < 3; stage++) {
        OB_TRY(count(solver, OB_SURF_FOAM_FRESH + stage, INFINITY, &foam, error));
        areas[stage] = foam.sum * params->dx * params->dy;
    }
    cli_report_line(report, "%s", "");
    cli_report_line(report, "Surf:   %d fronts in %d lanes, %d of them plunging; %d bubbles",
                    fronts.count, params->lanes, plunging.count, bubbles.count);
    cli_report_line(report, "Foam:   %.4g m2 fresh, %.4g m2 of film, %.4g m2 of remnants", areas[0],
                    areas[1], areas[2]);
    json_object_set_new(cli_report_json(report), "surf",
                        json_pack("{si si si so so so}", "fronts", fronts.count, "plunging",
                                  plunging.count, "bubbles", bubbles.count, "fresh_area",
                                  ob_json_number(areas[0]), "film_area", ob_json_number(areas[1]),
                                  "remnant_area", ob_json_number(areas[2])));
    return OB_OK;
}

ob_status shore_run_summarise(shore_run_state *run, ob_error *error)
{
    cli_report *report = run->call->report;
    report_speed(run);
    if (run->scene->params.dispersion.is_on)
        report_dispersion(run);
    json_t *grids = json_array();
    json_object_set_new(cli_report_json(report), "grids", grids);
    for (int id = 0; id < run->scene->params.grid_count; id++) {
        json_array_append_new(grids, json_pack("{ss}", "name", shore_grid_names[id]));
        OB_TRY(report_runup(run, id, json_array_get(grids, (size_t)id), error));
    }
    OB_TRY(report_ledgers(run, grids, error));
    shore_gauges_summarise(&run->gauges, report);
    return run->surf ? report_surf(run->surf, report, error) : OB_OK;
}
