#include "core/memory.h"
#include "spectra/fixture.h"

#include <stdio.h>

#define START "SWAN   1   standard file\n$ a comment\n"
#define PLACE "LOCATIONS\n 1 number of locations\n 0.0 0.0\n"
#define PLACES "LONLAT\n3\n1.0 2.0\n1.1 2.0\n1.2 2.0\n"
#define FREQUENCIES "AFREQ\n2\n0.2\n0.3\n"
#define VARIANCE_DENSITY "QUANT\n1\nVaDens\nm2/Hz/degr\n-0.99E+02 exception value\n"
#define SECTOR "NDIR\n3\n80\n90\n100\n"
#define HEADER START PLACE FREQUENCIES SECTOR VARIANCE_DENSITY
#define BLOCK "FACTOR\n0.01\n   10   20   10\n    0   10    0\n"
#define VARIANCE (0.5 * 0.1 * 10)
#define ONE_D(direction, spread)                                                                   \
    START PLACE FREQUENCIES "QUANT\n3\nVaDens\nm2/Hz\n-99\n" direction "\ndegr\n-999\n" spread     \
                            "\n-\n-9\nLOCATION 1\n"
#define MOMENTS "QUANT\n3\nVaDens\nm2/Hz\n-99\nCDIR\ndegr\n-999\nDSPRDEGR\ndegr\n-9\n"
#define ROWS "3 180 20\n2 180 20\n"

static const struct {
    const char *text;
    double from;
    int knots;
} tables[] = {
    {HEADER BLOCK, 90, 5},
    {START PLACE FREQUENCIES "CDIR\n3\n10\n0\n-10\n" VARIANCE_DENSITY BLOCK, 270, 5},
    {START PLACE FREQUENCIES "CDIR\n3\n80\n90\n100\n" VARIANCE_DENSITY BLOCK, 180, 5},
    {START PLACE FREQUENCIES "NDIR\n3\n350\n0\n10\n" VARIANCE_DENSITY BLOCK, 0, 5},
    {"swan 1\r\nlocations\r\n1\r\n0 0\r\nrfreq\r\n2\r\n0.3\r\n0.2\r\n" SECTOR VARIANCE_DENSITY
     "factor\r\n\r\n1D-2\r\n0,10,0\r\n10 20\r\n10",
     90, 5},
    {START PLACE FREQUENCIES SECTOR
     "QUANT\n1\nEnDens\nJ/m2/Hz/degr\n-99\nFACTOR\n100.5525\n10 20 10\n-99 10 -99\n",
     90, 5},
    {START PLACE FREQUENCIES "NDIR\n5\n0\n90\n180\n270\n360\n" VARIANCE_DENSITY
                             "FACTOR\n1.11111111111e-3\n0 10 20 10 0\n0 0 10 -3 0\n",
     180, 4},
    {START PLACE FREQUENCIES "NDIR\n3\n0\n90\n180\n" VARIANCE_DENSITY
                             "FACTOR\n1.11111111111e-3\n10 20 10\n0 10 0\n",
     90, 4},
    /* SWAN writes none of these, but its reader takes them. */
    {HEADER "FACTOR\n0.01\n10 20 10 0\n10 0\n", 90, 5},
    {HEADER "FACTOR\n0.01\n10 20 10 1*0 10 0\n", 90, 5},
    {HEADER "FACTOR\n0.1\n1 2 1 3*0.333333333333\n", 90, 5},
    {"SWAN\n" FREQUENCIES SECTOR VARIANCE_DENSITY BLOCK, 90, 5},
    {START "LOC\n1\n0 0\nAFREQ\n2\n0.2 5 s\n0.3 3.3 s\n" SECTOR VARIANCE_DENSITY BLOCK, 90, 5},
    {START FREQUENCIES MOMENTS "LOCATION 1\n" ROWS, 90, 72},
    {START PLACE FREQUENCIES "CDIR\n0\n" MOMENTS "spectrum at the buoy\n" ROWS, 90, 72},
    {START FREQUENCIES MOMENTS "FACTOR\n0.1\n30 180 20\n20 180 20\n", 90, 72},
    {START FREQUENCIES "QUANT\n3\nVaDens\n\n-99\nNDIR\ndegr\nnone\nDSPR\ndegr\nnone\n"
                       "LOCATION 1\n3 90 20 7\n2 90 20 7\n",
     90, 72},
};

