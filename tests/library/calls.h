/* Assertions on public calls. An oceanbench_error named `error` must be in scope. */
#pragma once

#include "oceanbench-reference.h"
#include "support/test.h"

#include <string.h>

enum { N = 32, CASCADES = 3, SAMPLES = CASCADES * N * N };

#define SETTINGS(...) ((const oceanbench_setting[]){{"n", "32"}, __VA_ARGS__, {NULL, NULL}})

#define ASSERT_DONE(call) ck_assert_msg((call) == OCEANBENCH_OK, "%s: %s", #call, error.message)

#define ASSERT_REFUSED(call, fragment)                                                             \
    do {                                                                                           \
        ck_assert_int_eq((call), OCEANBENCH_BAD_INPUT);                                            \
        ck_assert_msg(strstr(error.message, (fragment)), "%s: %s", #call, error.message);          \
    } while (0)
