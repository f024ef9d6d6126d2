/* INI text: a scenario that is accepted must be written so that it loads as the same one. */
#include "fuzz.h"
#include "scenario/scenario.h"

#include <stdlib.h>
#include <string.h>

/* So that no file that the text names is opened. */
static ob_status refuse_file(const void *context, int system, ob_spectrum_record **record,
                             ob_error *error)
{
    (void)context, (void)system, (void)record;
    return OB_FAIL(error, OB_BAD_INPUT, "no spectrum files here");
}

static ob_status rewrite(const char *text, char **rewritten, ob_error *error)
{
    const ob_scenario_request request = {"fuzz.ini", text, .allow_lists = true,
                                         .recall = refuse_file};
    ob_scenario *scenario = NULL;
    OB_TRY(ob_scenario_load(&request, NULL, &scenario, error));
    json_t *json = ob_scenario_to_json(scenario);
    fuzz_require(json, "a scenario has a JSON form");
    json_decref(json);
    const ob_status status = ob_scenario_to_ini(scenario, rewritten, error);
    ob_scenario_destroy(&scenario);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size), *first = NULL, *second = NULL;
    ob_error error = {""};
    if (fuzz_judge(rewrite(text, &first, &error), &error)) {
        fuzz_require(rewrite(first, &second, &error) == OB_OK, error.message);
        fuzz_require(first && second && strcmp(first, second) == 0, "a scenario loads the same");
    }
    free(second);
    free(first);
    free(text);
    return 0;
}
