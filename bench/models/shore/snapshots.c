/* The variables of a shore's HDF5 file: written by `shore` and `dump`, and read back to resume. */
#include "core/memory.h"
#include "models/shore/job.h"

#include <stdlib.h>

/* The state and the level. Velocities follow from them, and mean little in a thin film. */
enum { WRITTEN_FIELDS = OB_SHORE_LEVEL + 1 };

/* Runs that choose their own steps may differ by this share in how many, and in the run-up, which
 * is read off one cell. */
#define LOOSE_TOLERANCE 0.02

static const char *const axis_names[OB_SHORE_MAX_GRIDS][2] = {{"y", "x"}, {"child_y", "child_x"}};

static const struct {
    const char *name, *long_name;
    size_t offset;
} volumes[] = {
    {"volume", "volume of water", offsetof(ob_shore_ledger, volume)},
    {"volume_in", "volume that has come in", offsetof(ob_shore_ledger, in)},
    {"volume_out", "volume that has gone out", offsetof(ob_shore_ledger, out)},
    {"volume_infiltrated", "volume that the sand has taken",
     offsetof(ob_shore_ledger, infiltrated)},
    {"volume_clamped", "volume added to keep depths from going negative",
     offsetof(ob_shore_ledger, clamped)},
};

typedef struct {
    char text[OB_H5_NAME_SIZE];
} variable_name;

static variable_name name_of(bool is_second, ob_shore_grid_id grid, const char *name)
{
    variable_name joined;
    snprintf(joined.text, sizeof joined.text, "%s%s%s", is_second ? OB_DUMP_REFERENCE_PREFIX : "",
             shore_grid_prefixes[grid], name);
    return joined;
}

static double *volume_in(ob_shore_ledger *ledger, int index)
{
    return (double *)((char *)ledger + volumes[index].offset);
}

ob_h5_type shore_job_type(const shore_job *job, bool is_second)
{
    return is_second || !job->device || job->call->run.precision == OB_FP64 ? OB_H5_FLOAT64
                                                                            : OB_H5_FLOAT32;
}

static void add_results(shore_job *job, bool is_second, ob_shore_grid_id id)
{
    const variable_name prefix = name_of(is_second, id, "");
    const double depth = job->pair.scales.depth;
    for (int field = 0; field < WRITTEN_FIELDS; field++) {
        const ob_shore_field_info *info = &ob_shore_fields[field];
        const ob_tolerance limit =
            ob_shore_tolerance(OB_SHORE_WHOLE_RUN, OB_FORMAT_FP32, field, job->pair.scales);
        ob_h5_layout_add(
            &job->layout, prefix.text,
            &(ob_h5_row){info->name,
                         info->units,
                         info->long_name,
                         shore_job_type(job, is_second),
                         {"time", axis_names[id][0], axis_names[id][1]},
                         .tolerance = {limit.rel_l2, limit.max_over_rms, limit.rms_floor}});
    }
    const ob_shore_grid *grid = &job->scene.params.grids[id];
    const double limit = ob_shore_volume_tolerance(OB_SHORE_WHOLE_RUN, OB_FORMAT_FP32);
    for (int i = 0; i < OB_COUNT(volumes); i++)
        ob_h5_layout_add(
            &job->layout, prefix.text,
            &(ob_h5_row){volumes[i].name,
                         "m3",
                         volumes[i].long_name,
                         OB_H5_FLOAT64,
                         {"time"},
                         .tolerance = {limit, 10 * limit,
                                       depth * grid->nx * grid->dx * grid->ny * grid->dy}});
    ob_h5_layout_add(&job->layout, prefix.text,
                     &(ob_h5_row){"runup",
                                  "m",
                                  "greatest run-up so far",
                                  OB_H5_FLOAT64,
                                  {"time"},
                                  .tolerance = {LOOSE_TOLERANCE, LOOSE_TOLERANCE, depth}});
}

