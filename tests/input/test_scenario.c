#include "core/memory.h"
#include "scenario/keys.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define OPTIONS(...) ((const ob_setting[]){__VA_ARGS__, {0}})

/* The warnings of the last load, a line each. */
static char warned[4096];

static void note_warning(void *context, const char *message)
{
    (void)context;
    const size_t used = strlen(warned);
    snprintf(warned + used, sizeof warned - used, "%s\n", message);
}

static ob_status try_load(const char *text, const ob_setting *options, ob_scenario **scenario,
                          ob_error *error)
{
    const ob_scenario_request request = {"sea.ini", text, .options = options, .allow_lists = true};
    warned[0] = '\0';
    return ob_scenario_load(&request, &(ob_warnings){.emit = note_warning}, scenario, error);
}

static ob_scenario *load(const char *text, const ob_setting *options)
{
    ob_error error;
    ob_scenario *scenario = NULL;
    ASSERT_OK(try_load(text, options, &scenario, &error));
    return scenario;
}

static ob_sea_params sea_of(const char *text, const ob_setting *options)
{
    ob_scenario *scenario = load(text, options);
    const ob_sea_params sea = scenario->sea;
    ob_scenario_destroy(&scenario);
    return sea;
}

TEST(each_key_reaches_its_parameter)
{
    const ob_sea_params sea = sea_of(
        "n=32\ntiles=40,8\nbands=overlap\nband-edge=3\ndepth=4\nchoppiness=5\ngravity=6\n"
        "surface-tension=0.07\nloop-period=0.1\nseed=8\namplitudes=fixed\nspectrum=tma\nwind=10\n"
        "hs=11\ntp=12\nfetch=13\ngamma=14\nnormalise=none\nfrom=15\nspreading=donelan\nspread=16\n"
        "sides=1\ndamping=17\n[system a]\n[system b]\nalpha=0.5\npeak-wavelength=18",
        NULL);
    const ob_wave_system *a = &sea.systems[0], *b = &sea.systems[1];
    const double pairs[][2] = {
        {sea.n, 32},
        {sea.cascades, 2},
        {sea.tiles[2], 1.5},
        {sea.bands, OB_BANDS_OVERLAP},
        {sea.band_edge, 3},
        {sea.depth, 4},
        {sea.choppiness, 5},
        {sea.gravity, 6},
        {sea.surface_tension, 0.07},
        {sea.loop_period * OB_TICKS_PER_SECOND, 104858},
        {(double)sea.seed, 8},
        {sea.amplitudes, OB_AMPLITUDES_FIXED},
        {sea.system_count, 2},
        {a->spectrum, OB_TMA},
        {a->wind, 10},
        {a->hs, 11},
        {a->tp, 12},
        {a->fetch, 13},
        {a->gamma, 14},
        {a->normalise, OB_NORMALISE_NONE},
        {a->from, 15},
        {a->spreading, OB_DONELAN},
        {a->spread, 16},
        {a->sides, 1},
        {a->damping, 17},
        {b->alpha, 0.5},
        {b->peak_wavelength, 18},
    };
    for (int i = 0; i < OB_COUNT(pairs); i++)
        ck_assert_msg(pairs[i][0] == pairs[i][1], "pair %d is %g", i, pairs[i][0]);
}

TEST(options_override_sections_which_override_the_top)
{
    const ob_sea_params sea =
        sea_of("wind=5\nfrom=10\n[system a]\nwind=6\nfrom=20\n[system b]", OPTIONS({"from", "30"}));
    ASSERT_NEAR(sea.systems[0].wind, 6, 0);
    ASSERT_NEAR(sea.systems[1].wind, 5, 0);
    ASSERT_NEAR(sea.systems[0].from, 30, 0);
    ASSERT_NEAR(sea.systems[1].from, 30, 0);
}

TEST(a_key_clears_its_rival)
{
    ob_wave_system waves =
        sea_of("peak-wavelength=90\nhs=2", OPTIONS({"tp", "8"}, {"alpha", "0.01"})).systems[0];
    ck_assert(waves.tp == 8 && isnan(waves.peak_wavelength) && isnan(waves.hs));
    waves = sea_of("tp=8\nhs=2", OPTIONS({"peak-wavelength", "90"}, {"hs", "auto"})).systems[0];
    ck_assert(waves.peak_wavelength == 90 && isnan(waves.tp) && isnan(waves.hs));
}

TEST(cases_cover_the_lists)
{
    ob_scenario *scenario = load("n=16..64\ncascades=1,4\nbands=all", NULL);
    ck_assert_int_eq(ob_scenario_case_count(scenario), 12);
    const ob_sea_params sea = ob_scenario_case(scenario, 6);
    ck_assert(sea.n == 32 && sea.cascades == 4 && sea.bands == OB_BANDS_SPLIT);
    ASSERT_NEAR(sea.tiles[3], 3.375, 0);
    ob_scenario_destroy(&scenario);
}

static const struct {
    const char *text;
    ob_setting option;
    bool is_idle;
} options_of_cases[] = {
    {"waves=gerstner", {"hs", "3"}, true},
    {"waves=gerstner,sines", {"hs", "3"}, false},
    {"waves=gerstner\nhs=3", {"from", "90"}, false},
    {"waves=sines", {"amplitudes", "fixed"}, true},
    {"waves=sines,fft", {"amplitudes", "fixed"}, false},
    {"bands=overlap", {"band-edge", "3"}, true},
    {"bands=all", {"band-edge", "3"}, false},
    {"bands=overlap\nwaves=sines", {"band-edge", "3"}, false},
};

