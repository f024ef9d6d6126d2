/* Computes a storm on the device, checks its heights against the reference, and floats a buoy.
 *
 *     cc check_heights.c $(pkg-config --cflags --libs oceanbench oceanbench-reference) */
#include <oceanbench-reference.h>
#include <oceanbench.h>
#include <stdio.h>

enum { CASCADES = 3, SAMPLES = CASCADES * 32 * 32 };

int main(void)
{
    static float heights[SAMPLES];
    static double expected[SAMPLES];
    const oceanbench_setting settings[] = {{"n", "32"}, {"cascades", "3"}, {NULL, NULL}};
    const oceanbench_params *params = OCEANBENCH_PARAMS(.scenario = "storm", .settings = settings);
    const oceanbench_comparison *comparison =
        OCEANBENCH_COMPARISON(.actual = heights, .expected = expected, .samples = SAMPLES,
                              .cascades = CASCADES);
    const double seconds = 1.5, position[] = {10, -20};
    oceanbench_sea *sea = NULL;
    oceanbench_reference *reference = NULL;
    oceanbench_verdict verdict = {0};
    oceanbench_point buoy;
    oceanbench_error error;

    if (oceanbench_sea_create(params, &sea, &error) ||
        oceanbench_sea_evaluate(sea, seconds, &error) ||
        oceanbench_sea_read(sea, OCEANBENCH_HEIGHT, heights, sizeof heights, &error) ||
        oceanbench_sea_query(sea, 1, position, &buoy, &error) ||
        oceanbench_reference_create(params, &reference, &error) ||
        oceanbench_reference_read(reference, seconds, OCEANBENCH_HEIGHT, expected, sizeof expected,
                                  &error) ||
        oceanbench_compare(comparison, &verdict, &error))
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%s on %s: rel_l2 %.2g; the buoy is at %+.3f m\n", verdict.pass ? "PASS" : "FAIL",
               oceanbench_sea_info(sea)->device, verdict.rel_l2, buoy.height);

    oceanbench_reference_destroy(&reference);
    oceanbench_sea_destroy(&sea);
    return verdict.pass ? 0 : 1;
}