void shore_job_lay_out(shore_job *job, size_t snapshots, bool grows)
{
    ob_h5_layout *layout = &job->layout;
    ob_h5_layout_add(
        layout, "",
        &(ob_h5_row){"time", "s", "time", OB_H5_FLOAT64, .length = snapshots, .grows = grows});
    ob_h5_layout_add(
        layout, "",
        &(ob_h5_row){"steps",
                     "1",
                     "steps of the parent grid so far",
                     OB_H5_FLOAT64,
                     {"time"},
                     .tolerance = {LOOSE_TOLERANCE, LOOSE_TOLERANCE, 1 / LOOSE_TOLERANCE}});
    for (int id = 0; id < job->scene.params.grid_count; id++) {
        const ob_shore_grid *grid = &job->scene.params.grids[id];
        const char *const *axes = axis_names[id];
        ob_h5_layout_add(layout, "",
                         &(ob_h5_row){axes[0], "m", "y of the cell's centre", OB_H5_FLOAT64,
                                      .length = (size_t)grid->ny});
        ob_h5_layout_add(layout, "",
                         &(ob_h5_row){axes[1], "m", "x of the cell's centre", OB_H5_FLOAT64,
                                      .length = (size_t)grid->nx});
        const ob_tolerance limit =
            ob_shore_tolerance(OB_SHORE_ONE_STEP, OB_FORMAT_FP32, OB_SHORE_LEVEL, job->pair.scales);
        ob_h5_layout_add(
            layout, shore_grid_prefixes[id],
            &(ob_h5_row){"bed",
                         "m",
                         "elevation of the bed above still water",
                         OB_H5_FLOAT32,
                         {axes[0], axes[1]},
                         .tolerance = {limit.rel_l2, limit.max_over_rms, limit.rms_floor}});
        add_results(job, false, id);
        if (job->source == SHORE_BOTH)
            add_results(job, true, id);
    }
    if (job->rider.lay_out)
        job->rider.lay_out(job, job->rider.context);
}

static ob_status write_entry(shore_job *job, const char *name, size_t index, size_t count,
                             const double *values, ob_error *error)
{
    return ob_h5_write(job->writer, name, (ob_h5_span){index * count, count}, OB_H5_FLOAT64, values,
                       error);
}

static ob_status write_axis(shore_job *job, const char *name, int count, double first, double step,
                            ob_error *error)
{
    for (int i = 0; i < count; i++)
        job->pair.actual[i] = first + i * step;
    return write_entry(job, name, 0, (size_t)count, job->pair.actual, error);
}

ob_status shore_job_begin_file(shore_job *job, const char *path, ob_error *error)
{
    const ob_shore_params *params = &job->scene.params;
    OB_TRY(ob_h5_writer_create(path, &job->layout, &job->writer, error));
    OB_TRY(ob_dump_write_model(job->writer, job->call->model, job->scene.identity, error));
    const ob_setting facts[] = {
        {"source", shore_source_names[job->source]},
        {"precision",
         ob_precision_names[shore_job_type(job, false) == OB_H5_FLOAT64 ? OB_FP64 : OB_FP32]},
        {"device", job->device ? job->device->info.name : "none"},
        {"driver", job->device ? job->device->info.driver : "none"},
        {"fault", shore_fault_names[job->scene.fault]},
    };
    for (int i = 0; i < OB_COUNT(facts); i++)
        ob_h5_put_text(job->writer, NULL, facts[i].name, facts[i].value);
    for (int id = 0; id < params->grid_count; id++) {
        const ob_shore_grid *grid = &params->grids[id];
        OB_TRY(write_axis(job, axis_names[id][0], grid->ny, grid->y0, grid->dy, error));
        OB_TRY(write_axis(job, axis_names[id][1], grid->nx, grid->x0, grid->dx, error));
        OB_TRY(write_entry(job, name_of(false, id, "bed").text, 0, shore_cell_count(params, id),
                           grid->bed, error));
    }
    return job->rider.begin_file ? job->rider.begin_file(job, job->rider.context, error) : OB_OK;
}

