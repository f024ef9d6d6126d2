/* The stage `ensemble`: see parts.h. */
#ifndef OB_BENCH_MODELS_SEA_ENSEMBLE_CHECKS_H
#define OB_BENCH_MODELS_SEA_ENSEMBLE_CHECKS_H

#include "models/sea/subject.h"

ob_status ensemble_checks_run(const verification *job, subject *checked, ob_error *error);

#endif
