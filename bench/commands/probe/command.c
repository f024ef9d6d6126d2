/* `probe`: time series of gauges, buoys and hulls. */
#include "cli/interrupt.h"
#include "commands/probe/job.h"
#include "core/memory.h"
#include "io/components_file.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"
#include "sea/probe/scatter.h"
#include "sea/probe/selection.h"
#include "stats/advice.h"
#include "stats/budget.h"

#include <math.h>
#include <stdlib.h>

/* A series from a grid that cannot hold the sea looks plausible, and has the wrong height. */
static ob_status advise_on_grid(const probe_job *job, ob_sea *sea, ob_error *error)
{
    budget book = {0};
    OB_TRY(budget_add_represented(sea, job->setup.params, &book, error));
    return advise_on_sea(job->setup.params, book.total.variance.represented, job->call->warnings,
                         error);
}

static ob_status list_modes(probe_job *job, ob_error *error)
{
    ob_sea *sea = NULL;
    OB_TRY(ob_probe_plan_create_sea(&job->plan, job->setup.device, job->call->run.precision, &sea,
                                    error));
    ob_status status = advise_on_grid(job, sea, error);
    if (status == OB_OK)
        status = ob_probe_plan_waves(&job->plan, sea, job->call->warnings, error);
    ob_sea_destroy(&sea);
    return status;
}

static ob_status list_waves(probe_job *job, ob_error *error)
{
    ob_probe_plan *plan = &job->plan;
    const ob_warnings *warnings = job->call->warnings;
    const bool is_direct = plan->source == OB_FROM_TILES && !ob_probe_plan_needs_sea(plan);
    if (is_direct && plan->design.theory == OB_THEORY_CHOPPY)
        OB_TRY(bench_warn_of_folds(job->call, error));
    if (plan->source == OB_FROM_RECORD)
        OB_TRY(advise_on_record(plan->params, plan->period, warnings, error));
    OB_TRY(ob_probe_plan_needs_sea(plan) ? list_modes(job, error)
                                         : ob_probe_plan_waves(plan, NULL, warnings, error));
    ob_probe_plan_apply(plan, &job->setup);
    ob_probe_plan_advise(plan, job->sites, job->setup.site_count, warnings);
    job->scatter = NAN;
    if (plan->has_focus || (plan->source != OB_FROM_TILES && plan->source != OB_FROM_RECORD))
        return OB_OK;
    return ob_hs_scatter(&plan->waves, is_direct || plan->params->amplitudes == OB_AMPLITUDES_FIXED,
                         job->plan.duration, &job->scatter, error);
}

static ob_status open_cheap(const probe_job *job, probe_cheap *cheap, ob_error *error)
{
    ob_components kept = {0};
    ob_status status = ob_select_cheap(&job->plan.waves, cheap->model, &kept, error);
    if (status == OB_OK)
        status = ob_instrument_open(&job->setup, &kept, &cheap->instrument, error);
    probe_waves_add(job, cheap, &kept);
    cheap->waves = kept.count;
    cheap->variance = ob_components_variance(&kept);
    ob_components_free(&kept);
    return status;
}

static ob_status open_instruments(probe_job *job, ob_error *error)
{
    OB_TRY(probe_self_test(job->call, &job->setup, error));
    for (int i = 0; i < job->cheap_count; i++)
        OB_TRY(open_cheap(job, &job->cheap[i], error));
    return ob_instrument_open(&job->setup, &job->plan.waves, &job->exact, error);
}

static ob_status measure_cheap(probe_job *job, probe_cheap *cheap, ob_error *error)
{
    const probe_block *block = &job->block;
    OB_TRY(ob_instrument_read(&cheap->instrument, block->ticks, block->times, job->scratch, error));
    for (size_t i = 0; i < block->times * job->setup.site_count; i++) {
        const double miss = fabs(job->scratch[i] - block->values[i]);
        cheap->error_squares += miss * miss;
        cheap->worst_error = fmax(cheap->worst_error, miss);
    }
    return OB_OK;
}

static ob_status read_block(probe_job *job, ob_error *error)
{
    probe_block *block = &job->block;
    for (size_t i = 0; i < block->times; i++)
        block->ticks[i] = ob_times_tick(&job->call->scenario->time, (int)(block->first + i));
    OB_TRY(ob_instrument_read(&job->exact, block->ticks, block->times, block->values, error));
    OB_TRY(ob_instrument_check(&job->exact, block->times, block->values, error));
    for (int i = 0; i < job->cheap_count; i++)
        OB_TRY(measure_cheap(job, &job->cheap[i], error));
    return OB_OK;
}

