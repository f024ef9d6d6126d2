/* Whether two dumps are of one sea. */
#include "commands/compare/pair.h"
#include "core/memory.h"
#include "core/number.h"
#include "scenario/keys.h"

#include <math.h>
#include <string.h>

/* A buoy's directions go through libm, whose last bits differ between machines. */
#define TABLE_ROUNDING 1e-12

enum { SHOWN_SIZE = 60 };

static bool same_values(const double *old, const double *new, size_t count)
{
    double largest = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, old[i]);
        worst = fmax(worst, fabs(new[i] - old[i]));
    }
    return worst <= TABLE_ROUNDING * largest;
}

static bool same_table(const ob_spectrum_table *old, const ob_spectrum_table *new)
{
    if (!old || !new)
        return old == new;
    const size_t rows = old->frequency_count, columns = old->direction_count;
    return old->frequency_count == new->frequency_count &&
           old->direction_count == new->direction_count &&
           old->tail == new->tail &&same_values(old->frequency, new->frequency, rows) &&
           same_values(old->direction, new->direction, columns) &&
           same_values(old->density, new->density, rows * (columns ? columns : 1));
}

static bool same_instants(const ob_times *old, const ob_times *new)
{
    bool same = old->count == new->count;
    for (int i = 0; same && i < old->count; i++)
        same = ob_times_tick(old, i) == ob_times_tick(new, i);
    return same;
}

/* Appends to a list that is cut short when it is full. */
static void note(ob_error *list, const char *system, const char *key, const char *old,
                 const char *new)
{
    const size_t used = strlen(list->message);
    snprintf(list->message + used, sizeof list->message - used, "%s%s%s%s (%.*s against %.*s)",
             used ? ", " : "", key, *system ? " of system " : "", system, SHOWN_SIZE, old,
             SHOWN_SIZE, new);
}

static bool only_locates_spectrum(const ob_option *key)
{
    static const char *const names[] = {"spectrum-file", "record", "location"};
    for (int i = 0; i < OB_COUNT(names); i++)
        if (strcmp(key->name, names[i]) == 0)
            return true;
    return false;
}

static void note_keys(ob_error *list, const char *system, const ob_option *keys, const void *old,
                      const void *new)
{
    for (const ob_option *key = keys; key->name; key++) {
        const ob_option_text before = ob_option_format(key, old),
                             after = ob_option_format(key, new);
        const bool same = key->kind == OB_OPTION_TIMES
                              ? same_instants(ob_option_value(key, old), ob_option_value(key, new))
                              : *before.text && strcmp(before.text, after.text) == 0;
        if (!same && !only_locates_spectrum(key))
            note(list, system, key->name, before.text, after.text);
    }
}

static void note_system(ob_error *list, const ob_scenario_system *old,
                        const ob_scenario_system *new)
{
    note_keys(list, old->name, ob_wave_keys, old, new);
    if (!same_table(old->waves.table, new->waves.table))
        note(list, old->name, "spectrum-file", old->measured ? "one spectrum" : "none",
             !new->measured  ? "none"
             : old->measured ? "another"
                             : "a spectrum");
}

ob_status compare_scenarios(const ob_scenario *old, const ob_scenario *new, ob_error *error)
{
    ob_error list = {""};
    note_keys(&list, "", ob_sea_keys, old, new);
    const int systems = old->sea.system_count;
    if (systems != new->sea.system_count)
        note(&list, "", "wave systems", ob_number_format(systems).text,
             ob_number_format(new->sea.system_count).text);
    for (int i = 0; i < systems && i < new->sea.system_count; i++)
        note_system(&list, &old->systems[i], &new->systems[i]);
    if (!*list.message)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "the scenarios differ in %s", list.message);
}
