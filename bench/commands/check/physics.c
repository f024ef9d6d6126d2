/* From the scenario's keys to the claim that a port with its own noise is held to. */
#include "commands/check/job.h"
#include "core/memory.h"
#include "core/number.h"
#include "core/text.h"
#include "params/ranges.h"
#include "scenario/dump/file.h"
#include "scenario/entries.h"
#include "scenario/keys.h"

typedef struct {
    int count;
    double sides[2 * OB_MAX_LAYERS];
} tile_list;

static ob_status take_tile(char *item, void *context, ob_error *error)
{
    tile_list *tiles = context;
    if (tiles->count == OB_MAX_LAYERS)
        return OB_FAIL(error, OB_BAD_INPUT, "--tile-size: give up to %d sizes", OB_MAX_LAYERS);
    return check_parse_sides(&(ob_option){"tile-size", .kind = OB_OPTION_REAL, OB_LENGTH_RANGE},
                             item, tiles->sides + 2 * tiles->count++, error);
}

static const char *text_of(const ob_option *key, const void *settings, ob_number_text *room)
{
    const void *value = ob_option_value(key, settings);
    if (key->kind == OB_OPTION_CHOICE)
        return key->choices[*(const int *)value];
    if (key->kind != OB_OPTION_REAL && key->kind != OB_OPTION_INT)
        return *(const char *const *)value;
    *room = ob_number_format(key->kind == OB_OPTION_REAL ? *(const double *)value
                                                         : *(const int *)value);
    return room->text;
}

static ob_status load_scenario(check_job *job, ob_error *error)
{
    const ob_option *const tables[] = {check_sea_keys, ob_wave_keys};
    const void *const settings[] = {&job->chosen, &job->chosen.wave_keys};
    ob_setting given[OB_MAX_KEYS + 1] = {0};
    ob_number_text numbers[OB_MAX_KEYS];
    int count = 0;
    for (int i = 0; i < OB_COUNT(tables); i++)
        for (const ob_option *key = tables[i]; key->name; key++)
            if (ob_option_is_set(key, settings[i])) {
                given[count] = (ob_setting){key->name, text_of(key, settings[i], &numbers[count])};
                count++;
            }
    return ob_dump_load_scenario(
        &(ob_scenario_request){.source = job->chosen.scenario, .options = given},
        job->call->warnings, &job->scenario, error);
}

static bool is_given(const check_job *job, const char *name)
{
    return ob_entries_find(job->scenario->entries, ob_key_find(name), 0) != NULL;
}

/* A scenario claims all that it has. Keys claim only what they name, and --hs and --from alone say
 * nothing of the spectrum. */
static dg_claim claim_of(const check_job *job)
{
    const ob_sea_params *sea = &job->scenario->sea;
    const ob_wave_system *waves = sea->systems;
    const bool is_whole = job->chosen.scenario,
               has_directions = waves->table && waves->table->direction_count > 0;
    dg_claim claim = {sea,
                      is_whole,
                      is_whole || has_directions || is_given(job, "spreading") ||
                          is_given(job, "sides"),
                      is_whole || has_directions || is_given(job, "from"),
                      NAN,
                      NAN,
                      NAN};
    for (const ob_option *key = ob_wave_keys; key->name; key++)
        claim.has_spectrum |= is_given(job, key->name) && strcmp(key->name, "hs") != 0 &&
                              strcmp(key->name, "from") != 0;
    claim.hs = claim.has_spectrum ? NAN : waves->hs;
    claim.from =
        claim.has_direction && sea->system_count == 1 && !has_directions ? waves->from : NAN;
    claim.choppiness = is_given(job, "choppiness") ? sea->choppiness : NAN;
    return claim;
}

ob_status check_by_physics(check_job *job, dg_file_request request, ob_error *error)
{
    tile_list tiles = {0};
    if (job->chosen.tiles)
        OB_TRY(ob_text_split(job->chosen.tiles, ",", take_tile, &tiles, error));
    OB_TRY(load_scenario(job, error));
    job->claim = claim_of(job);
    const ob_sea_params *sea = &job->scenario->sea;
    const ob_int_list *picked = &job->chosen.files.cascades;
    if (job->claim.hs == 0 || (job->claim.has_spectrum && sea->waves != OB_WAVES_FFT))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the sea that is meant has no spectrum; give an FFT sea with an hs above 0");
    for (; !job->chosen.tiles && tiles.count < (picked->count ? picked->count : sea->cascades);
         tiles.count++) {
        const int index = picked->count ? picked->values[tiles.count] : tiles.count;
        if (index >= OB_MAX_CASCADES)
            return OB_FAIL(
                error, OB_BAD_INPUT,
                "--cascade-index is %d, and a scenario has no such tile; give --tile-size", index);
        tiles.sides[2 * tiles.count] = tiles.sides[2 * tiles.count + 1] = sea->tiles[index];
    }
    request.tile_count = tiles.count;
    request.tiles = tiles.sides;
    request.port = ob_conventions_resolve(&job->chosen.files.port, &ob_our_conventions);
    OB_TRY(check_read_files(job, &request, error));
    return dg_diagnose_physics(&job->cascades, &job->claim, job->results, check_joint(job), error);
}