TEST_LOOP(tables_keep_their_variance_and_direction, 0, OB_COUNT(tables))
{
    const ob_spectrum_table *table = fixture_read_text(tables[_i].text);
    ASSERT_NEAR(table_variance(table), VARIANCE, 1e-9);
    ASSERT_HEADING(table, tables[_i].from, 1e-9);
    ck_assert_int_eq(table->direction_count, tables[_i].knots);
}

TEST(one_dimensional_files_become_direction_tables)
{
    const ob_spectrum_table *table =
        fixture_read_text(ONE_D("CDIR", "DSPRDEGR") "3.0 30 20\n-99 -999 -9\n");
    ck_assert_str_eq(fixture_warnings(), "");
    ASSERT_NEAR(table_variance(table), 0.3, 1e-12);
    ASSERT_HEADING(table, 240, 1e-6);
    ASSERT_NEAR(sqrt(2 * (1 - table_harmonic(table, 1).length)) * 180 / M_PI, 20, 0.01);

    table = fixture_read_text(ONE_D("NDIR", "DSPRP") "3.0 30 2\n1.0 30 2\n");
    ASSERT_HEADING(table, 30, 1e-6);
    ASSERT_NEAR(table_harmonic(table, 1).length, 8 / (3 * M_PI), 1e-4);

    table = fixture_read_text(START PLACE FREQUENCIES
                              "QUANT\n1\nVaDens\nm2/Hz\nNaN\nLOCATION 1\nNaN\n2\n");
    ck_assert_int_eq(table->direction_count, 0);
    ASSERT_NEAR(table_variance(table), 0.2, 1e-12);
}

TEST(a_bad_spread_spoils_only_its_own_location)
{
    fixture_write("in.sp1", START PLACES FREQUENCIES MOMENTS
                  "LOCATION 1\n" ROWS
                  "LOCATION 2\n3 180 90\n2 180 90\nLOCATION 3\n1 0 -5\n1 0 5\n");
    ASSERT_HEADING(&fixture_read(REQUEST("in.sp1"))->table, 90, 1e-6);
    ck_assert_str_eq(fixture_warnings(), "");
    ASSERT_NEAR(table_harmonic(&fixture_read(REQUEST("in.sp1", NULL, 1))->table, 1).length,
                M_PI / 4, 1e-4);
    ASSERT_HAS(fixture_warnings(), "plain cosine");
    fixture_refuses(REQUEST("in.sp1", NULL, 2), "spread that is negative");
}

TEST(a_table_may_have_swan_in_its_title)
{
    ASSERT_NEAR(table_variance(fixture_read_text("SWAN run 3\nlocation,f,S\n1,0.2,3\n1,0.3,2\n")),
                VARIANCE, 1e-12);
}

#define MAY_1987 "1987-05-30T15:30:00"

static const struct {
    int coding;
    const char *text, *time;
} times[] = {
    {1, "19870530.153000", MAY_1987},
    {1, "19870530_1530", MAY_1987},
    {1, "20530201", "2053-02-01T00:00:00"},
    {2, "'30-May-87 15:30:00'", MAY_1987},
    {2, "30-MAY-30.15:30:00", "1930-05-30T15:30:00"},
    {3, "05/30/87.15:30:00", MAY_1987},
    {3, "05-30-29 15:30", "2029-05-30T15:30:00"},
    {4, "15:30:00", ""},
    {5, "87/05/30 15:30:00", MAY_1987},
    {6, "8705301530", MAY_1987},
    {6, "5302010300", "1953-02-01T03:00:00"},
};

TEST_LOOP(every_time_coding_is_read, 0, OB_COUNT(times))
{
    char text[512];
    snprintf(text, sizeof text,
             START "TIME\n%d\n" PLACE FREQUENCIES SECTOR VARIANCE_DENSITY
                   "%s   date and time\n" BLOCK,
             times[_i].coding, times[_i].text);
    fixture_write("in.sp2", text);
    ck_assert_str_eq(fixture_read(REQUEST("in.sp2"))->time, times[_i].time);
}

