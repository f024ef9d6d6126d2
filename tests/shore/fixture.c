#include "shore/fixture.h"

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

const check_rows *fixture_check(const ob_shore_params *params, ob_shore_config config, double until)
{
    static check_rows rows;
    ob_error error;
    check_rows_clear(&rows);
    const shore_subject checked = {fixture_device(), config, params, 0};
    ASSERT_OK(shore_check_stages(&checked, &rows, &error));
    ASSERT_OK(shore_check_run(&checked, until, (shore_progress){0}, &rows, &error));
    return &rows;
}
