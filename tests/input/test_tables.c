/* Points, series and single numbers, as people paste and save them. */
#include "core/memory.h"
#include "core/number.h"
#include "io/points_file.h"
#include "io/series_file.h"
#include "spectra/fixture.h"

#include <stdlib.h>

TEST(a_name_may_hold_a_line_break)
{
    fixture_write("in.csv", "name,x,y\n\"north leg\nsecond line\",10.5,\u221220\nmast,3,4\n");
    ob_point_list list = {0};
    ob_error error;
    ASSERT_OK(ob_points_file_read("in.csv", &list, &error));
    ck_assert(list.count == 2 && list.xyz[0][0] == 10.5 && list.xyz[0][1] == -20);
    free(list.xyz);
}

static const char *const series[] = {
    "0 \u22120.5\n86460 1\n",
    "time,level\n2024/02/29 00:00,\u20130.5\n2024/03/01 00:01,1\n",
    "level,time,date\n-0.5,00:00,2024-02-29\n1,00:01,2024-03-01\n",
    "date,station,time,\"water\nlevel\"\n2024/02/29,A,00:00,-0.5\n2024/03/01,A,00:01,1\n",
};

TEST_LOOP(a_series_keeps_its_signs_and_dates, 0, OB_COUNT(series))
{
    fixture_write("in.csv", series[_i]);
    ob_level_series read;
    ob_error error;
    ASSERT_OK(ob_series_file_read("in.csv", &read, &error));
    ck_assert(read.count == 2 && read.times[1] == 86460 && read.levels[0] == -0.5);
    free(read.times);
    free(read.levels);
}

TEST(an_option_takes_one_typeset_minus)
{
    double value = 0;
    ob_error error;
    ASSERT_OK(ob_number_parse("\u221230.5", &value, &error));
    ASSERT_NEAR(value, -30.5, 0);
    ck_assert_int_eq(ob_number_parse("\u2212-30", &value, &error), OB_BAD_INPUT);
    ck_assert_int_eq(ob_number_parse("30\u00B0", &value, &error), OB_BAD_INPUT);
    ASSERT_HAS(error.message, "character 3 is not ASCII");
}

void test_register(TCase *tests)
{
    fixture_register(tests);
}
