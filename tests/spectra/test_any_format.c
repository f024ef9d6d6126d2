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
