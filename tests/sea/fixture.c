#include "sea/fixture.h"

#include <stdlib.h>
#include <string.h>

ob_device *fixture_device(void)
{
    static ob_device *device;
    ob_error error;
    if (!device)
        ASSERT_OK(
            ob_device_open(&(ob_device_params){.choice = getenv("OCEAN_DEVICE")}, &device, &error));
    return device;
}

ob_sea_params fixture_params(void)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = 32;
    return params;
}

void fixture_verify_case(sea_case *sea)
{
    ob_error error;
    const model_run run = {.device = fixture_device(), .model = &sea_model};
    sea->current.run = &run;
    sea->current.model = &sea_model;
    for (int i = 0; i < sea->current.variant_count; i++)
        sea->current.variants[i].rows = check_rows_create(sea_model.stages);
    ASSERT_OK(model_verify(&sea->current, NULL, &error));
    sea->current.run = NULL;
}

const model_variant *fixture_verify_with(const ob_sea_params *params, ob_sea_config config,
                                         const char *times, unsigned parts)
{
    static model_variant verified;
    static ob_sea_config fitted;
    static ob_times parsed;
    ob_error error;
    check_rows_clear(&verified.rows);
    fitted = config;
    verified = (model_variant){.config = &fitted};
    ASSERT_OK(ob_times_parse(times, &parsed, &error));
    sea_case sea;
    sea_case_init(&sea, params, &parsed);
    sea.parts = parts;
    sea.current.variants = &verified;
    sea.current.variant_count = 1;
    fixture_verify_case(&sea);
    ck_assert_msg(verified.refusal == OB_OK, "%s", verified.reason.message);
    return &verified;
}

const model_variant *fixture_verify(const ob_sea_params *params, ob_sea_config config,
                                    const char *times)
{
    return fixture_verify_with(params, config, times, 0);
}

int fixture_failures(const model_variant *verified, const char *stage, const char *name)
{
    const check_rows *rows = &verified->rows;
    int failures = 0;
    for (const check_row *row = rows->rows; row < rows->rows + rows->count; row++)
        failures += check_row_matches(rows, row, (check_filter){.stage = stage}) &&
                    strcmp(row->name, name) == 0 && !row->verdict.pass;
    return failures;
}

void assert_verifies(const ob_sea_params *params, ob_sea_config config, const char *times)
{
    const model_variant *verified = fixture_verify(params, config, times);
    char worst[640];
    check_rows_describe(&verified->rows, ALL_ROWS, worst, sizeof worst);
    ck_assert_msg(model_variant_passes(verified), "%s", worst);
}
