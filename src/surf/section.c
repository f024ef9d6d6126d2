#include "surf/section.h"

#include "cl/buffer.h"
#include "cl/launch.h"
#include "cl/program.h"

#include <string.h>

enum {
    QUERY_REALS = sizeof(ob_section_query) / sizeof(double),
    ANSWER_REALS = sizeof(ob_section_answer) / sizeof(double),
};

typedef struct {
    ob_device *device;
    bool is_double;
    size_t count;
    ob_buffer queries, answers;
} batch;

static ob_status ask(batch *job, const ob_section_query *queries, ob_error *error)
{
    const size_t real = job->is_double ? sizeof(double) : sizeof(float);
    ob_program_spec source = {.files = {"surf/queries.cl"}};
    ob_program_define(&source, "FP64", job->is_double);
    cl_program program = NULL;
    OB_TRY(ob_program_get(job->device, &source, &program, error));
    OB_TRY(ob_buffer_create(job->device, job->count * QUERY_REALS * real, &job->queries, error));
    OB_TRY(ob_buffer_create(job->device, job->count * ANSWER_REALS * real, &job->answers, error));
    OB_TRY(ob_buffer_write_reals(job->device, &job->queries, 0, job->count * QUERY_REALS,
                                 (const double *)queries, job->is_double, error));
    /* One size of group, so that a CPU runtime compiles once. */
    const ob_launch_spec spec = {program, "surf_sections", job->count,
                                 .group = job->device->info.max_work_group < 64 ? 1 : 64,
                                 .args = {OB_BUFFER_ARG(job->queries), OB_BUFFER_ARG(job->answers),
                                          OB_ARG(cl_int, (cl_int)job->count)}};
    return ob_launch_once(job->device, &spec, error);
}

static ob_status fetch(const batch *job, ob_section_answer *answers, ob_error *error)
{
    const void *data = NULL;
    OB_TRY(ob_buffer_fetch(job->device, &job->answers,
                           (ob_buffer_region){.bytes = job->answers.bytes, .runs = 1}, &data,
                           error));
    for (size_t i = 0; i < job->count; i++) {
        double values[ANSWER_REALS];
        for (size_t k = 0; k < ANSWER_REALS; k++)
            values[k] = ob_real_at(data, i * ANSWER_REALS + k, job->is_double);
        memcpy(&answers[i], values, sizeof values);
    }
    return OB_OK;
}

ob_status ob_surf_query_sections(ob_device *device, ob_precision precision, int count,
                                 const ob_section_query *queries, ob_section_answer *answers,
                                 ob_error *error)
{
    if (precision == OB_FP64 && !device->info.has_fp64)
        return OB_FAIL(error, OB_DEVICE_FAILED, "%s has no fp64: use --precision fp32",
                       device->info.name);
    batch job = {device, precision == OB_FP64, .count = (size_t)count};
    ob_status status = ask(&job, queries, error);
    if (status == OB_OK)
        status = fetch(&job, answers, error);
    ob_buffer_destroy(device, &job.queries);
    ob_buffer_destroy(device, &job.answers);
    return status;
}
