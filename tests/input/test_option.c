#include "core/memory.h"
#include "core/number.h"
#include "core/option.h"
#include "core/text.h"
#include "support/test.h"

#include <stdio.h>

typedef struct {
    double real;
    int whole;
    uint64_t seed;
    ob_int_list sizes, counts;
    ob_times time;
} settings;

static const ob_option options[] = {
    {OB_OPTION("real", REAL, settings, real), .min = -10, .max = 10},
    {OB_OPTION("whole", INT, settings, whole), .max = 1000},
    {OB_OPTION("seed", SEED, settings, seed)},
    {OB_OPTION("sizes", SIZES, settings, sizes), .min = 16, .max = 8192},
    {OB_OPTION("counts", INTS, settings, counts), .min = 1, .max = 100},
    {OB_OPTION("time", TIMES, settings, time)},
    {0},
};

static settings parsed(const char *name, const char *text)
{
    ob_error error;
    settings values = {0};
    ASSERT_OK(ob_option_parse(ob_option_find(options, name), text, &values, &error));
    return values;
}

static const ob_setting refused[] = {
    {"real", "2,5"},     {"real", "2 5"},
    {"real", "nan"},     {"real", "inf"},
    {"real", "1e999"},   {"real", "1e-999"},
    {"real", ""},        {"real", " "},
    {"real", "0x2"},     {"real", "2m"},
    {"real", "1e"},      {"real", "10.001"},
    {"whole", "2.5"},    {"whole", "4294967297"},
    {"seed", "-1"},      {"seed", "18446744073709551616"},
    {"seed", "1e3"},     {"sizes", "100"},
    {"sizes", "8"},      {"sizes", "64..16384"},
    {"sizes", "64..32"}, {"sizes", "64,,128"},
    {"sizes", "64.."},   {"counts", "1..65"},
    {"time", "0:1"},     {"time", "0:1:0"},
    {"time", "1:0:1"},   {"time", "0:1:1:1"},
    {"time", "0,"},      {"time", "0:1,5:1"},
    {"time", "-3.2e8"},  {"time", "0:1e8:1"},
};

TEST_LOOP(bad_text_is_refused, 0, OB_COUNT(refused))
{
    ob_error error;
    settings values;
    const ob_option *option = ob_option_find(options, refused[_i].name);
    ck_assert_msg(ob_option_parse(option, refused[_i].value, &values, &error) == OB_BAD_INPUT,
                  "'%s' was accepted", refused[_i].value);
}

TEST(numbers_are_read)
{
    ASSERT_NEAR(parsed("real", " -2.5E-1 ").real, -0.25, 0);
    ASSERT_NEAR(parsed("real", "+.5").real, 0.5, 0);
    ck_assert(!signbit(parsed("real", "-0").real));
    ck_assert_int_eq(parsed("whole", "1e3").whole, 1000);
    ck_assert_uint_eq(parsed("seed", "18446744073709551615").seed, UINT64_MAX);
}

TEST(sizes_double_and_counts_count)
{
    const ob_int_list sizes = {4, {512, 64, 128, 256}}, counts = {4, {2, 3, 4, 8}};
    const settings first = parsed("sizes", "512, 64..512"), second = parsed("counts", "2..4,8");
    ck_assert_mem_eq(&first.sizes, &sizes, sizeof sizes);
    ck_assert_mem_eq(&second.counts, &counts, sizeof counts);
}

TEST(each_time_is_rounded_on_its_own)
{
    const ob_times range = parsed("time", "0:10800:0.1").time;
    ck_assert_int_eq(range.count, 108001);
    ck_assert_int_eq(ob_times_tick(&range, 1), 104858);
    ASSERT_NEAR(ob_times_seconds(&range, 108000), 10800, 0);
    const ob_times list = parsed("time", "1.5,-0.1").time;
    ck_assert_int_eq(list.count, 2);
    ck_assert_int_eq(ob_times_tick(&list, 1), -104858);
    ck_assert_int_eq(parsed("time", "2:0:-1").time.count, 3);
    ck_assert_int_eq(parsed("time", "5:5:1").time.count, 1);
}

TEST(a_range_ends_exactly_at_its_stop)
{
    uint64_t state = 1;
    for (int trial = 0; trial < 2000; trial++) {
        const long long start = (long long)((test_uniform(&state) - 0.5) * pow(10, trial % 12));
        const long long step = 1 + (long long)(test_uniform(&state) * 999);
        const int steps = 1 + (int)(test_uniform(&state) * 10000), short_by = trial / 12 % 2;
        char text[96];
        snprintf(text, sizeof text, "%llde-3:%llde-3:%llde-3", start,
                 start + steps * step - short_by, step);
        ck_assert_msg(parsed("time", text).time.count == steps + 1 - short_by, "%s", text);
    }
}

TEST(formatted_numbers_read_back)
{
    ck_assert_str_eq(ob_number_format(0.1).text, "0.1");
    uint64_t state = 2;
    ob_error error;
    for (int exponent = -300; exponent <= 300; exponent++) {
        const double value = (test_uniform(&state) - 0.5) * pow(10, exponent);
        double again = 0;
        ASSERT_OK(ob_number_parse(ob_number_format(value).text, &again, &error));
        ASSERT_NEAR(again, value, 0);
    }
}

static const char *nearest(const char *word)
{
    ob_suggestion suggestion = {.word = word};
    for (const ob_option *option = options; option->name; option++)
        ob_suggestion_offer(&suggestion, option->name);
    return suggestion.nearest;
}

TEST(only_near_names_are_suggested)
{
    ck_assert_pstr_eq(nearest("tmie"), "time");
    ck_assert_pstr_eq(nearest("SEEDS"), "seed");
    ck_assert_pstr_eq(nearest("cou"), "counts");
    ck_assert_pstr_eq(nearest("viscosity"), NULL);
}
