/* What every Check program shares. A program defines test_register(); main() is here. */
#pragma once

#include "core/error.h"

#include <check.h>
#include <math.h>
#include <stdint.h>

enum { TEST_SKIP = 77 };

void test_register(TCase *tests);

/* The path of a public data file, valid until the next call. Called from test_register(), it ends
 * the program as skipped when the file is absent. */
const char *test_data_path(const char *name);

/* A seeded uniform number in [0, 1), for property tests. */
double test_uniform(uint64_t *state);

/* `call` must return OB_OK; an ob_error named `error` must be in scope. */
#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        const ob_status asserted_ = (call);                                                        \
        ck_assert_msg(asserted_ == OB_OK, "%s: %s", #call, error.message);                         \
    } while (0)

#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double actual_ = (actual), expected_ = (expected);                                   \
        ck_assert_msg(fabs(actual_ - expected_) <= (tolerance), "%s is %.17g, not %.17g", #actual, \
                      actual_, expected_);                                                         \
    } while (0)
