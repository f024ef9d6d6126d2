/* NDBC, SWAN and CSV. Form feeds part a buoy's density file from its four directional ones. */
#include "core/memory.h"
#include "fuzz.h"
#include "io/spectrum_file.h"

#include <math.h>
#include <string.h>

static const char *const names[] = {"00000w2020.txt", "00000d2020.txt", "00000i2020.txt",
                                    "00000j2020.txt", "00000k2020.txt"};

static bool ascends(const double *values, int count, double limit)
{
    bool holds = true;
    for (int i = 0; i < count; i++)
        holds &= values[i] >= 0 && values[i] < limit && (i == 0 || values[i] > values[i - 1]);
    return holds;
}

static void check_table(const ob_spectrum_table *table)
{
    fuzz_require(table->frequency_count >= 2 &&
                     ascends(table->frequency, table->frequency_count, INFINITY),
                 "two or more frequencies ascend");
    fuzz_require(table->direction_count != 1 &&
                     ascends(table->direction, table->direction_count, 360),
                 "the directions ascend within the circle");
    const int directions = table->direction_count ? table->direction_count : 1;
    for (int i = 0; i < table->frequency_count * directions; i++)
        fuzz_require(isfinite(table->density[i]) && table->density[i] >= 0,
                     "densities are finite and not negative");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = data + size;
    for (int i = 1; i < OB_COUNT(names); i++) {
        const uint8_t *start = memrchr(data, '\f', end - data);
        if (start) {
            fuzz_file(names[i], start + 1, end - start - 1);
            end = start;
        }
    }
    const ob_spectrum_request request = {fuzz_file(names[0], data, end - data), .tail = size % 2};
    ob_error error = {""};
    ob_spectrum_record *record = NULL;
    if (fuzz_judge(ob_spectrum_file_read(&request, NULL, &record, &error), &error))
        check_table(&record->table);
    ob_spectrum_record_destroy(&record);
    for (int i = 0; i < OB_COUNT(names); i++)
        fuzz_file(names[i], NULL, 0);
    return 0;
}
