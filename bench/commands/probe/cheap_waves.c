/* The waves of the cheap models, as CSV for a game to sum. */
#include "commands/probe/job.h"
#include "core/number.h"

ob_status probe_waves_begin(probe_job *job, ob_error *error)
{
    if (!job->chosen->cheap_waves)
        return OB_OK;
    if (job->cheap_count == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--cheap-waves needs a cheap model; add --strongest 40 or the like");
    OB_TRY(ob_atomic_file_begin(job->chosen->cheap_waves, &job->waves_file, error));
    fputs("model,limit,kx,ky,amplitude,phase,omega,steepness\n",
          ob_atomic_file_stream(job->waves_file));
    return OB_OK;
}

void probe_waves_add(const probe_job *job, const probe_cheap *cheap, const ob_components *waves)
{
    for (size_t i = 0; job->waves_file && i < waves->count; i++) {
        const ob_component *wave = &waves->items[i];
        fprintf(ob_atomic_file_stream(job->waves_file),
                "%s,%s,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", cheap->option,
                ob_number_format(cheap->model.limit).text, wave->kx, wave->ky, wave->amplitude,
                wave->phase, wave->omega, wave->steepness);
    }
}
