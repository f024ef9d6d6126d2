/* What was given for a scenario, and where. Each value has been checked on its own. */
#pragma once

#include "scenario/scenario.h"

/* A later layer overrides an earlier one. System i has the layer OB_LAYER_SECTION + i. */
enum {
    OB_LAYER_DEFAULTS,
    OB_LAYER_FILE,
    OB_LAYER_SECTION,
    OB_LAYER_OPTIONS = OB_LAYER_SECTION + OB_MAX_SYSTEMS,
    OB_LAYER_COUNT,
};

enum { OB_MAX_KEYS = 64 };

typedef struct {
    const ob_option *key;
    char *value;
    int layer, line;
} ob_entry;

typedef struct ob_entries {
    char *source; /* the file's name in messages */
    int section_count;
    char sections[OB_MAX_SYSTEMS][OB_SYSTEM_NAME_SIZE];
    int count;
    ob_entry items[OB_LAYER_COUNT * OB_MAX_KEYS];
} ob_entries;

/* Copies the value. In a file a key may come once; among options the last one holds. */
ob_status ob_entries_add(ob_entries *entries, int layer, int line, ob_setting setting,
                         ob_error *error);
void ob_entries_destroy(ob_entries **entries);

/* The entry in force for a key in a system, or NULL where the key's default holds. */
const ob_entry *ob_entries_find(const ob_entries *entries, const ob_option *key, int system);

/* Puts "--hs: " or "sea.ini:3: hs: " in front of the message. */
void ob_entry_blame(const ob_entries *entries, const ob_entry *entry, ob_error *error);
