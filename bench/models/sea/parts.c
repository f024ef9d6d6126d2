#include "models/sea/parts.h"

#include "models/sea/ensemble_checks.h"
#include "models/sea/probe_checks.h"
#include "models/sea/surface/checks.h"

typedef ob_status (*part_checks)(const verification *job, subject *checked, ob_error *error);

static const part_checks parts[STAGE_COUNT] = {
    [STAGE_SURFACE] = surface_checks_run,
    [STAGE_POINTS] = point_checks_run,
    [STAGE_ENSEMBLE] = ensemble_checks_run,
    [STAGE_PROBE] = probe_checks_run,
};

ob_status part_verify(const verification *job, check_stage stage, subject *checked, ob_error *error)
{
    OB_TRY(parts[stage](job, checked, error));
    check_list_judge(&checked->checks);
    return OB_OK;
}