TEST_LOOP(an_option_that_no_case_uses_draws_a_warning, 0, OB_COUNT(options_of_cases))
{
    sea_of(options_of_cases[_i].text, OPTIONS(options_of_cases[_i].option));
    ck_assert_int_eq(strstr(warned, "has no effect") != NULL, options_of_cases[_i].is_idle);
}

static const struct {
    const char *text, *message;
    ob_status status;
} verdicts[] = {
    {"tiles=0.01\ncascades=2", "", OB_OK},
    {"tiles=0.01\ncascades=1..3", "sea.ini:2: cascades: tile 3", OB_BAD_INPUT},
    {"tiles=9,8,7,6,5,4,3,2,1", "sea.ini:1: tiles: too many", OB_BAD_INPUT},
    {"loop-period=0", "", OB_OK},
    {"loop-period=0.001", "out of range", OB_BAD_INPUT},
    {"wind=0\nhs=0", "", OB_OK},
    {"wind=0\nhs=2\ntp=10", "", OB_OK},
    {"wind=0\nhs=2", "sea.ini:2: hs: a flat sea", OB_BAD_INPUT},
    {"wind=0\nhs=2\ntp=10\nspectrum=phillips", "sea.ini:2: hs: a flat sea", OB_BAD_INPUT},
    {"hs=2\nalpha=0.01", "sea.ini:2: alpha: hs is given too", OB_BAD_INPUT},
    {"spectrum=pm\ngamma=2", "sea.ini:2: gamma: has no effect", OB_OK},
    {"spectrum=phillips\ntp=8", "sea.ini:2: tp: has no effect", OB_OK},
    {"damping=1", "damping: has no effect", OB_OK},
    {"damping=1\n[system a]\n[system b]\nspectrum=phillips", "", OB_OK},
    {"spread=4", "spread: has no effect", OB_OK},
    {"record=3", "record: has no effect", OB_OK},
    {"hs=2\nnormalise=none", "normalise: has no effect", OB_OK},
    {"hs=2\ntp=8\nwind=12", "wind: has no effect", OB_OK},
    {"hs=2\ntp=8\nwind=12\nspreading=hasselmann", "", OB_OK},
};

TEST_LOOP(combinations_are_judged, 0, OB_COUNT(verdicts))
{
    ob_error error;
    ob_scenario *scenario = NULL;
    const ob_status status = try_load(verdicts[_i].text, NULL, &scenario, &error);
    const char *said = status == OB_OK ? warned : error.message, *wanted = verdicts[_i].message;
    ck_assert_int_eq(status, verdicts[_i].status);
    ck_assert_msg(*wanted ? strstr(said, wanted) != NULL : !*said, "it said '%s'", said);
    ob_scenario_destroy(&scenario);
}

static void assert_round_trip(ob_scenario *scenario)
{
    ob_error error;
    char *text = NULL;
    ASSERT_OK(ob_scenario_to_ini(scenario, &text, &error));
    ob_scenario *again = load(text, NULL);
    json_t *before = ob_scenario_to_json(scenario), *after = ob_scenario_to_json(again);
    ck_assert_msg(json_equal(before, after), "this reads back changed:\n%s", text);
    for (int i = 0; i < OB_MAX_CASCADES; i++)
        ASSERT_NEAR(again->sea.tiles[i], scenario->sea.tiles[i], 0);
    json_decref(before);
    json_decref(after);
    ob_scenario_destroy(&again);
    ob_scenario_destroy(&scenario);
    free(text);
}

TEST(presets_load_and_read_back_without_warnings)
{
    static const char *const names[] = {"two-tiles", "three-tiles", "calm", "storm", "shallow"};
    for (int i = 0; i < OB_COUNT(names); i++) {
        ob_error error;
        ob_scenario *scenario = NULL;
        ASSERT_OK(ob_scenario_load(&(ob_scenario_request){.source = names[i]},
                                   &(ob_warnings){.emit = note_warning}, &scenario, &error));
        ck_assert_str_eq(warned, "");
        assert_round_trip(scenario);
        ck_assert_str_eq(warned, "");
    }
}

static void write_random_keys(const ob_option *key, const char *left_out, uint64_t *state,
                              FILE *stream)
{
    for (; key->name; key++) {
        const double draw = test_uniform(state);
        if (strstr(left_out, key->name) || test_uniform(state) < 0.5)
            continue;
        if (key->kind == OB_OPTION_REAL)
            fprintf(stream, "%s = %.17g\n", key->name, key->min + draw * (key->max - key->min));
        else if (key->choices)
            fprintf(stream, "%s = %s\n", key->name, key->choices[draw < 0.5]);
    }
}

TEST_LOOP(random_scenarios_read_back, 0, 36)
{
    uint64_t state = (uint64_t)_i;
    char text[8192] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    ck_assert_ptr_nonnull(stream);
    fprintf(stream, "n = 16..64\ntiles = 700.1,99,7\ncascades = %d\nseed = %ju\ntime = %s\n",
            1 + _i % 8, (uintmax_t)UINT64_MAX - state, _i % 2 ? "0.1:7:0.3" : "0.1,-3e7");
    write_random_keys(ob_sea_keys, "", &state, stream);
    write_random_keys(ob_wave_keys, "tp alpha", &state, stream);
    for (int i = 0; i < _i % 9; i++) {
        fprintf(stream, "[system swell %d]\n", i);
        write_random_keys(ob_wave_keys, "peak-wavelength hs", &state, stream);
    }
    fclose(stream);
    assert_round_trip(load(text, NULL));
}
