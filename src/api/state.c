/* From a caller's params to a scenario, for both libraries. */
#include "api/boundary.h"
#include "core/memory.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Names the text of the present state in messages. */
#define KEPT "the present state"

/* `*options` is for free(). */
static ob_status copy_settings(const oceanbench_setting *settings, ob_setting **options,
                               ob_error *error)
{
    size_t count = 0;
    for (; settings && (settings[count].key || settings[count].value); count++) {
        if (!settings[count].key || !settings[count].value)
            return OB_FAIL(error, OB_BAD_INPUT, "settings[%zu] has a NULL %s; give both", count,
                           settings[count].key ? "value" : "key");
        if (strcmp(settings[count].key, "time") == 0)
            return OB_FAIL(error, OB_BAD_INPUT, "time is no setting; give it with each frame");
    }
    OB_TRY(OB_ALLOCATE(*options, count + 1, error));
    for (size_t i = 0; i < count; i++)
        (*options)[i] = (ob_setting){settings[i].key, settings[i].value};
    return OB_OK;
}

/* The caller's program may have a locale with a decimal comma. */
ob_status ob_api_in_c_locale(ob_status (*work)(void *context, ob_error *error), void *context,
                             ob_error *error)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    const locale_t callers = uselocale(plain);
    const ob_status status = work(context, error);
    uselocale(callers);
    freelocale(plain);
    return status;
}

typedef struct {
    const oceanbench_params *params;
    ob_scenario_request request;
    ob_scenario **scenario;
    char **text; /* or NULL */
} loading;

/* The kept text spells out defaults, which the caller never gave. */
static void warn_unless_kept(void *context, const char *message)
{
    const loading *job = context;
    if (job->params->warn && strncmp(message, KEPT, strlen(KEPT)) != 0)
        job->params->warn(job->params->warn_context, message);
}

/* Spelled out, a long-crested file's direction would count as the caller's, and widen the file. The
 * sea keeps its own copy of these keys. */
static void unset_keys_of_files(ob_scenario *scenario)
{
    for (int i = 0; i < scenario->sea.system_count; i++) {
        ob_scenario_system *system = &scenario->systems[i];
        if (system->measured && system->measured->is_long_crested) {
            system->waves.from = NAN;
            system->waves.spreading = -1;
        }
    }
}

static ob_status load_and_spell_out(void *context, ob_error *error)
{
    const loading *job = context;
    const ob_warnings warnings = {warn_unless_kept, context};
    OB_TRY(ob_scenario_load(&job->request, &warnings, job->scenario, error));
    unset_keys_of_files(*job->scenario);
    const ob_status status =
        job->text ? ob_scenario_to_ini(*job->scenario, job->text, error) : OB_OK;
    if (status != OB_OK)
        ob_scenario_destroy(job->scenario);
    return status;
}

static ob_status load(loading job, ob_error *error)
{
    ob_setting *options = NULL;
    OB_TRY(copy_settings(job.params->settings, &options, error));
    job.request.options = options;
    const ob_status status = ob_api_in_c_locale(load_and_spell_out, &job, error);
    free(options);
    return status;
}

ob_status ob_api_load_scenario(const oceanbench_params *params, ob_scenario **scenario,
                               ob_error *error)
{
    return load((loading){params, {.source = params->scenario}, scenario, NULL}, error);
}

ob_status ob_api_load_state(const oceanbench_params *params, ob_api_state *state, ob_error *error)
{
    return load((loading){params, {.source = params->scenario}, &state->scenario, &state->text},
                error);
}

ob_status ob_api_load_any_state(const oceanbench_params *params, ob_api_state *state,
                                ob_error *error)
{
    const ob_scenario_request request = {.source = params->scenario, .allow_long_crested = true};
    return load((loading){params, request, &state->scenario, &state->text}, error);
}

static ob_status copy_values(const double *values, int count, double **copy, ob_error *error)
{
    if (count == 0)
        return OB_OK;
    OB_TRY(OB_ALLOCATE(*copy, count, error));
    memcpy(*copy, values, count * sizeof *values);
    return OB_OK;
}

static ob_status copy_record(const void *scenario, int system, ob_spectrum_record **record,
                             ob_error *error)
{
    const ob_spectrum_record *kept = ((const ob_scenario *)scenario)->systems[system].measured;
    OB_TRY(OB_ALLOCATE(*record, 1, error));
    **record = *kept;
    ob_spectrum_table *table = &(*record)->table;
    table->frequency = table->direction = table->density = NULL;
    const int rows = table->frequency_count, columns = table->direction_count;
    OB_TRY(copy_values(kept->table.frequency, rows, &table->frequency, error));
    OB_TRY(copy_values(kept->table.direction, columns, &table->direction, error));
    return copy_values(kept->table.density, rows * (columns ? columns : 1), &table->density, error);
}

static ob_status check_keys_keep_h0(const oceanbench_setting *settings, ob_error *error)
{
    static const char *const water[] = {"choppiness", "depth", "gravity", "surface-tension",
                                        "loop-period"};
    for (; settings && settings->key; settings++) {
        bool is_water = false;
        for (int i = 0; i < OB_COUNT(water); i++)
            is_water |= strcmp(settings->key, water[i]) == 0;
        if (!is_water)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--%.80s: the sea has your own h0, so only choppiness, depth, gravity, "
                           "surface-tension and loop-period can change; write another h0, or set a "
                           "whole new state",
                           settings->key);
    }
    return OB_OK;
}

/* The kept number of cascades would cut a longer list short. */
static ob_status check_tiles_fit(const oceanbench_setting *settings, int cascades, ob_error *error)
{
    int tiles = 0;
    for (; settings && settings->key && settings->value; settings++) {
        if (strcmp(settings->key, "cascades") == 0)
            return OB_OK;
        if (strcmp(settings->key, "tiles") != 0)
            continue;
        tiles = 1;
        for (const char *c = settings->value; *c; c++)
            tiles += *c == ',';
    }
    if (tiles <= cascades)
        return OB_OK;
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "--tiles: there are %d, and the sea has %d cascades; give fewer, or create a new sea",
        tiles, cascades);
}

ob_status ob_api_update_state(const oceanbench_params *params, const ob_api_state *present,
                              bool has_given_h0, ob_api_state *next, ob_error *error)
{
    if (params->scenario)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "an update keeps the present scenario; leave scenario NULL");
    if (has_given_h0)
        OB_TRY(check_keys_keep_h0(params->settings, error));
    OB_TRY(check_tiles_fit(params->settings, present->scenario->sea.cascades, error));
    const ob_scenario_request request = {.source = KEPT,
                                         .text = present->text,
                                         .recall = copy_record,
                                         .recall_context = present->scenario};
    return load((loading){params, request, &next->scenario, &next->text}, error);
}

ob_status ob_api_check_same_grid(const oceanbench_info *info, const ob_sea_params *state,
                                 ob_error *error)
{
    if (state->n == info->n && state->cascades == info->cascades)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the state has n = %d and cascades = %d, and the sea %d and %d; set both as "
                   "before, or create a new sea",
                   state->n, state->cascades, info->n, info->cascades);
}

void ob_api_state_clear(ob_api_state *state)
{
    ob_scenario_destroy(&state->scenario);
    free(state->text);
    state->text = NULL;
}
