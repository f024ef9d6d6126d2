/* The stage `ensemble`: see parts.h. */
#ifndef OB_HARNESS_ENSEMBLE_CHECKS_H
#define OB_HARNESS_ENSEMBLE_CHECKS_H

#include "harness/subject.h"

ob_status ensemble_checks_run(const verification *job, subject *checked, ob_error *error);

#endif
