/* What every Check program shares. A program defines its tests; main() is here. */
#pragma once

#include "core/error.h"

#include <check.h>
#include <math.h>
#include <stdint.h>

enum { TEST_SKIP = 77 };

/* The program's one list of tests. */
TCase *test_case(void);

/* Defines a test and adds it to that list. The body runs for each `_i` from `first` up to `end`. */
#define TEST_LOOP(name, first, end)                                                                \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        tcase_add_loop_test(test_case(), name, first, end);                                        \
    }                                                                                              \
    START_TEST(name)

#define TEST(name) TEST_LOOP(name, 0, 1)

/* A program may define this, to add fixtures or to ask for public data before any test runs. */
void test_register(TCase *tests) __attribute__((weak));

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
