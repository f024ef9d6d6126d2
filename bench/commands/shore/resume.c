/* Going on from an earlier run's file. It is copied and only then replaced, so that it cannot be
 * lost, and so that whatever a killed run left after its last whole snapshot is dropped. */
#include "commands/shore/run.h"
#include "core/memory.h"
#include "scenario/dump/model.h"

#include <stdlib.h>
#include <string.h>

static ob_status require_attribute(const ob_h5_reader *file, const char *name, json_t *ours,
                                   ob_error *error)
{
    json_t *theirs = NULL;
    ob_status status = ob_dump_get_object(file, name, &theirs, error);
    if (status == OB_OK)
        status = ob_dump_require_equal(theirs, ours, error);
    json_decref(theirs);
    return status;
}

/* A child's first depths follow from the rest, but release 0.1.0 derived some otherwise. */
static ob_status adopt_child_digest(json_t *identity, const ob_h5_reader *file, ob_error *error)
{
    json_t *theirs = NULL;
    const ob_status status = ob_dump_get_object(file, "scenario", &theirs, error);
    json_object_set(json_object_get(identity, "child"), "depth-digest",
                    json_object_get(json_object_get(theirs, "child"), "depth-digest"));
    json_decref(theirs);
    return status;
}

static ob_status adopt_intervals(shore_run_state *run, const ob_h5_reader *file, ob_error *error)
{
    json_t *schedule = NULL;
    const ob_status status = ob_dump_get_object(file, "schedule", &schedule, error);
    const double every = json_number_value(json_object_get(schedule, "every"));
    const double snapshot_every = json_number_value(json_object_get(schedule, "snapshot-every"));
    json_decref(schedule);
    if (isnan(run->samples.every) && every > 0)
        run->samples.every = every;
    if (isnan(run->snapshots.every) && snapshot_every > 0)
        run->snapshots.every = snapshot_every;
    return status;
}

static ob_status require_same_run(shore_run_state *run, const ob_h5_reader *file, ob_error *error)
{
    OB_TRY(ob_dump_require_text(file, "model", run->call->model, error));
    OB_TRY(ob_dump_require_text(file, "precision", ob_precision_names[run->call->run.precision],
                                error));
    OB_TRY(ob_dump_require_text(file, "fault", shore_fault_names[run->scene->fault], error));
    OB_TRY(adopt_child_digest(run->scene->identity, file, error));
    OB_TRY(require_attribute(file, "scenario", run->scene->identity, error));
    OB_TRY(adopt_intervals(run, file, error));
    json_t *schedule = shore_run_schedule(run);
    const ob_status status = schedule ? require_attribute(file, "schedule", schedule, error)
                                      : OB_FAIL(error, OB_BAD_INPUT, "it has no intervals");
    json_decref(schedule);
    return status;
}

/* The first release kept neither maps nor energies. Its files go on without them. */
static void drop_newer_fields(shore_run_state *run, const ob_h5_reader *file)
{
    shore_case *current = (shore_case *)run->file.current->inputs;
    if (ob_h5_has_variable(file, current->fields[SHORE_ENERGY].name))
        return;
    for (int i = 0; i < current->record.field_count; i++)
        if (shore_is_map(current->fields[i].id) || shore_is_energy(current->fields[i].id))
            current->fields[i].uses = 0;
    ob_warn(run->call->warnings,
            "%s was started by release 0.1.0, whose scheme went wrong on rough ground and at free "
            "sides. It goes on with the repaired one, without maps of speed and Hs, and its energy "
            "ledger starts here",
            ob_h5_reader_path(file));
}