static ob_status stream(probe_job *job, size_t most_times, ob_error *error)
{
    cli_report *report = job->call->report;
    const size_t total = (size_t)job->call->scenario->time.count;
    for (probe_block *block = &job->block; block->first < total; block->first += block->times) {
        cli_report_progress(report, "probing", (long)block->first, (long)total);
        block->times = total - block->first < most_times ? total - block->first : most_times;
        OB_TRY(read_block(job, error));
        probe_tally_block(job);
        probe_rows_add(job);
        if (job->writer)
            OB_TRY(probe_file_write(job, error));
        OB_TRY(cli_report_check(report, error));
    }
    return OB_OK;
}

static ob_status measure(probe_job *job, ob_error *error)
{
    const size_t points = job->setup.site_count;
    OB_TRY(open_instruments(job, error));
    const size_t most_times = ob_least(job->exact.block_times, job->setup.time_count);
    const size_t values = job->exact.field_count * most_times * points;
    OB_TRY(OB_ALLOCATE(job->tallies, points, error));
    OB_TRY(OB_ALLOCATE(job->block.ticks, most_times, error));
    OB_TRY(OB_ALLOCATE(job->block.values, values, error));
    OB_TRY(OB_ALLOCATE(job->scratch, values, error));
    if (job->chosen->output)
        OB_TRY(probe_file_begin(job, error));
    probe_rows_begin(job);
    const ob_status status = stream(job, most_times, error);
    cli_table_end(job->call->report);
    OB_TRY(status);
    if (job->writer)
        OB_TRY(ob_h5_writer_commit(&job->writer, error));
    OB_TRY(ob_atomic_file_commit(&job->waves_file, error));
    OB_TRY(ob_atomic_file_commit(&job->components_file, error));
    probe_summarise(job);
    return OB_OK;
}

static ob_status work(probe_job *job, ob_error *error)
{
    OB_TRY(probe_read_options(job, error));
    OB_TRY(probe_waves_begin(job, error));
    bench_warn_of_frame_options(job->call, "on probes, which sum the waves directly");
    OB_TRY(ob_device_open(&job->call->device, &job->setup.device, error));
    cli_report_device(job->call->report, &job->setup.device->info);
    OB_TRY(list_waves(job, error));
    if (job->chosen->write_components)
        OB_TRY(ob_components_file_write(job->chosen->write_components, job->plan.waves.items,
                                        job->plan.waves.count, job->setup.period,
                                        &job->components_file, error));
    return measure(job, error);
}

static void release(probe_job *job)
{
    if (job->writer)
        ob_h5_writer_discard(&job->writer);
    for (int i = 0; i < job->cheap_count; i++)
        ob_instrument_close(&job->cheap[i].instrument);
    ob_instrument_close(&job->exact);
    if (job->setup.device)
        ob_device_close(&job->setup.device);
    ob_probe_plan_free(&job->plan);
    ob_atomic_file_discard(&job->waves_file);
    ob_atomic_file_discard(&job->components_file);
    free(job->sites);
    free(job->tallies);
    free(job->block.ticks);
    free(job->block.values);
    free(job->scratch);
    free(job);
}

static ob_status check_interrupt(void *context, ob_error *error)
{
    (void)context;
    return dump_interrupt_check(error);
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    probe_job *job = NULL;
    OB_TRY(OB_ALLOCATE(job, 1, error));
    job->call = call;
    job->chosen = call->settings;
    job->setup = (ob_instrument_setup){.params = &call->scenario->sea,
                                       .run = &call->run,
                                       .time_count = (size_t)call->scenario->time.count,
                                       .poll = check_interrupt};
    dump_interrupt_watch();
    const ob_status status = work(job, error);
    dump_interrupt_unwatch();
    release(job);
    *pass = status == OB_OK;
    if (status != OB_OK)
        OB_TRY(dump_interrupt_check(error));
    return status;
}

/* A record needs a duration. */
static bool needs_grid(const cli_call *call)
{
    const ob_probe_settings *chosen = &((const probe_settings *)call->settings)->probes;
    return chosen->synthesis == OB_SYNTHESIS_TILES ||
           (call->scenario->time.count == 1 && isnan(chosen->record_length));
}

const cli_command cli_probe = {
    .name = "probe",
    .summary = "Time series at world positions, or of a floating hull",
    .example = "ocean-bench probe storm --at 0,0,-5 --time 0:10800:0.1 --theory second-order --csv "
               "gauge.csv",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_CSV | CLI_LONG_CRESTED,
    .options = probe_options,
    .tables = probe_option_tables,
    .defaults = &(const probe_settings){.probes = OB_PROBE_SETTINGS_DEFAULT},
    .settings_size = sizeof(probe_settings),
    .needs_grid = needs_grid,
    .run = run,
};
