#include "core/memory.h"
#include "spectra/fixture.h"

#include <stdio.h>

#define HEADER "#YY  MM DD hh mm  .1000  .2000  .4000\n"
#define FIRST "2019 02 06 00 40"
#define SECOND "2019 02 06 01 40"
#define THIRD "2019 02 06 05 40"
#define VALUES "   1.00   2.00   0.50\n"
#define VARIANCE (1 * 0.1 + 2 * 0.15 + 0.5 * 0.2)
#define REAL_TIME "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"

static const struct {
    const char *text, *time;
} layouts[] = {
    {HEADER FIRST VALUES, "2019-02-06T00:40:00"},
    {"YY MM DD hh .1 .2 .4\n96 12 31 23" VALUES, "1996-12-31T23:00:00"},
    {"YYYY MM DD hh .1 .2 .4\r2000 02 29 01 1 2 .5", "2000-02-29T01:00:00"},
    {"YYYY MM DD hh mm .1 .2 .4\r\n\r\n2005 01 01 00 50 1 2 .5\r\n", "2005-01-01T00:50:00"},
    {HEADER "#yr  mo dy hr mn  m2/Hz\n" FIRST VALUES, "2019-02-06T00:40:00"},
    {"\xEF\xBB\xBF#yy,mm,dd,HH,MM,0.1,0.2,0.4\n2019,2,6,0,40,1,2,0.5\n,,,\n",
     "2019-02-06T00:40:00"},
    {"Buoy\n#YY;MM;DD;hh;0,1;0,2;0,4\n2019;2;6;0;1;2;0,5\n", "2019-02-06T00:00:00"},
    {"#YY\u00A0MM\tDD hh .1 .2 .4\n2019\u00A02 6 0" VALUES, "2019-02-06T00:00:00"},
    {REAL_TIME FIRST " 9.999 1.0 (0.1) 2.0 (0.2) 0.5 (0.4) \n", "2019-02-06T00:40:00"},
};

TEST_LOOP(every_layout_gives_the_same_sea, 0, OB_COUNT(layouts))
{
    const char *name = _i % 2 ? "in.txt.gz" : "in.txt";
    fixture_write(name, layouts[_i].text);
    const ob_spectrum_record *record = fixture_read(REQUEST(name));
    ck_assert_str_eq(record->time, layouts[_i].time);
    ck_assert_int_eq(record->table.direction_count, 0);
    ASSERT_NEAR(table_variance(&record->table), VARIANCE, 1e-12);
    ck_assert_str_eq(fixture_warnings(), "");
}

TEST(records_are_chosen_by_position_or_time)
{
    static const char *const spellings[] = {"2", "2019-02-06T05:40", "2019-02-06T05:40Z",
                                            "2019-02-06T05:40:00", "2019-02-06 05:40:00+00:00"};
    fixture_write("in.txt", "YYYY MM DD hh .1 .3\n2019 02 06 00 1.0 1.0\n" HEADER SECOND
                            " 999.00 999.00 999.00\n" THIRD VALUES);
    for (int i = 0; i < OB_COUNT(spellings); i++) {
        const ob_spectrum_record *record = fixture_read(REQUEST("in.txt", spellings[i]));
        ck_assert_int_eq(record->record, 2);
        ASSERT_NEAR(table_variance(&record->table), VARIANCE, 1e-12);
    }
    fixture_refuses(REQUEST("in.txt", "1"), "in.txt:4: record 1 (2019-02-06T01:40:00) is missing "
                                            "(999); the nearest good one is record 0");
    fixture_refuses(REQUEST("in.txt", "3"), "the nearest good one is record 2");
    fixture_refuses(REQUEST("in.txt", "2019-02-06T03:00"), "is record 2 (2019-02-06T05:40:00)");
    fixture_refuses(REQUEST("in.txt", "2019-02-06T05:40-05:00"), "a time in UTC");
    fixture_refuses(REQUEST("in.txt", "2019-02-30T00:00"), "a time in UTC");
    fixture_refuses(REQUEST("in.txt", "-1"), "a position from 0");
    fixture_refuses(REQUEST("in.txt", .location = 1), "only SWAN and netCDF files");
}

TEST(a_gap_among_quiet_bins_is_empty)
{
    ASSERT_NEAR(table_variance(fixture_read_text(HEADER FIRST " 999.00 0.00 0.50\n")), 0.1, 1e-12);
    ASSERT_HAS(fixture_warnings(), "999 count as empty");
}

