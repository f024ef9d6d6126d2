/* Scenario files. */
#ifndef OB_SCENARIO_INI_READ_H
#define OB_SCENARIO_INI_READ_H

#include "scenario/entries.h"

/* Adds the keys and sections of `text`, which is cut up on the way. A relative spectrum-file is
 * taken to lie beside the file `beside`, unless that is NULL. */
ob_status ob_ini_read(char *text, const char *beside, ob_entries *entries, ob_error *error);

#endif
