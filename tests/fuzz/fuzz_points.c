#include "fuzz.h"
#include "io/points_file.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ob_error error = {""};
    ob_point_list list = {0};
    if (fuzz_judge(ob_points_file_read(fuzz_file("points", data, size), &list, &error), &error))
        for (size_t i = 0; i < 3 * list.count; i++)
            fuzz_require(fabs(list.xyz[i / 3][i % 3]) <= OB_MAX_COORDINATE, "points are in range");
    free(list.xyz);
    fuzz_file("points", NULL, 0);
    return 0;
}