ob_status shore_resume_check(shore_run_state *run, const ob_h5_reader *file, ob_error *error)
{
    const char *path = ob_h5_reader_path(file);
    if (!ob_h5_has_attribute(file, NULL, "schedule"))
        return OB_FAIL(error, OB_BAD_INPUT, "--resume: %s was not written by ocean-bench shore",
                       path);
    OB_TRY(ob_dump_check_format(file, error));
    const ob_status status = require_same_run(run, file, error);
    if (status != OB_OK)
        ob_error_prefix(error, "--resume needs the options that %s was started with, but its ",
                        path);
    if (status == OB_OK)
        drop_newer_fields(run, file);
    ob_error other;
    if (status == OB_OK &&
        ob_dump_require_text(file, "device", run->file.current->run->device->info.name, &other) !=
            OB_OK)
        ob_warn(
            run->call->warnings,
            "%s was started on another device, so the last bits may differ from one unbroken run",
            path);
    return status;
}

/* A run that ended between two beats goes on from the one before, as an unbroken run would have. */
static ob_status count_snapshots(shore_run_state *run, const ob_h5_reader *file, ob_error *error)
{
    ob_h5_type type;
    ob_h5_shape shape;
    double last = 0;
    OB_TRY(ob_h5_inspect(file, "time", &type, &shape, error));
    size_t count = shape.lengths[0];
    OB_TRY(ob_h5_read(file, "time", (ob_h5_span){count - 1, 1}, &last, error));
    if (!(last <= run->scene->until) || count > run->snapshots.count)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--resume: %s already reaches t = %g s; give a later --until",
                       ob_h5_reader_path(file), last);
    if (count > 1 && last != shore_beat_time(run, &run->snapshots, count - 1))
        count--;
    run->snapshots.done = count;
    return OB_OK;
}

static ob_status copy_variable(shore_run_state *run, const ob_h5_reader *file,
                               const ob_h5_variable *variable, ob_error *error)
{
    const size_t size = ob_h5_shape_count(&variable->shape) / variable->shape.lengths[0];
    double *values = NULL;
    ob_status status = OB_ALLOCATE(values, size, error);
    for (size_t i = 0; i < run->snapshots.done && status == OB_OK; i++) {
        const ob_h5_span span = {i * size, size};
        status = ob_h5_read(file, variable->name, span, values, error);
        if (status == OB_OK)
            status =
                ob_h5_write(run->file.writer, variable->name, span, OB_H5_FLOAT64, values, error);
    }
    free(values);
    return status;
}

static ob_status replay_gauges(shore_run_state *run, const ob_h5_reader *file, double until,
                               ob_error *error)
{
    for (shore_beat *samples = &run->samples; samples->done < samples->count; samples->done++) {
        const double time = shore_beat_time(run, samples, samples->done);
        if (time > until)
            break;
        OB_TRY(shore_gauges_recall(&run->gauges, file, samples->done, error));
        OB_TRY(shore_gauges_record(&run->gauges, &run->file, samples->done, time, error));
    }
    return OB_OK;
}

static ob_status read_entry(const ob_h5_reader *file, const model_field *field, size_t snapshot,
                            double *values, ob_error *error)
{
    const size_t count = model_field_samples(field);
    OB_TRY(ob_h5_read(file, field->name, (ob_h5_span){snapshot * count, count}, values, error));
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return OB_FAIL(error, OB_BAD_INPUT, "%s: %s is not finite in snapshot %zu",
                           ob_h5_reader_path(file), field->name, snapshot);
    return OB_OK;
}

static bool is_remembered(const model_field *field)
{
    return (field->uses & FIELD_DUMPED) && (field->uses & FIELD_AT_TIMES) &&
           field->id != OB_SHORE_HS;
}

static ob_status read_ledgers(const model_case *current, const ob_h5_reader *file, size_t snapshot,
                              ob_shore_ledger *ledgers, ob_error *error)
{
    for (const model_field *field = current->fields; field < current->fields + current->field_count;
         field++) {
        if (!is_remembered(field) || field->id < SHORE_VOLUME || field->id > SHORE_ENERGY_OUT)
            continue;
        ob_shore_ledger *ledger = &ledgers[field->grid];
        OB_TRY(read_entry(file, field, snapshot, shore_ledger_entry(ledger, field->id), error));
        if (snapshot == 0) {
            ledger->initial = ledger->volume;
            ledger->initial_energy = ledger->energy;
        }
    }
    return OB_OK;
}

