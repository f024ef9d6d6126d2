#include "commands/probe/job.h"
#include "core/memory.h"

static bool is_on_screen(const probe_job *job)
{
    return probe_sample_count(job) <= MOST_SCREEN_ROWS;
}

void probe_rows_begin(probe_job *job)
{
    static const char *const keys[] = {"time", "point", "x", "y", "z"};
    for (int i = 0; i < OB_COUNT(keys) + job->exact.field_count; i++) {
        const char *name =
            i < OB_COUNT(keys) ? keys[i] : job->exact.fields[i - OB_COUNT(keys)].name;
        job->columns[i] = (cli_column){is_on_screen(job) ? name : NULL, name, false};
    }
    cli_table_begin(job->call->report, job->columns);
}

void probe_rows_add(const probe_job *job)
{
    cli_report *report = job->call->report;
    const probe_block *block = &job->block;
    const size_t points = job->setup.site_count, plane = block->times * points;
    const bool is_wanted = is_on_screen(job) || cli_table_has_csv(report);
    for (size_t i = 0; is_wanted && i < plane; i++) {
        const size_t time = i / points, point = i % points;
        const ob_probe *probe = &job->sites[point].probe;
        cli_cell_number(report, "%.7g", (double)block->ticks[time] / OB_TICKS_PER_SECOND);
        cli_cell_integer(report, (long long)point);
        cli_cell_number(report, "%.10g", probe->x);
        cli_cell_number(report, "%.10g", probe->y);
        cli_cell_number(report, "%.10g", probe->z);
        for (int field = 0; field < job->exact.field_count; field++) {
            const double value = block->values[field * plane + i];
            if (job->call->run.precision == OB_FP64)
                cli_cell_number(report, "%.4g", value);
            else
                cli_cell_float(report, "%.4g", (float)value);
        }
    }
}