TEST(times_and_locations_are_chosen)
{
    fixture_write("in.sp2", START "TIME\n1\n" PLACES FREQUENCIES SECTOR VARIANCE_DENSITY
                                  "20200101.000000\nNODATA\nZERO\nNODATA\n"
                                  "20200101.060000\n" BLOCK "FACTOR\n1\n1 1 1\n1 1 1\nNODATA\n");
    ASSERT_NEAR(table_variance(&fixture_read(REQUEST("in.sp2", "2020-01-01T06:00"))->table),
                VARIANCE, 1e-12);
    ASSERT_NEAR(table_variance(&fixture_read(REQUEST("in.sp2", "1", 1))->table), 6, 1e-12);
    ASSERT_NEAR(table_variance(&fixture_read(REQUEST("in.sp2", "0", 1))->table), 0, 0);
    ASSERT_HAS(fixture_warnings(), "no energy");
    fixture_refuses(REQUEST("in.sp2"), "is NODATA; the nearest good one is record 1");
    fixture_refuses(REQUEST("in.sp2", "1", 2), "the nearest good one is location 1");
    fixture_refuses(REQUEST("in.sp2", "1", 3), "they run from 0 to 2");
}

static const refusal refusals[] = {
    {HEADER "NODATA\n", "no record is good at any location"},
    {HEADER "FACTOR\n-99\n1 1 1\n1 1 1\n", "no valid factor"},
    {ONE_D("NDIR", "DSPRDEGR") "-99 -999 -9\n-99 -999 -9\n", "only exception values"},
    {ONE_D("NDIR", "DSPRDEGR") "1 10 400\n1 10 20\n", "beyond 360 degrees"},
    {START FREQUENCIES "QUANT\n3\nVaDens\n-\n-99\nNDIR\ndegr\n-9\nPOWER\ndegr\n",
     "named as a power"},
    {START FREQUENCIES MOMENTS ROWS, "expected LOCATION"},
    {START FREQUENCIES "NDIR\n2\n7,5\n22,5\n", "decimal mark"},
    {HEADER "FACTOR\n0.01\n1 6*0\n", "6 repeats are more"},
    {START "TIME\n1\n" FREQUENCIES MOMENTS "19870530.153\n", "expected a time"},
    {START "TIME\n1\n" FREQUENCIES MOMENTS "19870530.253000\n", "expected a time"},
    {HEADER "FACTOR\n0.01\n   10   20   10\n", "cut short"},
    {HEADER "FACTOR\n0.01\n   10   20   10\n    0   10   1", "in.txt:23: the file is cut short"},
    {HEADER "FACTOR\n0.01\n10 20 10 1\n0 10 5\n", "in.txt:23: the number 5 is more"},
    {HEADER "FACTOR\n1,5E-2\n1 1 1\n1 1 1\n", "decimal mark"},
    {HEADER "FACTOR\n0.01\n10 **** 10\n1 1 1\n", "not '****'"},
    {HEADER "FACTOR\n1e308\n10 20 10\n1 1 1\n", "beyond any sea"},
    {HEADER BLOCK BLOCK, "more data follows"},
    {START "LOCATIONS\n99999999\n0 0\n" FREQUENCIES, "but 1 are listed"},
    {START PLACE "AFREQ\n2000000000\n", "from 1 to 16384"},
    {START PLACE "AFREQ\n2\n0.1\n0.1\n", "not repeat"},
    {START PLACE FREQUENCIES "NDIR\n3\n0\n90\n360\n" VARIANCE_DENSITY "FACTOR\n1\n1 2 3\n1 2 3\n",
     "comes twice"},
    {START PLACE FREQUENCIES SECTOR "QUANT\n1\nAcDens\n", "not 'AcDens'"},
    {START PLACE FREQUENCIES SECTOR "QUANT\n1\nVaDens\nm2/Hz/rad\n", "'m2/Hz/rad'"},
    {START "TIME\n1\n" PLACE FREQUENCIES SECTOR VARIANCE_DENSITY BLOCK, "expected a time"},
};

TEST_LOOP(bad_files_are_refused_with_the_cause, 0, OB_COUNT(refusals))
{
    fixture_refuses_text(refusals[_i]);
}

void test_register(TCase *tests)
{
    fixture_register(tests);
}
