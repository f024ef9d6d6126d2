/* The transform in time, where the device cannot hold every site's series at once. */
#include "sea/probe/sampler.h"
#include "support/test.h"

#include <stdlib.h>

enum { SITES = 1300, TIMES = 3, SECONDS = 40, VALUES = OB_PROBE_FIELD_COUNT * TIMES * SITES };

static ob_error error;

static void read_sites(const ob_instrument_setup *setup, const ob_components *waves, double *values)
{
    const int64_t ticks[TIMES] = {-12345678, 5000LL << 20, 77};
    ob_sampler *sampler = NULL;
    ASSERT_OK(ob_sampler_create(setup, waves, OB_READ_PROBES, &sampler, &error));
    ck_assert(ob_sampler_transforms(sampler) == (setup->period > 0));
    for (int again = 0; again < 2; again++)
        ASSERT_OK(ob_sampler_read(sampler, ticks, TIMES, values, &error));
    ob_sampler_destroy(&sampler);
}

TEST(sites_in_turns_read_as_all_at_once)
{
    static ob_site sites[SITES];
    static double summed[VALUES], whole[VALUES], in_turns[VALUES];
    for (int i = 0; i < SITES; i++)
        sites[i].probe = (ob_probe){i, -i / 3.0, -2 - i % 7, false};
    const ob_sea_params params = ob_sea_params_default();
    ob_components waves = {0};
    ASSERT_OK(ob_components_record(&params, SECONDS, &waves, &error));
    ob_instrument_setup setup = {.params = &params,
                                 .run = &(ob_run){0},
                                 .sites = sites,
                                 .site_count = SITES,
                                 .design = {OB_THEORY_SECOND_ORDER, .cutoff = 3},
                                 .time_count = 1000};
    ASSERT_OK(ob_device_open(&(ob_device_params){.choice = getenv("OCEAN_DEVICE")}, &setup.device,
                             &error));
    read_sites(&setup, &waves, summed);
    setup.period = SECONDS;
    read_sites(&setup, &waves, whole);
    setup.device->info.max_buffer_bytes = 5 << 20;
    read_sites(&setup, &waves, in_turns);
    for (int i = 0; i < VALUES; i++) {
        ck_assert(in_turns[i] == whole[i]);
        ASSERT_NEAR(whole[i], summed[i], i / (TIMES * SITES) == OB_PROBE_PRESSURE ? 0.02 : 2e-6);
    }
    ob_components_free(&waves);
    ob_device_close(&setup.device);
}
