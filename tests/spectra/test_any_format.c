#include "scenario/scenario.h"
#include "spectra/fixture.h"

#include <stdio.h>
#include <unistd.h>

TEST(a_tail_leaves_the_upper_end_open)
{
    fixture_write("in.csv", "0.2,1\n0.3,2\n");
    const ob_spectrum_table *table = &fixture_read(REQUEST("in.csv", .tail = true))->table;
    ck_assert(table->tail);
    ck_assert_int_eq(table->frequency_count, 3);
    ASSERT_NEAR(table->frequency[2], 0.3, 0);
    ASSERT_NEAR(table->density[2], 2, 0);
}

TEST(a_first_bin_that_reaches_zero_keeps_its_energy)
{
    ASSERT_NEAR(table_variance(fixture_read_text("0.05,1\n0.25,2\n")), 0.6, 1e-12);
    ASSERT_NEAR(table_variance(fixture_read_text("0,1\n0.2,2\n")), 0.6, 1e-12);
}

TEST(what_is_no_spectrum_is_refused)
{
    fixture_refuses(REQUEST("absent.txt"), "absent.txt: cannot open it");
    fixture_refuses(REQUEST("."), "directory");
    fixture_refuses_text((refusal){"\r\n\n", "empty"});
    fixture_refuses_text((refusal){"<html>\n<h1>Not Found</h1>\n", "holds no spectrum"});
    fixture_write("in.csv", "0.2,1\n0.3,2\n");
    ck_assert_int_eq(truncate("in.csv", 100), 0);
    fixture_refuses(REQUEST("in.csv"), "NUL bytes");
}

TEST(negative_densities_say_what_they_cost)
{
    fixture_read_text("0.1,3\n0.2,-3\n0.3,1\n");
    ASSERT_HAS(fixture_warnings(), "raises Hs by 100 %");
    fixture_read_text("0.1,3\n0.2,-8\n0.3,1\n");
    ASSERT_HAS(fixture_warnings(), "the variance is not positive");
    fixture_read_text("0.1,3\n0.2,-1e-5\n0.3,1\n");
    ck_assert_str_eq(fixture_warnings(), "");
}

TEST(no_spread_is_long_crested_or_widened_with_a_warning)
{
    fixture_write("in.csv", "f,S,dir,spread\n0.1,1,-60,0\n0.2,4,300,0\n0.3,0,0,30\n");
    const ob_spectrum_record *record = fixture_read(REQUEST("in.csv", .allow_long_crested = true));
    ck_assert(record->is_long_crested && record->from == 300 && !record->table.direction_count);
    ck_assert_str_eq(fixture_warnings(), "");
    ck_assert(!fixture_read(REQUEST("in.csv"))->is_long_crested);
    ASSERT_HAS(fixture_warnings(), "100 % of the variance has a spread under 3.7 degrees");
    fixture_write("in.csv", "f,S,dir,spread\n0.1,1,290,0\n0.2,4,300,0\n");
    ck_assert(!fixture_read(REQUEST("in.csv", .allow_long_crested = true))->is_long_crested);
    ASSERT_HAS(fixture_warnings(), "widened");
}

static void count_warning(void *count, const char *message)
{
    (void)message;
    ++*(int *)count;
}

static ob_wave_system load_system(const char *text, int expected_warnings)
{
    const ob_scenario_request request = {.text = text, .allow_long_crested = true};
    ob_scenario *scenario = NULL;
    ob_error error;
    int count = 0;
    ASSERT_OK(ob_scenario_load(&request, &(ob_warnings){count_warning, &count}, &scenario, &error));
    ck_assert_int_eq(count, expected_warnings);
    const ob_wave_system system = scenario->sea.systems[0];
    ob_scenario_destroy(&scenario);
    return system;
}

TEST(no_direction_is_assumed_or_replaced_in_silence)
{
    fixture_write("in.csv", "0.1,1\n0.2,4\n");
    load_system("spectrum-file = in.csv", 1);
    load_system("spectrum-file = in.csv\nfrom = 270", 0);
    load_system("spectrum-file = in.csv\nspreading = isotropic", 0);
    fixture_write("in.csv", "f,S,dir,spread\n0.1,1,100,0\n0.2,4,100,0\n");
    const ob_wave_system system = load_system("spectrum-file = in.csv", 0);
    ck_assert(system.spreading == OB_LONG_CRESTED && system.from == 100);
    /* The spread is widened, and the key has no effect. */
    ck_assert(load_system("spectrum-file = in.csv\nfrom = 20", 2).spreading != OB_LONG_CRESTED);
}

TEST(text_from_a_page_or_a_spreadsheet_reads_like_plain_text)
{
    const ob_spectrum_table *table =
        fixture_read_text("\"frequency\r\n(Hz)\",density,note\r\n\u200B0.1,3e\u22121,"
                          "\"two\nlines\"\r\n0.2,\u20092e-1,\r\n");
    ASSERT_NEAR(table_variance(table), 0.05, 1e-12);
    fixture_refuses_text((refusal){"f,S,note\n0.1,3,\"a\n\nb\"\n0.2,2\u00B7,c\n",
                                   "in.txt:5: the density must be a finite number, not '2\u00B7'; "
                                   "its character 2 is not ASCII"});
    fixture_refuses_text(
        (refusal){"f (\u0440\u0430\u0434/\u0441),S\n0.1,3\n0.2,3\n", "unknown name or unit"});
    fixture_refuses_text(
        (refusal){"note,f,S\na,0.1,3\n\"b,0.2,3\nc\",0.3,2\n", "in.txt:3: a quote is not closed"});
}

/* test_conversions.py runs each line of Python. */
TEST(other_formats_are_named)
{
    fixture_refuses_text((refusal){"GRIB", "import cfgrib"});
    fixture_refuses_text(
        (refusal){"TPAR\n19920516.1300 4.2 12. -110. 22.\n", "as hs, tp and from"});
    fixture_write("it's.gz", "CDF\1");
    fixture_refuses(REQUEST("it's.gz"), "gzip.open('it\\x27s.gz')");
    fixture_refuses_text(
        (refusal){"$PNORW,050120\n", "read_awac('in.txt').efth.to_netcdf('in.txt.nc')"});
    /* This report of a Triaxys buoy is a good table. */
    ASSERT_NEAR(table_variance(fixture_read_text("TRIAXYS BUOY DATA REPORT\n0.1 1\n0.2 2\n")), 0.3,
                1e-12);
}

TEST(a_gzip_stream_cut_anywhere_is_refused)
{
    fixture_write("in.gz", "0.2,1\n0.3,2\n0.4,3\n");
    for (int size = 30; size >= 2; size--) {
        ck_assert_int_eq(truncate("in.gz", size), 0);
        fixture_refuses(REQUEST("in.gz"), "gzip stream is cut short");
    }
}

TEST(the_size_limit_applies_after_decompression)
{
    static char mebibyte[(1 << 20) + 1], packed[1 << 14];
    memset(mebibyte, '\n', sizeof mebibyte - 1);
    fixture_write("in.gz", mebibyte);
    FILE *file = fopen("in.gz", "a+b");
    ck_assert_ptr_nonnull(file);
    rewind(file);
    const size_t size = fread(packed, 1, sizeof packed, file);
    for (int i = 0; i < 256; i++)
        fwrite(packed, 1, size, file);
    fclose(file);
    fixture_refuses(REQUEST("in.gz"), "more than 256 MiB");
}

void test_register(TCase *tests)
{
    fixture_register(tests);
}
