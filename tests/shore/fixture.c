#include "shore/fixture.h"

#include "cli/groups.h"
#include "harness/comparison.h"

#include <stdlib.h>
#include <string.h>

ob_shore_params *fixture_preset(ob_shore_preset preset, double coarsen)
{
    static ob_shore_case built;
    ob_error error;
    ob_shore_case_destroy(&built);
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = coarsen;
    ASSERT_OK(ob_shore_case_create(preset, &options, &built, &error));
    return &built.params;
}

static ob_status verify_quietly(model_run *run, model_case *current, ob_error *error)
{
    fixture_verdict *verdict = run->context;
    verdict->self_test = run->model->self_test(current, error);
    run->call = NULL; /* which has no report */
    const ob_status status = model_verify(current, NULL, error);
    verdict->rows = current->variants->rows;
    current->variants->rows = check_rows_create(NULL);
    return status;
}

const fixture_verdict *fixture_verify_preset(const model *verified, const char *preset,
                                             double coarsen, double until)
{
    static fixture_verdict verdict;
    ob_error error;
    check_rows_clear(&verdict.rows);
    shore_settings *settings = cli_settings_create(verified->usage.commands[0], &error);
    settings->coarsen = (ob_real_list){1, {coarsen}};
    settings->until = until;
    const cli_call call = {.settings = settings, .arguments = {1, {preset}}};
    model_run run = {&call,
                     fixture_device(),
                     RUN_VERIFY,
                     true,
                     .model = verified,
                     .visit = verify_quietly,
                     .context = &verdict};
    ASSERT_OK(verified->cases(&run, &error));
    free(settings);
    return &verdict;
}

void assert_blamed(const check_rows *rows, const char *stage, const char *fragment)
{
    char sentence[640];
    check_rows_describe(rows, ALL_ROWS, sentence, sizeof sentence);
    ck_assert_msg(!check_rows_pass(rows, ALL_ROWS), "no fault was found in %s", stage);
    ck_assert_msg(strcmp(rows->stages[check_rows_worst(rows, ALL_ROWS)->stage], stage) == 0 &&
                      strstr(sentence, fragment),
                  "%s", sentence);
}
