#include "scenario/scenario.h"

#include "core/memory.h"
#include "scenario/entries.h"
#include "scenario/keys.h"
#include "scenario/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Names the place where the key was given, in front of a message that is already set. */
static ob_status blame(const ob_scenario *scenario, const char *name, int system, ob_error *error)
{
    const ob_entry *entry = ob_entries_find(scenario->entries, ob_key_find(name), system);
    if (entry)
        ob_entry_blame(scenario->entries, entry, error);
    return OB_BAD_INPUT;
}

static ob_status apply_keys(const ob_entries *entries, const ob_option *keys, int system,
                            void *settings, ob_error *error)
{
    for (const ob_option *key = keys; key->name; key++) {
        const ob_entry *entry = ob_entries_find(entries, key, system);
        if (entry)
            OB_TRY(ob_option_parse(key, entry->value, settings, error));
    }
    return OB_OK;
}

static ob_status refuse_lists(const ob_scenario *scenario, ob_error *error)
{
    static const char *const names[] = {"n", "cascades", "bands", "waves", "wave-count"};
    for (int i = 0; i < OB_COUNT(names); i++) {
        const ob_int_list *list = ob_option_value(ob_key_find(names[i]), scenario);
        if (list->count > 1) {
            ob_error_set(error, "this command takes one value; lists are for verify and sweep");
            return blame(scenario, names[i], 0, error);
        }
    }
    return OB_OK;
}

static ob_status check_tiles(const ob_scenario *scenario, ob_error *error)
{
    const ob_real_list *tiles = &scenario->tiles;
    if (tiles->count > OB_MAX_CASCADES)
        return OB_FAIL(error, OB_BAD_INPUT, "too many tiles; give up to %d", OB_MAX_CASCADES);
    for (int i = 1; i < tiles->count; i++)
        if (tiles->values[i] > tiles->values[i - 1])
            return OB_FAIL(error, OB_BAD_INPUT, "%g m follows %g m; put the longest tile first",
                           tiles->values[i], tiles->values[i - 1]);
    return OB_OK;
}

static ob_status resolve_tiles(ob_scenario *scenario, ob_error *error)
{
    if (check_tiles(scenario, error) != OB_OK)
        return blame(scenario, "tiles", 0, error);
    ob_real_list *tiles = &scenario->tiles;
    if (scenario->cascades.count == 0)
        scenario->cascades = (ob_int_list){1, {tiles->count}};
    int in_use = 1;
    for (int i = 0; i < scenario->cascades.count; i++)
        if (scenario->cascades.values[i] > in_use)
            in_use = scenario->cascades.values[i];
    ob_tiles_continue(tiles->values, tiles->count < in_use ? tiles->count : in_use);
    tiles->count = in_use;
    memcpy(scenario->sea.tiles, tiles->values, sizeof scenario->sea.tiles);

    const double smallest = tiles->values[in_use - 1], limit = ob_key_find("tiles")->min;
    if (smallest >= limit)
        return OB_OK;
    ob_error_set(error, "tile %d would be %g m, below %g m; use fewer cascades or longer tiles",
                 in_use, smallest, limit);
    return blame(scenario, "cascades", 0, error);
}

static bool holds_energy(const ob_spectrum_table *table)
{
    const size_t row = table->direction_count ? (size_t)table->direction_count : 1;
    for (size_t i = 0; i < row * (size_t)table->frequency_count; i++)
        if (table->density[i] > 0)
            return true;
    return false;
}

/* Why no scale can give the system a height, or NULL. */
static const char *why_flat(const ob_wave_system *waves)
{
    if (waves->table)
        return holds_energy(waves->table) ? NULL : "the record is all zero; choose another";
    if (waves->wind > 0)
        return NULL;
    if (waves->spectrum == OB_PHILLIPS)
        return "the wind is 0; give a wind";
    if (isnan(waves->tp) && isnan(waves->peak_wavelength))
        return "the wind is 0; give a wind, tp or peak-wavelength";
    return NULL;
}

static bool option_chooses_spectrum(const ob_entries *entries, int system)
{
    static const char *const names[] = {"spectrum-file", "record", "location", "tail"};
    for (int i = 0; i < OB_COUNT(names); i++) {
        const ob_entry *entry = ob_entries_find(entries, ob_key_find(names[i]), system);
        if (entry && entry->layer == OB_LAYER_OPTIONS)
            return true;
    }
    return false;
}

static bool is_given(const ob_scenario *scenario, const char *name, int system)
{
    const ob_entry *entry = ob_entries_find(scenario->entries, ob_key_find(name), system);
    return entry && entry->layer != OB_LAYER_DEFAULTS;
}

