/* The device's seas against the public NDBC and SWAN files. Prints the worst errors. */
#include "io/spectrum_file.h"
#include "stats/fixture.h"
#include "support/public_spectra.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *folder;
    int seas;
} sets[] = {{"ndbc", 33}, {"swan", 6}};

static budget budget_of(const char *path, const char *index)
{
    ob_error error;
    ob_spectrum_record *measured = NULL;
    ASSERT_OK(ob_spectrum_file_read(&(ob_spectrum_request){path, index, .location = 0}, NULL,
                                    &measured, &error));
    ob_sea_params params = ob_sea_params_default();
    for (int i = 0; i < params.cascades; i++)
        params.tiles[i] *= 2;
    params.systems[0].table = &measured->table;
    const budget book = fixture_budget(&params);
    ob_spectrum_record_destroy(&measured);
    return book;
}

TEST_LOOP(height_and_direction_are_those_of_the_file, 0, 2)
{
    int seas = 0;
    double worst_hm0 = 0, worst_direction = 0;
    for (int i = 0; i < OB_COUNT(public_records); i++) {
        const public_record *expected = &public_records[i];
        if (!strstr(expected->file, sets[_i].folder))
            continue;
        const budget book = budget_of(test_data_path(expected->file), expected->index);
        seas++;
        ASSERT_NEAR(book.hs_represented / expected->hm0, 1, 0.01);
        worst_hm0 = fmax(worst_hm0, fabs(book.hs_represented / expected->hm0 - 1));
        if (isnan(expected->from))
            continue;
        const double turn = remainder(book.from_mean - expected->from, 360);
        ASSERT_NEAR(turn, 0, 1);
        worst_direction = fmax(worst_direction, fabs(turn));
    }
    ck_assert_int_eq(seas, sets[_i].seas);
    fprintf(stderr, "%s: %d seas, Hm0 within %.3f %%, direction within %.3f degrees\n",
            sets[_i].folder, seas, 100 * worst_hm0, worst_direction);
}

void test_register(TCase *tests)
{
    test_data_path("ndbc");
    test_data_path("swan");
    fixture_prepare(tests);
}
