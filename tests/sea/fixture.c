#include "sea/fixture.h"

#include <stdlib.h>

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

const subject *fixture_verify(const ob_sea_params *params, ob_sea_config config, const char *times)
{
    static subject verified;
    static ob_times parsed;
    ob_error error;
    subjects_clear(&verified, 1);
    verified = (subject){.config = config};
    ASSERT_OK(ob_times_parse(times, &parsed, &error));
    ASSERT_OK(verification_run(
        &(verification){.device = fixture_device(), .params = params, .times = &parsed}, &verified,
        1, &error));
    ck_assert_msg(verified.refusal == OB_OK, "%s", verified.reason.message);
    return &verified;
}

void assert_verifies(const ob_sea_params *params, ob_sea_config config, const char *times)
{
    const subject *verified = fixture_verify(params, config, times);
    char worst[640];
    check_describe(check_list_worst(&verified->checks, (check_filter){ANY, ANY}), worst,
                   sizeof worst);
    ck_assert_msg(subject_passes(verified), "%s", worst);
}
