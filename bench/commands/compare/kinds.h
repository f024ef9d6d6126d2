/* What `compare` hands to the comparison of each kind of file. */
#pragma once

#include "cli/command.h"

typedef struct {
    double tolerance; /* rel_l2, or NAN for the end-to-end tolerance */
    double threshold; /* per cent */
    bool exact, strict;
} compare_settings;

/* The call's arguments are OLD and NEW, and its settings a compare_settings. */
ob_status compare_dumps(const cli_call *call, bool *pass, ob_error *error);
ob_status compare_sweeps(const cli_call *call, bool *pass, ob_error *error);