static ob_status write_results(shore_job *job, bool is_second, ob_shore_grid_id id, size_t snapshot,
                               ob_error *error)
{
    ob_shore *shore = is_second ? NULL : job->pair.shore;
    double *values = job->pair.actual;
    for (int field = 0; field < WRITTEN_FIELDS; field++) {
        if (shore)
            OB_TRY(ob_shore_read(shore, id, field, values, error));
        else
            ref_shore_read(job->pair.reference, id, field, values);
        OB_TRY(write_entry(job, name_of(is_second, id, ob_shore_fields[field].name).text, snapshot,
                           shore_cell_count(&job->scene.params, id), values, error));
    }
    ob_shore_ledger ledger;
    ob_shore_runup runup;
    if (shore) {
        OB_TRY(ob_shore_read_ledger(shore, id, &ledger, error));
        OB_TRY(ob_shore_read_runup(shore, id, &runup, error));
    } else {
        ledger = ref_shore_ledger(job->pair.reference, id);
        runup.height = ref_shore_runup(job->pair.reference, id);
    }
    for (int i = 0; i < OB_COUNT(volumes); i++)
        OB_TRY(write_entry(job, name_of(is_second, id, volumes[i].name).text, snapshot, 1,
                           volume_in(&ledger, i), error));
    return write_entry(job, name_of(is_second, id, "runup").text, snapshot, 1, &runup.height,
                       error);
}

ob_status shore_job_write_state(shore_job *job, size_t snapshot, ob_error *error)
{
    for (int id = 0; id < job->scene.params.grid_count; id++)
        for (int source = 0; source <= (job->source == SHORE_BOTH); source++)
            OB_TRY(write_results(job, source, id, snapshot, error));
    OB_TRY(write_entry(job, "steps", snapshot, 1, &(double){(double)job->pair.clock.steps}, error));
    return job->rider.write ? job->rider.write(job, job->rider.context, snapshot, error) : OB_OK;
}

ob_status shore_job_write_time(shore_job *job, size_t snapshot, double time, ob_error *error)
{
    return write_entry(job, "time", snapshot, 1, &time, error);
}

ob_status shore_read_entry(const ob_h5_reader *file, const char *name, size_t index, size_t count,
                           double *values, ob_error *error)
{
    OB_TRY(ob_h5_read(file, name, (ob_h5_span){index * count, count}, values, error));
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return OB_FAIL(error, OB_BAD_INPUT, "%s: %s is not finite in snapshot %zu",
                           ob_h5_reader_path(file), name, index);
    return OB_OK;
}

static ob_status read_state(const shore_job *job, const ob_h5_reader *file, size_t snapshot,
                            double *room, ob_shore_state *state, ob_error *error)
{
    double time = 0, steps = 0;
    OB_TRY(shore_read_entry(file, "time", snapshot, 1, &time, error));
    OB_TRY(shore_read_entry(file, "steps", snapshot, 1, &steps, error));
    *state = (ob_shore_state){.ticks = ob_shore_ticks(time), .steps = llround(steps)};
    for (int id = 0; id < job->scene.params.grid_count; id++) {
        const size_t count = shore_cell_count(&job->scene.params, id);
        for (int field = 0; field < OB_SHORE_STATE_COUNT; field++, room += count) {
            OB_TRY(shore_read_entry(file, name_of(false, id, ob_shore_fields[field].name).text,
                                    snapshot, count, room, error));
            state->fields[id][field] = room;
        }
        ob_shore_ledger *ledger = &state->ledgers[id];
        OB_TRY(shore_read_entry(file, name_of(false, id, "volume").text, 0, 1, &ledger->initial,
                                error));
        for (int i = 0; i < OB_COUNT(volumes); i++)
            OB_TRY(shore_read_entry(file, name_of(false, id, volumes[i].name).text, snapshot, 1,
                                    volume_in(ledger, i), error));
    }
    return OB_OK;
}

ob_status shore_job_restore(shore_job *job, const ob_h5_reader *file, size_t snapshot,
                            ob_error *error)
{
    const ob_shore_params *params = &job->scene.params;
    double *room = NULL;
    OB_TRY(OB_ALLOCATE(room,
                       OB_SHORE_STATE_COUNT * (shore_cell_count(params, OB_SHORE_PARENT) +
                                               shore_cell_count(params, OB_SHORE_CHILD)),
                       error));
    ob_shore_state state;
    ob_status status = read_state(job, file, snapshot, room, &state, error);
    if (status == OB_OK)
        status = ob_shore_restore(job->pair.shore, &state, error);
    free(room);
    OB_TRY(status);
    OB_TRY(ob_shore_read_clock(job->pair.shore, &job->pair.clock, error));
    return job->rider.restore ? job->rider.restore(job, job->rider.context, file, snapshot, error)
                              : OB_OK;
}
