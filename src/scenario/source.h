/* Finding a scenario's text: in a file, or among the presets of data/. */
#pragma once

#include "io/text/lines.h"
#include "scenario/entries.h"

/* "calm, shallow, ...". */
typedef struct {
    char text[512];
} ob_preset_names;

ob_preset_names ob_preset_list(void);
bool ob_preset_exists(const char *name);

/* Adds the entries of the request's text, file or preset. */
ob_status ob_source_read(const ob_scenario_request *request, const ob_warnings *warnings,
                         ob_entries *entries, ob_error *error);

/* Adds the keys and sections of a text. A relative spectrum-file is taken
 * to lie beside the file `beside`, unless that is NULL. */
ob_status ob_ini_read(ob_cursor *cursor, const char *beside, ob_entries *entries, ob_error *error);
