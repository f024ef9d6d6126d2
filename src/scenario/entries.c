#include "scenario/entries.h"

#include "core/text.h"
#include "scenario/keys.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_file(int layer)
{
    return layer != OB_LAYER_DEFAULTS && layer != OB_LAYER_OPTIONS;
}

void ob_entry_blame(const ob_entries *entries, const ob_entry *entry, ob_error *error)
{
    if (is_in_file(entry->layer))
        ob_error_prefix(error, "%s:%d: %s: ", entries->source, entry->line, entry->key->name);
    else
        ob_error_prefix(error, "--%s: ", entry->key->name);
}

static int index_in_layer(const ob_entries *entries, const ob_option *key, int layer)
{
    for (int i = 0; i < entries->count; i++)
        if (entries->items[i].key == key && entries->items[i].layer == layer)
            return i;
    return -1;
}

/* "auto" takes a value away, and so contradicts nothing. */
static bool gives_value(const ob_entry *entry)
{
    return !entry->key->word || strcasecmp(entry->value, entry->key->word) != 0;
}

static const ob_entry *rival_in_layer(const ob_entries *entries, const ob_option *key, int layer)
{
    const int index = index_in_layer(entries, ob_key_rival(key), layer);
    return index >= 0 && gives_value(&entries->items[index]) ? &entries->items[index] : NULL;
}

const ob_entry *ob_entries_find(const ob_entries *entries, const ob_option *key, int system)
{
    const int layers[] = {OB_LAYER_OPTIONS, OB_LAYER_SECTION + system, OB_LAYER_FILE,
                          OB_LAYER_DEFAULTS};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        const int index = index_in_layer(entries, key, layers[i]);
        if (index >= 0)
            return &entries->items[index];
        if (rival_in_layer(entries, key, layers[i]))
            break;
    }
    return NULL;
}

static ob_status unknown_key(const ob_entries *entries, int line, const char *name, ob_error *error)
{
    ob_suggestion suggestion = {.word = name};
    for (const ob_option *key = ob_sea_keys; key->name; key++)
        ob_suggestion_offer(&suggestion, key->name);
    for (const ob_option *key = ob_wave_keys; key->name; key++)
        ob_suggestion_offer(&suggestion, key->name);
    if (suggestion.nearest)
        ob_error_set(error, "did you mean %s?", suggestion.nearest);
    else
        ob_error_set(error, "a command's --help lists the keys, under Sea and Waves");
    ob_error_prefix(error, "unknown key '%.80s'; ", name);
    if (line > 0)
        ob_error_prefix(error, "%s:%d: ", entries->source, line);
    return OB_BAD_INPUT;
}

static ob_status check_entry(const ob_entries *entries, const ob_entry *entry, ob_error *error)
{
    const bool is_wave = ob_key_is_wave(entry->key);
    const int earlier = index_in_layer(entries, entry->key, entry->layer);
    const ob_entry *rival = rival_in_layer(entries, entry->key, entry->layer);
    if (is_in_file(entry->layer) && earlier >= 0)
        return OB_FAIL(error, OB_BAD_INPUT, "already given on line %d; remove one of the two",
                       entries->items[earlier].line);
    if (is_in_file(entry->layer) && entry->layer != OB_LAYER_FILE && !is_wave)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "this holds for the whole sea; move it above the first [system] section");
    if (rival && gives_value(entry))
        return OB_FAIL(error, OB_BAD_INPUT, "%s is given too; keep one of the two",
                       rival->key->name);
    if (strpbrk(entry->value, "\r\n"))
        return OB_FAIL(error, OB_BAD_INPUT, "the value holds a line break; remove it");
    ob_scenario scratch;
    return ob_option_parse(entry->key, entry->value,
                           is_wave ? (void *)scratch.systems : (void *)&scratch, error);
}

ob_status ob_entries_add(ob_entries *entries, int layer, int line, ob_setting setting,
                         ob_error *error)
{
    const ob_option *key = ob_key_find(setting.name);
    if (!key)
        return unknown_key(entries, line, setting.name, error);
    const ob_entry entry = {key, strdup(setting.value), layer, line};
    const ob_status status = entry.value ? check_entry(entries, &entry, error)
                                         : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    if (status != OB_OK) {
        ob_entry_blame(entries, &entry, error);
        free(entry.value);
        return status;
    }
    const int earlier = index_in_layer(entries, key, layer);
    ob_entry *slot = &entries->items[earlier >= 0 ? earlier : entries->count++];
    free(slot->value);
    *slot = entry;
    return OB_OK;
}

void ob_entries_destroy(ob_entries **entries)
{
    if (!*entries)
        return;
    for (int i = 0; i < (*entries)->count; i++)
        free((*entries)->items[i].value);
    free((*entries)->source);
    free(*entries);
    *entries = NULL;
}
