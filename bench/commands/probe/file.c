/* The series in HDF5. */
#include "scenario/dump/file.h"
#include "commands/probe/job.h"
#include "core/memory.h"

#include <string.h>

static const ob_h5_row point_rows[] = {
    {"point", "1", "probe, in the order given", OB_H5_INT32, .axes = {NULL}},
    {"point_x", "m", "distance east", OB_H5_FLOAT64, .axes = {"point"}},
    {"point_y", "m", "distance north", OB_H5_FLOAT64, .axes = {"point"}},
    {"point_z", "m", "level of velocity and pressure", OB_H5_FLOAT64, .axes = {"point"}},
};

/* The first dated record is the origin of time. */
static void choose_time_units(probe_job *job)
{
    const ob_scenario *scenario = job->call->scenario;
    snprintf(job->time_units, sizeof job->time_units, "s");
    for (int i = scenario->sea.system_count - 1; i >= 0; i--) {
        const ob_spectrum_record *record = scenario->systems[i].measured;
        if (record && *record->time)
            snprintf(job->time_units, sizeof job->time_units, "seconds since %.10s %.8s",
                     record->time, record->time + strlen("YYYY-MM-DDT"));
    }
}

static void lay_out(probe_job *job)
{
    choose_time_units(job);
    ob_h5_layout_add(&job->layout, "",
                     &(ob_h5_row){"time", job->time_units, "time", OB_H5_FLOAT64,
                                  .length = (size_t)job->call->scenario->time.count});
    for (int i = 0; i < OB_COUNT(point_rows); i++) {
        ob_h5_row row = point_rows[i];
        row.length = job->setup.site_count;
        ob_h5_layout_add(&job->layout, "", &row);
    }
    const ob_h5_type type = job->call->run.precision == OB_FP64 ? OB_H5_FLOAT64 : OB_H5_FLOAT32;
    for (const ob_field_info *field = job->exact.fields;
         field < job->exact.fields + job->exact.field_count; field++)
        ob_h5_layout_add(&job->layout, "",
                         &(ob_h5_row){field->name, field->units, field->long_name, type,
                                      .axes = {"time", "point"},
                                      .coordinates = "point_x point_y point_z"});
    ob_dump_add_spectra(&job->layout, job->call->scenario);
}

static void put_list(const probe_job *job, const char *name, const ob_real_list *list)
{
    if (list->count > 0)
        ob_h5_put_reals(job->writer, NULL, name, list->values, (size_t)list->count);
}

/* Under the names of the options that give it again. */
static void describe_theory(const probe_job *job)
{
    const ob_probe_plan *plan = &job->plan;
    const ob_theory theory = plan->design.theory;
    if (theory == OB_THEORY_LINEAR || theory == OB_THEORY_SECOND_ORDER)
        ob_h5_put_text(job->writer, NULL, "stretching",
                       ob_stretching_names[plan->design.stretching]);
    if (theory == OB_THEORY_SECOND_ORDER)
        ob_h5_put_reals(job->writer, NULL, "pair-cutoff", &plan->design.cutoff, 1);
    if (plan->source != OB_FROM_TILES && plan->period > 0)
        ob_h5_put_reals(job->writer, NULL, "record-length", &plan->period, 1);
    if (plan->chosen->components)
        ob_h5_put_text(job->writer, NULL, "components", plan->chosen->components);
    put_list(job, "current", &plan->chosen->current);
    put_list(job, "regular", &plan->chosen->regular);
    put_list(job, "focus", &plan->chosen->focus);
    if (plan->has_focus)
        ob_h5_put_integer(job->writer, NULL, "constrained", plan->focus.is_constrained);
}

static void describe_run(const probe_job *job)
{
    const ob_device_info *device = &job->setup.device->info;
    const ob_setting facts[] = {
        {"device", device->name},
        {"driver", device->driver},
        {"plan", "direct"},
        {"precision", ob_precision_names[job->call->run.precision]},
        {"synthesis", ob_wave_source_names[job->plan.source]},
        {"theory", ob_theory_names[job->plan.design.theory]},
        {"probe", probe_kind(job)},
    };
    for (int i = 0; i < OB_COUNT(facts); i++)
        ob_h5_put_text(job->writer, NULL, facts[i].name, facts[i].value);
    describe_theory(job);
    const ob_hull_params *hull = job->setup.hull;
    if (!hull)
        return;
    ob_h5_put_text(job->writer, NULL, "hull-model", ob_hull_model_names[hull->model]);
    ob_h5_put_reals(job->writer, NULL, "hull", (const double[]){hull->length, hull->beam}, 2);
    ob_h5_put_reals(job->writer, NULL, "heading", &hull->heading, 1);
    ob_h5_put_reals(job->writer, NULL, "hull-damping", &hull->damping, 1);
    ob_h5_put_reals(job->writer, NULL, "hull-step-hz", &hull->step_hz, 1);
}

ob_status probe_file_begin(probe_job *job, ob_error *error)
{
    lay_out(job);
    OB_TRY(ob_h5_writer_create(job->chosen->output, &job->layout, &job->writer, error));
    describe_run(job);
    OB_TRY(ob_dump_write_scenario(job->writer, job->call->scenario, error));
    double *values = job->block.values; /* not yet in use */
    for (int row = 0; row < OB_COUNT(point_rows); row++) {
        for (size_t i = 0; i < job->setup.site_count; i++) {
            const ob_probe *probe = &job->sites[i].probe;
            values[i] = (const double[]){(double)i, probe->x, probe->y, probe->z}[row];
        }
        OB_TRY(ob_h5_write(job->writer, point_rows[row].name,
                           (ob_h5_span){0, job->setup.site_count}, OB_H5_FLOAT64, values, error));
    }
    return OB_OK;
}

ob_status probe_file_write(probe_job *job, ob_error *error)
{
    const probe_block *block = &job->block;
    const size_t points = job->setup.site_count;
    const ob_h5_span span = {block->first * points, block->times * points};
    for (int field = 0; field < job->exact.field_count; field++)
        OB_TRY(ob_h5_write(job->writer, job->exact.fields[field].name, span, OB_H5_FLOAT64,
                           block->values + field * span.count, error));
    for (size_t i = 0; i < block->times; i++)
        job->scratch[i] = (double)block->ticks[i] / OB_TICKS_PER_SECOND;
    return ob_h5_write(job->writer, "time", (ob_h5_span){block->first, block->times}, OB_H5_FLOAT64,
                       job->scratch, error);
}
