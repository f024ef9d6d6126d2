#include "commands/check/job.h"
#include "core/memory.h"
#include "diagnose/golden_folder.h"
#include "diagnose/samples/explain.h"

#include <limits.h>
#include <stdlib.h>

static ob_status read_part(const ob_sea_params *sea, int cascade, const ob_h5_reader *reader,
                           const char *variable, double *values, ob_error *error)
{
    const size_t n = sea->n;
    ob_h5_type type;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(reader, variable, &type, &shape, error));
    if (shape.rank != 3 || shape.lengths[0] != (size_t)sea->cascades || shape.lengths[1] != n ||
        shape.lengths[2] != n)
        return OB_FAIL(error, OB_BAD_INPUT, "%s in %s does not suit its scenario; run golden again",
                       variable, ob_h5_reader_path(reader));
    OB_TRY(ob_h5_read(reader, variable, (ob_h5_span){cascade * n * n, n * n}, values, error));
    if (dg_summarise(values, dg_square(sea->n)).non_finite)
        return OB_FAIL(error, OB_BAD_INPUT, "%s in %s is not finite; run golden again", variable,
                       ob_h5_reader_path(reader));
    return OB_OK;
}

static ob_status judge_cascades(check_job *job, const ob_h5_reader *reader, double complex *h0,
                                double *part, ob_error *error)
{
    const ob_sea_params *sea = &job->scenario->sea;
    double variance = 0;
    for (int c = 0; c < job->cascades.count; c++) {
        const dg_golden golden = {sea, job->cascades.indices[c], h0};
        dg_input *input = &job->cascades.inputs[c];
        for (int imaginary = 0; imaginary < 2; imaginary++) {
            OB_TRY(
                read_part(sea, golden.cascade, reader, imaginary ? "h0_im" : "h0_re", part, error));
            for (int i = 0; i < sea->n * sea->n; i++)
                h0[i] = imaginary ? h0[i] + I * part[i] : part[i];
        }
        OB_TRY(dg_diagnose_golden(input, &golden, &job->results[c], error));
        variance += pow(job->results[c].hs, 2);
    }
    check_joint(job)->hs = sqrt(variance);
    if (job->cascades.count < sea->cascades)
        dg_remark(&check_joint(job)->undecidable,
                  dg_format("%d of the golden's %d cascades, which were not given",
                            sea->cascades - job->cascades.count, sea->cascades));
    return OB_OK;
}

static ob_status read_and_judge(check_job *job, const ob_h5_reader *reader, dg_file_request request,
                                ob_error *error)
{
    ob_conventions inherited;
    OB_TRY(ob_dump_read_scenario(reader, &(ob_scenario_request){0}, job->call->warnings,
                                 &job->scenario, error));
    OB_TRY(golden_read_conventions(reader, &inherited, error));
    inherited.transpose &= request.stage > OB_PORT_H0;
    request.port = ob_conventions_resolve(&job->chosen.files.port, &inherited);
    request.sea = &job->scenario->sea;
    request.sea_name = "golden";
    OB_TRY(check_read_files(job, &request, error));
    const size_t count = (size_t)request.sea->n * request.sea->n;
    double complex *h0;
    OB_TRY(ob_host_require(2 * count * sizeof *h0 + dg_port_bytes(request.sea->n), error));
    OB_TRY(OB_ALLOCATE(h0, count + count / 2, error));
    const ob_status status = judge_cascades(job, reader, h0, (double *)(h0 + count), error);
    free(h0);
    return status;
}

ob_status check_against_golden(check_job *job, dg_file_request request, ob_error *error)
{
    const char *given = job->chosen.golden;
    char path[PATH_MAX];
    snprintf(path, sizeof path, ob_h5_is_hdf5(given) ? "%s" : "%s/" GOLDEN_DUMP_NAME, given);
    ob_h5_reader *reader = NULL;
    ob_status status = ob_h5_reader_open(path, &reader, error);
    if (status != OB_OK) {
        ob_error_prefix(error, "--golden takes a folder that ocean-bench golden wrote: ");
        return status;
    }
    status = read_and_judge(job, reader, request, error);
    ob_h5_reader_close(&reader);
    return status;
}
