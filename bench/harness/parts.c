#include "harness/parts.h"

typedef ob_status (*part_checks)(const verification *job, subject *checked, ob_error *error);

static const part_checks parts[STAGE_COUNT] = {
    0,
};

ob_status part_verify(const verification *job, check_stage stage, subject *checked, ob_error *error)
{
    OB_TRY(parts[stage](job, checked, error));
    check_list_judge(&checked->checks);
    return OB_OK;
}