static ob_status read_spectrum(const ob_scenario_request *from, ob_scenario *scenario, int index,
                               const ob_warnings *warnings, ob_error *error)
{
    ob_scenario_system *system = &scenario->systems[index];
    if (from->recall && !option_chooses_spectrum(scenario->entries, index))
        return from->recall(from->recall_context, index, &system->measured, error);
    /* A long-crested file sets these keys, so it must not replace what the user gave. */
    const bool keys_are_free =
        !is_given(scenario, "from", index) &&
        (!is_given(scenario, "spreading", index) || system->waves.spreading == OB_LONG_CRESTED);
    const ob_spectrum_request request = {system->spectrum_file, system->record, system->location,
                                         system->tail == OB_TAIL_F5,
                                         from->allow_long_crested && keys_are_free};
    const ob_status status = ob_spectrum_file_read(&request, warnings, &system->measured, error);
    if (status != OB_OK)
        blame(scenario, "spectrum-file", index, error);
    return status;
}

static void take_spectrum(ob_scenario *scenario, int index, const ob_warnings *warnings)
{
    ob_scenario_system *system = &scenario->systems[index];
    const ob_spectrum_table *table = system->waves.table = &system->measured->table;
    if (system->measured->is_long_crested) {
        system->waves.spreading = OB_LONG_CRESTED;
        system->waves.from = system->measured->from;
    } else if (table->direction_count == 0 && system->waves.spreading != OB_ISOTROPIC &&
               !is_given(scenario, "from", index) && holds_energy(table)) {
        ob_warn(warnings,
                "%s gives no directions, so its waves come from the default of %g degrees; set "
                "--from, or the key from",
                system->spectrum_file, system->waves.from);
    }
}

static ob_status resolve_system(const ob_scenario_request *request, ob_scenario *scenario,
                                int index, const ob_warnings *warnings, ob_error *error)
{
    ob_scenario_system *system = &scenario->systems[index];
    system->waves = ob_wave_system_default();
    memcpy(system->name, scenario->entries->sections[index], sizeof system->name);
    OB_TRY(apply_keys(scenario->entries, ob_wave_keys, index, system, error));
    if (system->spectrum_file) {
        OB_TRY(read_spectrum(request, scenario, index, warnings, error));
        take_spectrum(scenario, index, warnings);
    }
    scenario->sea.systems[index] = system->waves;
    if (system->waves.spreading == OB_LONG_CRESTED && !request->allow_long_crested) {
        ob_error_set(error, "a grid cannot hold a long-crested sea, so none is for probe alone; "
                            "the narrowest here is cos2s with spread 200");
        return blame(scenario, "spreading", index, error);
    }
    const char *reason = system->waves.hs > 0 ? why_flat(&system->waves) : NULL;
    if (!reason)
        return OB_OK;
    ob_error_set(error, "a flat sea cannot be scaled to %g m: %s", system->waves.hs, reason);
    return blame(scenario, "hs", index, error);
}

/* An entry that several systems share is idle only if all of them ignore it. */
static const char *why_idle(const ob_scenario *scenario, const ob_entry *entry)
{
    const char *reason = NULL;
    for (int i = 0; i < scenario->sea.system_count; i++) {
        const ob_scenario_system *system = &scenario->systems[i];
        if (ob_entries_find(scenario->entries, entry->key, i) != entry ||
            !ob_option_is_set(entry->key, system))
            continue;
        reason = ob_key_why_idle(entry->key, system);
        if (!reason)
            break;
    }
    return reason;
}

static bool has_only(const ob_int_list *list, int value)
{
    for (int i = 0; i < list->count; i++)
        if (list->values[i] != value)
            return false;
    return list->count > 0;
}

/* Only options are suspect: a file may hold these keys for when --waves or --bands asks. */
static const char *why_idle_in_cases(const ob_scenario *scenario, const ob_entry *entry)
{
    if (entry->layer != OB_LAYER_OPTIONS)
        return NULL;
    const ob_option *key = entry->key;
    if (key == ob_key_find("wave-count") && !ob_scenario_has_direct_sum(scenario))
        return "unless waves is gerstner or sines";
    if (key == ob_key_find("steepness") && !ob_scenario_has_waves(scenario, OB_WAVES_GERSTNER))
        return "unless waves is gerstner";
    if (ob_key_is_wave(key) && key != ob_key_find("from") &&
        has_only(&scenario->waves, OB_WAVES_GERSTNER))
        return "on gerstner waves, which have no spectrum; set --steepness, or use --waves sines";
    if (key == ob_key_find("amplitudes") && !ob_scenario_has_waves(scenario, OB_WAVES_FFT))
        return "unless waves is fft";
    if (key == ob_key_find("band-edge") && has_only(&scenario->bands, OB_BANDS_OVERLAP) &&
        !ob_scenario_has_direct_sum(scenario))
        return "unless bands is split";
    return NULL;
}