/* A gain counts from the least energy at any snapshot. This leaves the ledgers of the last. */
static ob_status replay_ledgers(shore_run_state *run, const ob_h5_reader *file,
                                ob_shore_ledger *ledgers, ob_error *error)
{
    const model_case *current = run->file.current;
    for (size_t snapshot = 0; snapshot < run->snapshots.done; snapshot++) {
        OB_TRY(read_ledgers(current, file, snapshot, ledgers, error));
        for (int id = 0; id < run->scene->params.grid_count && current->fields[SHORE_ENERGY].uses;
             id++)
            shore_run_recall_energy(run, id, &ledgers[id],
                                    shore_beat_time(run, &run->snapshots, snapshot));
    }
    return OB_OK;
}

static ob_status restart_energy_ledger(shore_solver *solver, ob_shore_state *state, ob_error *error)
{
    for (int id = 0; id < solver->params->grid_count; id++) {
        ob_shore_ledger now;
        OB_TRY(ob_shore_read_ledger(solver->shore, id, &now, error));
        state->ledgers[id].initial_energy = now.energy;
    }
    return shore_solver_restore(solver, state, error);
}

static ob_status restore_through(shore_run_state *run, const ob_h5_reader *file, size_t snapshot,
                                 double *room, ob_error *error)
{
    const model_case *current = run->file.current;
    const double *of_surf[OB_SURF_FIELD_COUNT] = {0};
    OB_TRY(read_entry(file, &(model_field){.name = "time"}, snapshot, room, error));
    ob_shore_state state = {.ticks = ob_shore_ticks(*room)};
    OB_TRY(replay_ledgers(run, file, state.ledgers, error));
    for (const model_field *field = current->fields; field < current->fields + current->field_count;
         field++) {
        if (!is_remembered(field))
            continue;
        OB_TRY(read_entry(file, field, snapshot, room, error));
        if (field->id >= SURF_FIRST_ID)
            of_surf[field->id - SURF_FIRST_ID] = room;
        else if (field->id == SHORE_STEPS)
            state.steps = llround(*room);
        else if (field->id < SHORE_VOLUME)
            state.fields[field->grid][field->id] = room;
        room += model_field_samples(field);
    }
    OB_TRY(shore_solver_restore(run->solver, &state, error));
    if (!current->fields[SHORE_ENERGY].uses)
        OB_TRY(restart_energy_ledger(run->solver, &state, error));
    if (!run->surf)
        return OB_OK;
    return ob_surf_restore(run->surf->surf,
                           ob_surf_step_at(run->surf->inputs->params.rate, state.ticks), of_surf,
                           error);
}

static ob_status restore(shore_run_state *run, const ob_h5_reader *file, size_t snapshot,
                         ob_error *error)
{
    const model_case *current = run->file.current;
    size_t count = 1;
    for (int i = 0; i < current->field_count; i++)
        count += is_remembered(&current->fields[i]) ? model_field_samples(&current->fields[i]) : 0;
    double *room = NULL;
    OB_TRY(OB_ALLOCATE(room, count, error));
    const ob_status status = restore_through(run, file, snapshot, room, error);
    free(room);
    return status;
}

ob_status shore_resume(shore_run_state *run, const ob_h5_reader *file, ob_error *error)
{
    OB_TRY(count_snapshots(run, file, error));
    const size_t last = run->snapshots.done - 1;
    OB_TRY(restore(run, file, last, error));
    const int time_axis = ob_h5_layout_find(&run->file.layout, "time");
    for (int i = 0; i < run->file.layout.count; i++) {
        cli_report_progress(run->call->report, "taking over the snapshots", i,
                            run->file.layout.count);
        if (run->file.layout.variables[i].axes[0] == time_axis)
            OB_TRY(copy_variable(run, file, &run->file.layout.variables[i], error));
    }
    run->resumed_at = shore_beat_time(run, &run->snapshots, last);
    OB_TRY(replay_gauges(run, file, run->resumed_at, error));
    OB_TRY(ob_h5_writer_checkpoint(run->file.writer, error));
    run->saved = run->snapshots.done;
    return OB_OK;
}
