#include "commands/check/job.h"
#include "core/memory.h"
#include "diagnose/golden_folder.h"

#include <limits.h>
#include <stdlib.h>

static ob_status read_part(const check_job *job, const ob_h5_reader *reader, const char *variable,
                           double *values, ob_error *error)
{
    const ob_sea_params *sea = &job->scenario->sea;
    const size_t n = sea->n;
    ob_h5_type type;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(reader, variable, &type, &shape, error));
    if (shape.rank != 3 || shape.lengths[0] != (size_t)sea->cascades || shape.lengths[1] != n ||
        shape.lengths[2] != n)
        return OB_FAIL(error, OB_BAD_INPUT, "%s in %s does not suit its scenario; run golden again",
                       variable, ob_h5_reader_path(reader));
    OB_TRY(ob_h5_read(reader, variable, (ob_h5_span){job->chosen->cascade * n * n, n * n}, values,
                      error));
    if (dg_summarise(values, sea->n).non_finite)
        return OB_FAIL(error, OB_BAD_INPUT, "%s in %s is not finite; run golden again", variable,
                       ob_h5_reader_path(reader));
    return OB_OK;
}

static ob_status read_h0(check_job *job, const ob_h5_reader *reader, double *part, ob_error *error)
{
    const int count = job->scenario->sea.n * job->scenario->sea.n;
    OB_TRY(OB_ALLOCATE(job->h0, count, error));
    for (int imaginary = 0; imaginary < 2; imaginary++) {
        OB_TRY(read_part(job, reader, imaginary ? "h0_im" : "h0_re", part, error));
        for (int i = 0; i < count; i++)
            job->h0[i] += imaginary ? I * part[i] : part[i];
    }
    return OB_OK;
}

static ob_status read_dump(check_job *job, const ob_h5_reader *reader, ob_conventions *port,
                           ob_error *error)
{
    OB_TRY(ob_dump_read_scenario(reader, &(ob_scenario_request){0}, job->call->warnings,
                                 &job->scenario, error));
    OB_TRY(golden_read_conventions(reader, port, error));
    const ob_sea_params *sea = &job->scenario->sea;
    if (job->chosen->cascade >= sea->cascades)
        return OB_FAIL(error, OB_BAD_INPUT, "--cascade-index is %d, and %s has cascades 0 to %d",
                       job->chosen->cascade, ob_h5_reader_path(reader), sea->cascades - 1);
    const size_t count = (size_t)sea->n * sea->n;
    OB_TRY(ob_host_require(count * sizeof *job->h0 + dg_port_bytes(sea->n), error));
    double *part;
    OB_TRY(OB_ALLOCATE(part, count, error));
    const ob_status status = read_h0(job, reader, part, error);
    free(part);
    job->golden = (dg_golden){sea, job->chosen->cascade, job->h0};
    return status;
}

ob_status check_read_golden(check_job *job, ob_conventions *port, ob_error *error)
{
    const char *given = job->chosen->golden;
    char path[PATH_MAX];
    snprintf(path, sizeof path, ob_h5_is_hdf5(given) ? "%s" : "%s/" GOLDEN_DUMP_NAME, given);
    OB_TRY(cli_protect_input(job->call, path, error));
    ob_h5_reader *reader = NULL;
    ob_status status = ob_h5_reader_open(path, &reader, error);
    if (status != OB_OK) {
        ob_error_prefix(error, "--golden takes a folder that ocean-bench golden wrote: ");
        return status;
    }
    status = read_dump(job, reader, port, error);
    ob_h5_reader_close(&reader);
    return status;
}
