/* A device for each test, and verification as `verify` does it. */
#pragma once

#include "harness/comparison.h"
#include "models/sea/model.h"
#include "support/test.h"

/* Opened at first use, since PoCL hangs in a forked test if the parent has touched it. */
ob_device *fixture_device(void);

/* N = 32, so that most tests share their compiled kernels. */
ob_sea_params fixture_params(void);

/* Verifies the case's variants, and leaves them their rows. */
void fixture_verify_case(sea_case *sea);

/* With the parts of these bits. The result lasts until the next call. */
const model_variant *fixture_verify_with(const ob_sea_params *params, ob_sea_config config,
                                         const char *times, unsigned parts);
const model_variant *fixture_verify(const ob_sea_params *params, ob_sea_config config,
                                    const char *times);

/* How many rows of that stage and name failed. */
int fixture_failures(const model_variant *verified, const char *stage, const char *name);

void assert_verifies(const ob_sea_params *params, ob_sea_config config, const char *times);
