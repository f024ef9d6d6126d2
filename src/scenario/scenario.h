/* A sea and its times, resolved from defaults, a file or preset, and options.
 * docs/reference/scenarios.md gives the rules. */
#pragma once

#include "core/option.h"
#include "io/spectrum_file.h"
#include "params/params.h"

#include <jansson.h>

enum { OB_SYSTEM_NAME_SIZE = 32 };

typedef enum { OB_TAIL_NONE, OB_TAIL_F5 } ob_tail;

typedef struct {
    char name[OB_SYSTEM_NAME_SIZE]; /* empty in a scenario without sections */
    ob_wave_system waves;
    const char *spectrum_file, *record; /* or NULL */
    int location;
    ob_tail tail;
    ob_spectrum_record *measured; /* what was read from spectrum_file, or NULL */
} ob_scenario_system;

typedef struct {
    ob_sea_params sea;              /* with the first value of each list */
    ob_int_list n, cascades, bands; /* one value each, unless lists were allowed */
    ob_int_list waves, wave_counts; /* likewise; no counts stands for each kind's own */
    ob_real_list tiles;             /* those that some case uses */
    ob_times time;
    ob_scenario_system systems[OB_MAX_SYSTEMS]; /* sea.system_count of them */
    struct ob_entries *entries;                 /* owns the texts */
} ob_scenario;

/* Lists of settings end in a NULL name, and may be NULL. Nothing here is kept. */
typedef struct {
    const char *source;         /* an INI file, a preset's name, or NULL */
    const char *text;           /* INI text to use instead; `source` then names it in messages */
    const ob_setting *defaults; /* a command's own, which the file overrides */
    const ob_setting *options;  /* these override the file */
    bool allow_lists;           /* of n, cascades, bands, waves and wave-count */
    bool allow_long_crested;    /* spreading = none */

    /* Gives a system's spectrum in place of the file that `text` names, unless an option chooses
     * another file or record; or NULL. The scenario takes the record over, also after a failure. */
    ob_status (*recall)(const void *context, int system, ob_spectrum_record **record,
                        ob_error *error);
    const void *recall_context;
} ob_scenario_request;

ob_status ob_scenario_load(const ob_scenario_request *request, const ob_warnings *warnings,
                           ob_scenario **scenario, ob_error *error);
void ob_scenario_destroy(ob_scenario **scenario);

/* Every combination of the lists; n varies slowest and waves fastest. The FFT has no wave counts. A
 * case borrows the scenario's spectrum tables. */
int ob_scenario_case_count(const ob_scenario *scenario);
ob_sea_params ob_scenario_case(const ob_scenario *scenario, int index);

/* Whether any case has these waves. */
bool ob_scenario_has_waves(const ob_scenario *scenario, ob_waves waves);
bool ob_scenario_has_direct_sum(const ob_scenario *scenario);

/* A new object keyed by option names. It lacks what Jansson could not allocate. */
json_t *ob_scenario_to_json(const ob_scenario *scenario);

/* INI text, for free(), that loads as the same scenario from any folder. */
ob_status ob_scenario_to_ini(const ob_scenario *scenario, char **text, ob_error *error);
