/* The kernels of design seas on a case that is small enough for Oclgrind. */
#include "sea/probe/sampler.h"
#include "support/test.h"

#include <stdlib.h>

enum { SITES = 2, TIMES = 2, SECONDS = 8, VALUES = OB_PROBE_FIELD_COUNT * TIMES * SITES };

static const struct {
    ob_design_params design;
    ob_shape shape;
    ob_reading reading;
} cases[] = {
    {{OB_THEORY_SECOND_ORDER, OB_STRETCHING_EXTRAPOLATED, .cutoff = 9},
     OB_SHAPE_CPU,
     OB_READ_PROBES},
    {{OB_THEORY_SECOND_ORDER, .cutoff = 9}, OB_SHAPE_GPU, OB_READ_HEIGHTS},
    {{OB_THEORY_LINEAR, .stretching = OB_STRETCHING_WHEELER}, OB_SHAPE_GPU, OB_READ_PROBES},
};

TEST_LOOP(the_transform_gives_the_sums, 0, 3)
{
    const ob_site sites[SITES] = {{.probe = {1, 2, -1, false}}, {.probe = {-30, 4, -3, false}}};
    const int64_t ticks[TIMES] = {-1, 12345678};
    ob_sea_params params = ob_sea_params_default();
    params.systems[0].hs = 0.1;
    ob_error error;
    ob_components waves = {0};
    ASSERT_OK(ob_components_record(&params, SECONDS, &waves, &error));
    ob_instrument_setup setup = {.params = &params,
                                 .run = &(ob_run){.shape = cases[_i].shape},
                                 .sites = sites,
                                 .site_count = SITES,
                                 .design = cases[_i].design,
                                 .time_count = TIMES};
    ASSERT_OK(ob_device_open(&(ob_device_params){.choice = getenv("OCEAN_DEVICE")}, &setup.device,
                             &error));
    double values[2][VALUES] = {{0}};
    for (int transforms = 0; transforms < 2; transforms++) {
        ob_sampler *sampler = NULL;
        setup.period = transforms * SECONDS;
        ASSERT_OK(ob_sampler_create(&setup, &waves, cases[_i].reading, &sampler, &error));
        ck_assert(ob_sampler_transforms(sampler) == transforms);
        ASSERT_OK(ob_sampler_read(sampler, ticks, TIMES, values[transforms], &error));
        ob_sampler_destroy(&sampler);
    }
    ck_assert(values[0][0] != 0);
    for (int i = 0; i < VALUES; i++)
        ASSERT_NEAR(values[1][i], values[0][i],
                    i / (TIMES * SITES) == OB_PROBE_PRESSURE ? 1e-3 : 2e-7);
    ob_components_free(&waves);
    ob_device_close(&setup.device);
}
