/* Hm0 and mean direction against every row of the public files' expected.csv. */
#include "spectra/fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CELLS = 16 };

/* Half a unit of the last digit in the row that has the fewest. */
#define HM0_TOLERANCE 5e-5
#define DIRECTION_TOLERANCE 5e-3

static const char *data_path(const char *folder, const char *name)
{
    char relative[256];
    snprintf(relative, sizeof relative, "%s/%s", folder, name);
    return test_data_path(relative);
}

static void check_every_row(const char *folder, int expected_rows,
                            void (*check)(const char *path, char **cells))
{
    FILE *file = fopen(data_path(folder, "expected.csv"), "r");
    ck_assert_ptr_nonnull(file);
    char line[512];
    int rows = -1;
    while (fgets(line, sizeof line, file)) {
        char *cells[MAX_CELLS], *rest = line;
        for (int i = 0; i < MAX_CELLS; i++)
            cells[i] = rest ? strsep(&rest, ",") : "";
        if (rows++ >= 0)
            check(data_path(folder, cells[0]), cells);
    }
    fclose(file);
    ck_assert_int_eq(rows, expected_rows);
}

static void check_ndbc(const char *path, char **cells)
{
    enum { RECORD = 1, TIME = 2, HM0 = 4, DIRECTION = 9 };
    ck_assert_int_eq(fixture_read(REQUEST(path, cells[TIME]))->record,
                     strtol(cells[RECORD], NULL, 10));
    const ob_spectrum_table *table = &fixture_read(REQUEST(path, cells[RECORD]))->table;
    ASSERT_NEAR(4 * sqrt(table_variance(table)), strtod(cells[HM0], NULL), HM0_TOLERANCE);
    if (*cells[DIRECTION])
        ASSERT_HEADING(table, strtod(cells[DIRECTION], NULL), DIRECTION_TOLERANCE);
    else
        ck_assert_int_eq(table->direction_count, 0);
}

static void check_swan(const char *path, char **cells)
{
    enum { TIME = 1, LOCATION = 2, STATUS = 3, CONVENTION = 4, HM0 = 5, DIRECTION = 10 };
    const char *t = cells[TIME];
    char time[32];
    if (*t)
        snprintf(time, sizeof time, "%.4s-%.2s-%.2sT%.2s:%.2s", t, t + 4, t + 6, t + 9, t + 11);
    const ob_spectrum_request request =
        REQUEST(path, *t ? time : NULL, (int)strtol(cells[LOCATION], NULL, 10));
    if (strcmp(cells[STATUS], "NODATA") == 0) {
        fixture_refuses(request, "is NODATA");
        return;
    }
    const ob_spectrum_table *table = &fixture_read(request)->table;
    const double direction = strtod(cells[DIRECTION], NULL);
    ASSERT_NEAR(4 * sqrt(table_variance(table)), strtod(cells[HM0], NULL), HM0_TOLERANCE);
    ASSERT_HEADING(table, strcmp(cells[CONVENTION], "CDIR") == 0 ? 270 - direction : direction,
                   DIRECTION_TOLERANCE);
}

START_TEST(ndbc_buoys)
{
    check_every_row("ndbc", 33, check_ndbc);
}
END_TEST

START_TEST(swan_runs)
{
    check_every_row("swan", 19, check_swan);
}
END_TEST

void test_register(TCase *tests)
{
    test_data_path("ndbc/expected.csv");
    tcase_add_test(tests, ndbc_buoys);
    tcase_add_test(tests, swan_runs);
}
