/* The forms of `render` that have options of their own. */
#ifndef OB_BENCH_COMMANDS_RENDER_FORMS_H
#define OB_BENCH_COMMANDS_RENDER_FORMS_H

#include "cli/command.h"

extern const cli_command render_map, render_beach_form;

#endif
