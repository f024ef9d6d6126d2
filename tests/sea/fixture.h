/* A device for each test, and verification as `verify` does it. */
#ifndef OB_TESTS_SEA_FIXTURE_H
#define OB_TESTS_SEA_FIXTURE_H

#include "models/sea/subject.h"
#include "support/test.h"

/* Opened at first use, since PoCL hangs in a forked test if the parent has touched it. */
ob_device *fixture_device(void);

/* N = 32, so that most tests share their compiled kernels. */
ob_sea_params fixture_params(void);

/* The subject's checks last until the next call. */
const subject *fixture_verify(const ob_sea_params *params, ob_sea_config config, const char *times);

void assert_verifies(const ob_sea_params *params, ob_sea_config config, const char *times);

#endif
