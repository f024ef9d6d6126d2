/* Hm0 and mean direction of the public NDBC and SWAN files, as they are read. */
#include "spectra/fixture.h"
#include "support/public_spectra.h"

#include <stdlib.h>

/* Half a unit of the last digit in the row that has the fewest. */
#define HM0_TOLERANCE 5e-5
#define DIRECTION_TOLERANCE 5e-3

TEST_LOOP(a_record_has_its_height_and_direction, 0, OB_COUNT(public_records))
{
    const public_record *expected = &public_records[_i];
    const char *path = test_data_path(expected->file);
    ck_assert_int_eq(fixture_read(REQUEST(path, expected->time))->record,
                     strtol(expected->index, NULL, 10));
    const ob_spectrum_table *table = &fixture_read(REQUEST(path, expected->index))->table;
    ASSERT_NEAR(4 * sqrt(table_variance(table)), expected->hm0, HM0_TOLERANCE);
    if (isnan(expected->from))
        ck_assert_int_eq(table->direction_count, 0);
    else
        ASSERT_HEADING(table, expected->from, DIRECTION_TOLERANCE);
}

TEST(locations_without_data_are_refused)
{
    for (int location = 0; location < 13; location++)
        fixture_refuses(REQUEST(test_data_path("swan/a111uref01.sp2"), NULL, location),
                        "is NODATA");
}

void test_register(TCase *tests)
{
    (void)tests;
    test_data_path("ndbc");
    test_data_path("swan");
}
