/* One text as the value of every key: what is accepted must be written so that it reads back. */
#include "fuzz.h"
#include "io/spectra/choice.h"
#include "scenario/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *written(const ob_option *option, const void *settings)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    ob_option_write(option, settings, stream);
    fclose(stream);
    return text;
}

static void try_keys(const ob_option *option, const char *text, void *settings)
{
    for (; option->name; option++) {
        ob_error error = {""};
        if (!fuzz_judge(ob_option_parse(option, text, settings, &error), &error))
            continue;
        char *first = written(option, settings);
        fuzz_require(ob_option_parse(option, first, settings, &error) == OB_OK, error.message);
        char *second = written(option, settings);
        fuzz_require(strcmp(first, second) == 0, "a value reads back the same");
        free(second);
        free(first);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    ob_scenario scenario = ob_scenario_default();
    try_keys(ob_sea_keys, text, &scenario);
    try_keys(ob_wave_keys, text, scenario.systems);
    ob_error error = {""};
    ob_times times;
    if (fuzz_judge(ob_times_parse(text, &times, &error), &error))
        fuzz_require(fabs(ob_times_seconds(&times, times.count - 1)) <= OB_MAX_SECONDS + 1,
                     "the last time is within the limit");
    ob_record_choice choice;
    fuzz_judge(ob_record_choice_init(text, &choice, &error), &error);
    free(text);
    return 0;
}
