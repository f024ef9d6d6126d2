/* Scenario files. */
#pragma once

#include "io/text/lines.h"
#include "scenario/entries.h"

/* Adds the keys and sections of a text. A relative spectrum-file is taken
 * to lie beside the file `beside`, unless that is NULL. */
ob_status ob_ini_read(ob_cursor *cursor, const char *beside, ob_entries *entries, ob_error *error);
