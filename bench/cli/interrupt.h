/* Turns SIGINT and SIGTERM into a failed write, which ends with exit code 3 and its cause. */
#pragma once

#include "core/error.h"

/* While watched, a first signal is only noted; a second one goes to the earlier handler. */
void dump_interrupt_watch(void);
void dump_interrupt_unwatch(void);

/* The name of the signal that has come, or NULL. */
const char *dump_interrupt_name(void);

/* OB_WRITE_FAILED once a signal has come. */
ob_status dump_interrupt_check(ob_error *error);
