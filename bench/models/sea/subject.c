#include "models/sea/subject.h"

ob_status verification_require(const verification *job, const ob_sea_config *config,
                               ob_error *error)
{
    if (job->times->count > MAX_VERIFIED_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--time gives %d times and at most %d can be verified at once",
                       job->times->count, MAX_VERIFIED_TIMES);
    return ob_sea_require(job->device, job->params, config, sea_checks_host_bytes(job->params->n),
                          error);
}

static ob_status create(const verification *job, subject *created)
{
    OB_TRY(verification_require(job, &created->config, &created->reason));
    const double built_before = job->device->build_seconds;
    OB_TRY(
        ob_sea_create(job->device, job->params, &created->config, &created->sea, &created->reason));
    created->build_seconds = job->device->build_seconds - built_before;
    created->config = *ob_sea_get_config(created->sea);
    created->device_bytes = ob_sea_device_bytes(created->sea);
    return OB_OK;
}

/* Creates subjects until one does not fit beside the others. */
static ob_status fill_batch(const verification *job, subject *subjects, int count, int *taken,
                            bool *has_seas, ob_error *error)
{
    for (; *taken < count; ++*taken) {
        subject *next = &subjects[*taken];
        const ob_status status = create(job, next);
        const bool lacks_room = status == OB_TOO_LARGE || status == OB_NO_MEMORY;
        if (lacks_room && *has_seas)
            break;
        next->refusal = status;
        *has_seas |= status == OB_OK;
        if (status != OB_OK && !lacks_room &&
            !(status == OB_DEVICE_FAILED && (job->tolerates_failed_builds || next->config.peer))) {
            *error = next->reason;
            return status;
        }
    }
    return OB_OK;
}

ob_status verification_run(const verification *job, subject *subjects, int count, ob_error *error)
{
    ob_status status = OB_OK;
    for (int first = 0, taken = 0; first < count && status == OB_OK; first += taken) {
        bool has_seas = false;
        taken = 0;
        status = fill_batch(job, subjects + first, count - first, &taken, &has_seas, error);
        if (status == OB_OK && has_seas)
            status = sea_checks_run(job, subjects + first, taken, error);
        if (status == OB_OK && has_seas && job->use_batch)
            status = job->use_batch(job->context, subjects + first, taken, error);
        for (int i = first; i < first + taken; i++)
            ob_sea_destroy(&subjects[i].sea);
    }
    return status;
}

bool subject_passes(const subject *judged)
{
    return judged->refusal == OB_OK && check_list_passes(&judged->checks, (check_filter){ANY, ANY});
}

void subjects_clear(subject *subjects, int count)
{
    for (int i = 0; i < count; i++)
        check_list_clear(&subjects[i].checks);
}