static const refusal refusals[] = {
    {HEADER, "no record"},
    {HEADER FIRST " 1.00 999.00 0.50\n", "missing in part"},
    {HEADER FIRST VALUES SECOND "   1.00   2.00\n", "in.txt:3: the record is cut short"},
    {HEADER FIRST VALUES SECOND "   1.00   2.00   0.", "in.txt:3: the file is cut short"},
    {HEADER FIRST " 1.0 2.0 3.0 4.0\n", "more values"},
    {HEADER FIRST " 1.0 inf 3.0\n", "in.txt:2: a value must be a finite number, not 'inf'"},
    {HEADER FIRST " 1.0 1e30 3.0\n", "in.txt:2: a density of 1e+30"},
    {HEADER FIRST " 1,0 2,0 3,0\n", "decimal commas"},
    {HEADER "#REF! 02 06 00 40" VALUES SECOND VALUES, "not '#REF!'"},
    {HEADER "2019 02 30 00 40" VALUES, "is not a date"},
    {"#YY MM DD hh .1 .3 .2\n", "in.txt:1: the frequencies must be in order"},
    {REAL_TIME FIRST " 0.2 1.0 (0.1) 2.0 (0.2) 0.5 (0.4", "cut short"},
    {"#YY  MM DD hh mm WVHT  SwH\n" FIRST " 1.1 1.0\n", "summary"},
    {"#YY  MM DD hh mm r1_1 (freq_1)\n" FIRST " 0.5 (0.1) 0.5 (0.2)\n", "it holds r1"},
    {"YY MM DD hh 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20\n"
     "96 01 01 00 9 9 9 9 9 9 9 9 9 90 91 92 93 94 95 96 97 98 99 90\n",
     "directional files"},
};

TEST_LOOP(bad_files_are_refused_with_the_cause, 0, OB_COUNT(refusals))
{
    fixture_refuses_text(refusals[_i]);
}

/* The wanted record is second, while it is first in the density file. */
static void write_historical(const char *name, double value)
{
    char text[256];
    snprintf(text, sizeof text, HEADER SECOND " 1 1 1\n" FIRST " 999 %g 999\n", value);
    fixture_write(name, text);
}

static const ob_spectrum_table *read_buoy(double alpha1, double alpha2, double r1, double r2)
{
    fixture_write("41010w2019.txt.gz", HEADER FIRST " 0.00 2.00 0.00\n" THIRD VALUES);
    write_historical("41010d2019.txt.gz", alpha1);
    write_historical("41010i2019.txt", alpha2);
    write_historical("41010j2019.txt.gz", r1);
    write_historical("41010k2019.txt", r2);
    return &fixture_read(REQUEST("41010w2019.txt.gz"))->table;
}

TEST(directional_files_are_matched_by_time)
{
    const ob_spectrum_table *table = read_buoy(40, 50, 70, 45);
    ck_assert_str_eq(fixture_warnings(), "");
    ASSERT_NEAR(table_harmonic(table, 2).length, 0.45, 1e-3);
    ASSERT_NEAR(table_harmonic(table, 2).degrees, 50, 0.05);
    ASSERT_HEADING(table, 40, 0.01);

    ck_assert_int_eq(fixture_read(REQUEST("41010w2019.txt.gz", "1"))->table.direction_count, 0);
    ASSERT_HAS(fixture_warnings(), "41010i2019.txt: no record is dated 2019-02-06T05:40:00");
    fixture_refuses(REQUEST("41010d2019.txt.gz"), "it holds alpha1");

    remove("41010k2019.txt");
    table = &fixture_read(REQUEST("41010w2019.txt.gz"))->table;
    ASSERT_HAS(fixture_warnings(), "without r2");
    ASSERT_NEAR(table_harmonic(table, 1).length, 0.7, 1e-3);

    write_historical("41010k2019.txt", 140);
    fixture_refuses(REQUEST("41010w2019.txt.gz"), "41010k2019.txt:3: r2 must be from 0 to 100");
    fixture_write("41010k2019.txt", "#YY MM DD hh mm .1 .2 .3\n" FIRST " 1 1 1\n");
    fixture_refuses(REQUEST("41010w2019.txt.gz"), "not those of the density file");
}

TEST(any_moments_keep_the_energy_and_the_first_moment)
{
    uint64_t state = 7;
    for (int i = 0; i <= 100; i++) {
        const double alpha1 = floor(360 * test_uniform(&state)),
                     r2 = floor(101 * test_uniform(&state));
        const double alpha2 = i % 2 ? alpha1 : floor(360 * test_uniform(&state));
        const ob_spectrum_table *table = read_buoy(alpha1, alpha2, i, r2);
        const harmonic first = table_harmonic(table, 1);
        const double off = (first.degrees - alpha1) * M_PI / 180;
        ASSERT_NEAR(table_variance(table), 0.3, 1e-12);
        ASSERT_NEAR(first.length * cos(off), fmin(i / 100.0, 0.998), 6e-4);
        ASSERT_NEAR(first.length * sin(off), 0, 6e-4);
    }
}

TEST(real_time_moments_are_fractions)
{
    fixture_write("B.DATA_SPEC", REAL_TIME FIRST " 0.2 1.0 (0.1) 1.0 (0.2)\n");
    fixture_write("B.SWDIR",
                  "#YY MM DD hh mm alpha1_1 (freq_1)\n" FIRST " 999.0 (0.1) 270.0 (0.2)\n");
    fixture_write("B.SWR1", "#YY MM DD hh mm r1_1 (freq_1)\n" FIRST " 999.00 (0.1) 0.80 (0.2)\n");
    const ob_spectrum_table *table = &fixture_read(REQUEST("B.DATA_SPEC"))->table;
    ASSERT_NEAR(table_variance(table), 0.2, 1e-12);
    ASSERT_HEADING(table, 270, 1e-6);
    ASSERT_NEAR(table_harmonic(table, 1).length, 0.4, 1e-4);
    ASSERT_HAS(fixture_warnings(), "isotropic (1 of them)");
}

void test_register(TCase *tests)
{
    fixture_register(tests);
}
