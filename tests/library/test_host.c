/* What the libraries do without a device: refusals, the reference and the comparison. */
#include "library/calls.h"

static oceanbench_error error;
static double expected[SAMPLES];
static float actual[SAMPLES];

static void assert_both_refuse(const oceanbench_params *params, const char *fragment)
{
    oceanbench_sea *sea = (oceanbench_sea *)&error;
    oceanbench_reference *reference = (oceanbench_reference *)&error;
    ASSERT_REFUSED(oceanbench_sea_create(params, &sea, &error), fragment);
    ASSERT_REFUSED(oceanbench_reference_create(params, &reference, &error), fragment);
    ck_assert(!sea && !reference);
    ck_assert_int_eq(oceanbench_sea_create(params, &sea, NULL), OCEANBENCH_BAD_INPUT);
}

TEST(settings_are_checked_as_options_are)
{
    static const struct {
        oceanbench_setting setting;
        const char *fragment;
    } cases[] = {
        {{"n", "100"}, "power of two from 16 to 8192"},
        {{"n", "32,64"}, "one value"},
        {{"wind", "-1"}, "use 0 to 150 m/s"},
        {{"wind", "nan"}, "not a number"},
        {{"tiles", "10,20"}, "longest tile first"},
        {{"wnid", "5"}, "unknown key 'wnid'"},
        {{"time", "5"}, "with each frame"},
        {{"wind", NULL}, "settings[1] has a NULL value"},
        {{NULL, "5"}, "settings[1] has a NULL key"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_both_refuse(OCEANBENCH_PARAMS(.settings = SETTINGS(cases[i].setting)),
                           cases[i].fragment);
    assert_both_refuse(OCEANBENCH_PARAMS(.scenario = "no-such-sea"), "the presets are");
    oceanbench_sea *sea = NULL;
    ASSERT_REFUSED(oceanbench_sea_create(OCEANBENCH_PARAMS(.precision = 7), &sea, &error),
                   "no precision 7");
}

TEST(a_later_header_works_until_it_uses_a_new_member)
{
    struct {
        oceanbench_params known;
        long added;
    } later = {.known = {.size = sizeof later, .settings = SETTINGS({"seed", "2"})}};
    oceanbench_reference *reference = NULL;
    ASSERT_DONE(oceanbench_reference_create(&later.known, &reference, &error));
    oceanbench_reference_destroy(&reference);
    ck_assert_ptr_null(reference);
    later.added = 1;
    assert_both_refuse(&later.known, "update the library");
    assert_both_refuse(OCEANBENCH_PARAMS(.reserved = 1), "update the library");
    assert_both_refuse(&(oceanbench_params){0}, "size is 0");
}

TEST(null_handles_are_refused_or_ignored)
{
    oceanbench_verdict verdict = {.pass = 1};
    ASSERT_REFUSED(oceanbench_sea_create(NULL, NULL, &error), "sea must not be NULL");
    ASSERT_REFUSED(oceanbench_sea_set_state(NULL, NULL, &error), "sea must not");
    ASSERT_REFUSED(oceanbench_sea_evaluate(NULL, 0, &error), "sea must not");
    ASSERT_REFUSED(oceanbench_sea_buffer(NULL, 0, 0, NULL, NULL, &error), "sea must not");
    ASSERT_REFUSED(oceanbench_sea_read(NULL, 0, NULL, 0, &error), "sea must not");
    ASSERT_REFUSED(oceanbench_sea_query(NULL, 1, NULL, NULL, &error), "sea must not");
    ASSERT_REFUSED(oceanbench_reference_create(NULL, NULL, &error), "reference must not");
    ASSERT_REFUSED(oceanbench_reference_read(NULL, 0, 0, NULL, 0, &error), "reference must not");
    ASSERT_REFUSED(oceanbench_compare(NULL, NULL, &error), "verdict must not");
    ASSERT_REFUSED(oceanbench_compare(NULL, &verdict, &error), "comparison must not");
    ck_assert(!verdict.pass && !oceanbench_sea_info(NULL) && !oceanbench_reference_info(NULL));
    oceanbench_sea_destroy(NULL);
    oceanbench_reference_destroy(NULL);
}

static void keep_warning(void *context, const char *message)
{
    strncpy(context, message, 99);
}

TEST(the_reference_warns_and_checks_its_reads)
{
    char warning[100] = "";
    oceanbench_reference *reference = NULL;
    ASSERT_DONE(oceanbench_reference_create(
        OCEANBENCH_PARAMS(.settings = SETTINGS({"spectrum", "pm"}, {"gamma", "2"}),
                          .warn = keep_warning, .warn_context = warning),
        &reference, &error));
    ck_assert_ptr_nonnull(strstr(warning, "gamma: has no effect"));
    const oceanbench_info *info = oceanbench_reference_info(reference);
    ck_assert(info->n == N && info->samples == SAMPLES && info->tile_sizes[2] == 18);
    ASSERT_NEAR(info->omega_max[2], sqrt(9.81 * M_SQRT2 * M_PI * N / 18), 1e-12);
    const size_t bytes = sizeof expected;
    ASSERT_REFUSED(oceanbench_reference_read(reference, NAN, 0, expected, bytes, &error), "time");
    ASSERT_REFUSED(oceanbench_reference_read(reference, 0, 9, expected, bytes, &error), "field 9");
    ASSERT_REFUSED(oceanbench_reference_read(reference, 0, 0, expected, 8, &error), "3 x 32 x 32");
    ASSERT_REFUSED(oceanbench_reference_read(reference, 0, 0, NULL, bytes, &error), "samples");
    oceanbench_reference_destroy(&reference);
}

TEST(the_reference_sums_the_waves_that_were_asked_for)
{
    oceanbench_reference *reference = NULL;
    ASSERT_DONE(oceanbench_reference_create(
        OCEANBENCH_PARAMS(.settings = SETTINGS({"waves", "gerstner"}, {"wave-count", "1"},
                                               {"steepness", "0.2"})),
        &reference, &error));
    double squares = 0;
    for (oceanbench_field slope = OCEANBENCH_SLOPE_X; slope <= OCEANBENCH_SLOPE_Y; slope++) {
        ASSERT_DONE(
            oceanbench_reference_read(reference, 1, slope, expected, sizeof expected, &error));
        for (int i = 0; i < SAMPLES; i++)
            squares += expected[i] * expected[i];
    }
    ASSERT_NEAR(squares / (N * N), 0.2 * 0.2 / 2, 1e-12);
    oceanbench_reference_destroy(&reference);
}

#define ARRAYS .actual = actual, .expected = expected

static oceanbench_verdict judge(oceanbench_field field)
{
    oceanbench_verdict verdict;
    ASSERT_DONE(oceanbench_compare(
        OCEANBENCH_COMPARISON(ARRAYS, .samples = SAMPLES, .cascades = CASCADES, .field = field),
        &verdict, &error));
    return verdict;
}

TEST(each_cascade_is_judged_on_its_own_scale)
{
    for (int i = 0; i < SAMPLES; i++)
        expected[i] = actual[i] = i < 2 * N * N ? 64.0F : 1.0F;
    ck_assert(judge(OCEANBENCH_HEIGHT).pass);
    actual[SAMPLES - 5] += 0x1p-15F;
    oceanbench_verdict verdict = judge(OCEANBENCH_HEIGHT);
    ck_assert(!verdict.pass && verdict.cascade == 2 && verdict.worst == SAMPLES - 5);
    ck_assert(verdict.max_over_rms == 0x1p-15 && verdict.rel_l2 == 0x1p-20);
    ck_assert(verdict.rel_l2_limit == 2e-6 && verdict.max_over_rms_limit == 2e-5);
    actual[7] = NAN;
    verdict = judge(OCEANBENCH_HEIGHT);
    ck_assert(!verdict.pass && verdict.worst == 7 && isnan(verdict.rel_l2));
}

TEST(the_jacobian_is_judged_by_its_departure_from_one)
{
    for (int i = 0; i < SAMPLES; i++) {
        expected[i] = 1.001;
        actual[i] = 1.001001F;
    }
    ck_assert(judge(OCEANBENCH_HEIGHT).pass && !judge(OCEANBENCH_JACOBIAN).pass);
}

TEST(a_bad_comparison_is_no_pass)
{
    const struct {
        const oceanbench_comparison *comparison;
        const char *fragment;
    } cases[] = {
        {OCEANBENCH_COMPARISON(ARRAYS), "samples is 0"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 10, .cascades = 3), "samples is 10"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 9, .cascades = 9), "cascades is 9"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 1, .field = -1), "no field -1"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 1, .precision = 2), "no precision 2"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 1, .seconds = INFINITY), "10 years"},
        {OCEANBENCH_COMPARISON(ARRAYS, .samples = 1, .omega_max = &(double){1e30}), "omega_max"},
        {OCEANBENCH_COMPARISON(.actual = actual, .samples = 1), "expected must not"},
        {OCEANBENCH_COMPARISON(.expected = expected, .samples = 1), "actual must not"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        oceanbench_verdict verdict = {.pass = 1};
        ASSERT_REFUSED(oceanbench_compare(cases[i].comparison, &verdict, &error),
                       cases[i].fragment);
        ck_assert(!verdict.pass);
    }
}
