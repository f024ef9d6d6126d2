/* The kernels that build on a sea. Each is a stage of its own, which `verify --with` adds. */
#ifndef OB_BENCH_MODELS_SEA_PARTS_H
#define OB_BENCH_MODELS_SEA_PARTS_H

#include "models/sea/subject.h"

/* Adds the stage's checks to the subject, whose sea exists, and leaves that sea's state as it was.
 */
ob_status part_verify(const verification *job, check_stage stage, subject *checked,
                      ob_error *error);

#endif
