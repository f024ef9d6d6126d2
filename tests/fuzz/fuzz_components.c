#include "fuzz.h"
#include "io/components_file.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ob_error error = {""};
    ob_wave_list list = {0};
    const bool accepted =
        fuzz_judge(ob_components_file_read(fuzz_file("waves", data, size), &list, &error), &error);
    fuzz_require(accepted == (list.count > 0), "there are waves just when the file is accepted");
    for (size_t i = 0; i < list.count; i++) {
        const ob_listed_wave *wave = &list.items[i];
        fuzz_require(wave->omega > 0 && wave->amplitude >= 0 &&
                         isfinite(wave->omega + wave->amplitude + wave->heading + wave->phase),
                     "waves are in range");
    }
    ob_wave_list_free(&list);
    fuzz_file("waves", NULL, 0);
    return 0;
}
