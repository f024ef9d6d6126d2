/* The rules by which a picture passes, on made-up pictures. */
#include "core/memory.h"
#include "models/optics/checks.h"
#include "support/test.h"

enum { WIDTH = 100, HEIGHT = 60, SKY_ROWS = 20 };

/* That many pixels of a row are changed: the first row of water is a silhouette. */
static const struct {
    int row, count;
    uint8_t colour[3];
    bool passes;
} changes[] = {
    {40, 0, {0}, true},
    {40, 3, {100, 130, 140}, true},
    {40, 4, {100, 130, 140}, false},
    {40, 1, {100, 190, 140}, false}, /* more than one ray of four can do */
    {SKY_ROWS, 12, {0, 0, 0}, true},
    {SKY_ROWS, 13, {0, 0, 0}, false},
    {SKY_ROWS, 1, {255, 0, 255}, false},   /* not finite */
    {SKY_ROWS, 1, {255, 255, 255}, false}, /* never written */
    {40, 5, {101, 120, 140}, true},
    {40, 100, {101, 120, 140}, false}, /* each is small, but they add up */
};

START_TEST(only_rounding_and_a_few_edges_are_forgiven)
{
    static ref_pixel expected[HEIGHT * WIDTH];
    static uint8_t pixels[HEIGHT * WIDTH][3];
    for (int at = 0; at < HEIGHT * WIDTH; at++) {
        const double range = at / WIDTH < SKY_ROWS ? INFINITY : 10;
        const bool is_changed = at / WIDTH == changes[_i].row && at % WIDTH < changes[_i].count;
        expected[at] = (ref_pixel){{100.2, 119.6, 140.49}, range, range};
        for (int channel = 0; channel < 3; channel++)
            pixels[at][channel] = is_changed ? changes[_i].colour[channel] : 100 + 20 * channel;
    }
    check_rows rows = check_rows_create(NULL);
    ob_error error;
    ASSERT_OK(optics_compare_pictures(&(ob_picture_params){WIDTH, HEIGHT, .samples = 2}, pixels[0],
                                      expected, &rows, &error));
    ck_assert_int_eq(check_rows_pass(&rows, ALL_ROWS), changes[_i].passes);
    check_rows_clear(&rows);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, only_rounding_and_a_few_edges_are_forgiven, 0, OB_COUNT(changes));
}
