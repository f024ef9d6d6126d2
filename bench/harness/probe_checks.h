/* The stage `probe`: see parts.h. */
#ifndef OB_HARNESS_PROBE_CHECKS_H
#define OB_HARNESS_PROBE_CHECKS_H

#include "harness/subject.h"

ob_status probe_checks_run(const verification *job, subject *checked, ob_error *error);

#endif
