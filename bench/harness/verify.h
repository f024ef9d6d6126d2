/* The driver of `verify`: every case that a call asks for, as a table, JSON and JUnit. */
#pragma once

#include "harness/model.h"

typedef struct {
    bool details;     /* every row, not only the worst */
    bool list;        /* of the covering cases: name them, and run none */
    bool fail_fast;   /* of the covering cases: none runs after a failure */
    const char *only; /* of the covering cases: names between commas, or NULL for all */
} verify_settings;

ob_status harness_verify(const cli_call *call, const verify_settings *chosen, bool *pass,
                         ob_error *error);

/* The covering cases of the model `name`, or of every model if that is NULL. */
ob_status harness_verify_all(const cli_call *call, const char *name, const verify_settings *chosen,
                             bool *pass, ob_error *error);