static void warn_of_idle_keys(const ob_scenario *scenario, const ob_warnings *warnings)
{
    for (int i = 0; i < scenario->entries->count; i++) {
        const ob_entry *entry = &scenario->entries->items[i];
        const char *reason = why_idle_in_cases(scenario, entry);
        if (!reason && ob_key_is_wave(entry->key))
            reason = why_idle(scenario, entry);
        if (!reason || entry->layer == OB_LAYER_DEFAULTS)
            continue;
        ob_error warning;
        ob_error_set(&warning, "has no effect %s", reason);
        ob_entry_blame(scenario->entries, entry, &warning);
        ob_warn(warnings, "%s", warning.message);
    }
}

static ob_status add_settings(ob_entries *entries, int layer, const ob_setting *settings,
                              ob_error *error)
{
    for (; settings && settings->name; settings++)
        OB_TRY(ob_entries_add(entries, layer, 0, *settings, error));
    return OB_OK;
}

static ob_status resolve(const ob_scenario_request *request, const ob_warnings *warnings,
                         ob_scenario *scenario, ob_error *error)
{
    *scenario = ob_scenario_default();
    OB_TRY(OB_ALLOCATE(scenario->entries, 1, error));
    ob_entries *entries = scenario->entries;
    OB_TRY(ob_source_read(request, warnings, entries, error));
    OB_TRY(add_settings(entries, OB_LAYER_DEFAULTS, request->defaults, error));
    OB_TRY(add_settings(entries, OB_LAYER_OPTIONS, request->options, error));
    OB_TRY(apply_keys(entries, ob_sea_keys, 0, scenario, error));
    if (!request->allow_lists)
        OB_TRY(refuse_lists(scenario, error));
    OB_TRY(resolve_tiles(scenario, error));

    ob_sea_params *sea = &scenario->sea;
    sea->loop_period = rint(sea->loop_period * OB_TICKS_PER_SECOND) / OB_TICKS_PER_SECOND;
    sea->system_count = entries->section_count ? entries->section_count : 1;
    for (int i = 0; i < sea->system_count; i++)
        OB_TRY(resolve_system(request, scenario, i, warnings, error));
    *sea = ob_scenario_case(scenario, 0);
    if (scenario->wave_counts.count == 0 && scenario->waves.count == 1 &&
        sea->waves != OB_WAVES_FFT)
        scenario->wave_counts = (ob_int_list){1, {ob_wave_count(sea)}};
    warn_of_idle_keys(scenario, warnings);
    return OB_OK;
}

ob_status ob_scenario_load(const ob_scenario_request *request, const ob_warnings *warnings,
                           ob_scenario **scenario, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*scenario, 1, error));
    const ob_status status = resolve(request, warnings, *scenario, error);
    if (status != OB_OK)
        ob_scenario_destroy(scenario);
    return status;
}

void ob_scenario_destroy(ob_scenario **scenario)
{
    if (!*scenario)
        return;
    for (int i = 0; i < OB_MAX_SYSTEMS; i++)
        ob_spectrum_record_destroy(&(*scenario)->systems[i].measured);
    ob_entries_destroy(&(*scenario)->entries);
    free(*scenario);
    *scenario = NULL;
}

bool ob_scenario_has_waves(const ob_scenario *scenario, ob_waves waves)
{
    bool has = false;
    for (int i = 0; i < scenario->waves.count; i++)
        has |= scenario->waves.values[i] == (int)waves;
    return has;
}

bool ob_scenario_has_direct_sum(const ob_scenario *scenario)
{
    return scenario->waves.count > ob_scenario_has_waves(scenario, OB_WAVES_FFT);
}

static int cases_of_kind(const ob_scenario *scenario, int kind)
{
    const int counts = scenario->wave_counts.count;
    return scenario->waves.values[kind] == OB_WAVES_FFT || counts == 0 ? 1 : counts;
}

static int cases_of_grid(const ob_scenario *scenario)
{
    int count = cases_of_kind(scenario, 0);
    for (int kind = 1; kind < scenario->waves.count; kind++)
        count += cases_of_kind(scenario, kind);
    return count;
}

int ob_scenario_case_count(const ob_scenario *scenario)
{
    return scenario->n.count * scenario->cascades.count * scenario->bands.count *
           cases_of_grid(scenario);
}

ob_sea_params ob_scenario_case(const ob_scenario *scenario, int index)
{
    ob_sea_params sea = scenario->sea;
    int kind = 0, within = index % cases_of_grid(scenario);
    while (within >= cases_of_kind(scenario, kind))
        within -= cases_of_kind(scenario, kind++);
    sea.waves = (ob_waves)scenario->waves.values[kind];
    sea.wave_count = scenario->wave_counts.count ? scenario->wave_counts.values[within] : 0;
    index /= cases_of_grid(scenario);
    sea.bands = (ob_bands)scenario->bands.values[index % scenario->bands.count];
    index /= scenario->bands.count;
    sea.cascades = scenario->cascades.values[index % scenario->cascades.count];
    sea.n = scenario->n.values[index / scenario->cascades.count];
    return sea;
}
