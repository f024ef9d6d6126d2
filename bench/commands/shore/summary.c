/* What `shore` reports at the end of a run. */
#include "commands/shore/run.h"
#include "core/memory.h"

static const cli_column ledger_columns[] = {
    {"m3", NULL, true},     {"initial", NULL, false},     {"in", NULL, false},
    {"out", NULL, false},   {"infiltrated", NULL, false}, {"clamped", NULL, false},
    {"final", NULL, false}, {"residual", NULL, false},    {0},
};

static void report_speed(const shore_run_state *run)
{
    const shore_job *job = &run->job;
    cli_report *report = job->call->report;
    const ob_shore_clock *end = &job->pair.clock;
    const double seconds = job->stepping_seconds, steps = (double)(end->steps - run->start.steps);
    const double speed = steps > 0 ? (end->time - run->start.time) / seconds : NAN;
    const double rate =
        steps > 0 ? steps * ob_shore_cell_updates(&job->scene.params) / seconds : NAN;
    cli_report_line(report, "Run:    %s to t = %g s in %lld steps", job->scene.name,
                    job->scene.until, (long long)end->steps);
    if (run->chosen->resume)
        cli_report_line(report, "        resumed at t = %g s", run->resumed_at);
    if (steps > 0)
        cli_report_line(
            report, "Speed:  %.3g s of stepping, %.3g times real time, %.3g cell updates a second",
            seconds, speed, rate);
    if (run->chosen->output)
        cli_report_line(report, "File:   %s, %zu snapshots", run->chosen->output, run->saved);
    json_object_update_new(cli_report_json(report),
                           json_pack("{sf sI so sf so so so sI}", "time", job->scene.until, "steps",
                                     (json_int_t)end->steps, "resumed_at",
                                     ob_json_number(run->chosen->resume ? run->resumed_at : NAN),
                                     "stepping_s", seconds, "real_time_factor",
                                     ob_json_number(speed), "updates_per_s", ob_json_number(rate),
                                     "file", ob_json_text(run->chosen->output), "snapshots",
                                     (json_int_t)run->saved));
}

static ob_status report_runup(shore_job *job, ob_shore_grid_id id, json_t *grid, ob_error *error)
{
    ob_shore_runup runup;
    OB_TRY(ob_shore_read_runup(job->pair.shore, id, &runup, error));
    const char *where = id == OB_SHORE_CHILD ? " in the child grid" : "";
    const bool has_place = runup.height > 0;
    if (has_place)
        cli_report_line(job->call->report, "Run-up: %.4g m at x = %g m, y = %g m%s", runup.height,
                        runup.x, runup.y, where);
    else
        cli_report_line(job->call->report, "Run-up: no land was reached%s", where);
    json_object_set_new(grid, "runup",
                        json_pack("{sf so so}", "height", runup.height, "x",
                                  ob_json_number(has_place ? runup.x : NAN), "y",
                                  ob_json_number(has_place ? runup.y : NAN)));
    return OB_OK;
}

static ob_status add_ledger(shore_job *job, ob_shore_grid_id id, json_t *grid, ob_error *error)
{
    ob_shore_ledger ledger;
    OB_TRY(ob_shore_read_ledger(job->pair.shore, id, &ledger, error));
    const double cells[] = {ledger.initial,
                            ledger.in,
                            ledger.out,
                            ledger.infiltrated,
                            ledger.clamped,
                            ledger.volume,
                            shore_ledger_residual(&ledger)};
    json_t *object = json_object();
    cli_cell_text(job->call->report, "%s", shore_grid_names[id]);
    for (int i = 0; i < OB_COUNT(cells); i++) {
        cli_cell_number(job->call->report, i + 1 < OB_COUNT(cells) ? "%.7g" : "%.1e", cells[i]);
        json_object_set_new(object, ledger_columns[i + 1].heading, ob_json_number(cells[i]));
    }
    json_object_set_new(grid, "ledger", object);
    return OB_OK;
}

ob_status shore_run_summarise(shore_run_state *run, ob_error *error)
{
    shore_job *job = &run->job;
    cli_report *report = job->call->report;
    report_speed(run);
    json_t *grids = json_array();
    json_object_set_new(cli_report_json(report), "grids", grids);
    for (int id = 0; id < job->scene.params.grid_count; id++) {
        json_array_append_new(grids, json_pack("{ss}", "name", shore_grid_names[id]));
        OB_TRY(report_runup(job, id, json_array_get(grids, (size_t)id), error));
    }
    cli_report_line(report, "%s", "");
    cli_table_begin(report, ledger_columns);
    for (int id = 0; id < job->scene.params.grid_count; id++)
        OB_TRY(add_ledger(job, id, json_array_get(grids, (size_t)id), error));
    cli_table_end(report);
    shore_gauges_summarise(&run->gauges, report);
    return job->rider.summarise ? job->rider.summarise(job, job->rider.context, error) : OB_OK;
}
