/* The device's seas against every row of the public files' expected.csv. Prints the worst errors.
 */
#include "io/spectrum_file.h"
#include "stats/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 16 };

static const struct {
    const char *folder;
    int seas;           /* rows that have data */
    int hm0, direction; /* columns */
} sets[] = {{"ndbc", 33, 4, 9}, {"swan", 6, 5, 10}};

static const char *data_path(const char *folder, const char *name)
{
    char relative[256];
    snprintf(relative, sizeof relative, "%s/%s", folder, name);
    return test_data_path(relative);
}

static ledger ledger_of(const char *path, int record)
{
    char index[16];
    snprintf(index, sizeof index, "%d", record);
    ob_error error;
    ob_spectrum_record *measured = NULL;
    ASSERT_OK(ob_spectrum_file_read(&(ob_spectrum_request){path, index, 0, false}, NULL, &measured,
                                    &error));
    ob_sea_params params = ob_sea_params_default();
    for (int i = 0; i < params.cascades; i++)
        params.tiles[i] *= 2;
    params.systems[0].table = &measured->table;
    const ledger book = fixture_ledger(&params);
    ob_spectrum_record_destroy(&measured);
    return book;
}

START_TEST(height_and_direction_are_those_of_the_file)
{
    FILE *file = fopen(data_path(sets[_i].folder, "expected.csv"), "r");
    ck_assert_ptr_nonnull(file);
    char line[512], previous[512] = "";
    int seas = 0, record = 0;
    double worst_hm0 = 0, worst_direction = 0;
    while (fgets(line, sizeof line, file)) {
        char *cells[MAX_CELLS], *rest = line;
        for (int i = 0; i < MAX_CELLS; i++)
            cells[i] = rest ? strsep(&rest, ",") : "";
        const double hm0 = strtod(cells[sets[_i].hm0], NULL);
        if (hm0 == 0)
            continue; /* the header, or NODATA */
        /* Each file's rows are its first records, in order. */
        record = strcmp(previous, cells[0]) == 0 ? record + 1 : 0;
        snprintf(previous, sizeof previous, "%s", cells[0]);
        const ledger book = ledger_of(data_path(sets[_i].folder, cells[0]), record);
        seas++;
        ASSERT_NEAR(book.hs_represented / hm0, 1, 0.01);
        worst_hm0 = fmax(worst_hm0, fabs(book.hs_represented / hm0 - 1));
        if (!*cells[sets[_i].direction])
            continue;
        const double given = strtod(cells[sets[_i].direction], NULL);
        const double from = strcmp(cells[4], "CDIR") == 0 ? 270 - given : given;
        ASSERT_NEAR(remainder(book.from_mean - from, 360), 0, 1);
        worst_direction = fmax(worst_direction, fabs(remainder(book.from_mean - from, 360)));
    }
    fclose(file);
    ck_assert_int_eq(seas, sets[_i].seas);
    fprintf(stderr, "%s: %d seas, Hm0 within %.3f %%, direction within %.3f degrees\n",
            sets[_i].folder, seas, 100 * worst_hm0, worst_direction);
}

void test_register(TCase *tests)
{
    test_data_path("ndbc/expected.csv");
    fixture_prepare(tests);
    tcase_add_loop_test(tests, height_and_direction_are_those_of_the_file, 0, 2);
}
