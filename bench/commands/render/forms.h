/* The forms of `render` that have options of their own. */
#pragma once

#include "cli/command.h"

extern const cli_command render_map, render_beach_form;
