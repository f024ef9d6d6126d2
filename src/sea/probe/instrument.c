#include "sea/probe/instrument.h"

#include <math.h>

enum { PARALLEL_VALUES = 1 << 18 };

ob_status ob_instrument_open(const ob_instrument_setup *setup, const ob_components *list,
                             ob_instrument *instrument, ob_error *error)
{
    instrument->fields = setup->hull ? ob_hull_fields : ob_probe_fields;
    instrument->field_count =
        setup->hull ? OB_HULL_FIELD_COUNT : ob_probe_field_count(setup->design.theory);
    instrument->site_count = setup->site_count;
    if (setup->hull) {
        OB_TRY(ob_hulls_create(setup, list, &instrument->hulls, error));
        instrument->block_times = ob_hulls_block_times(instrument->hulls);
    } else {
        OB_TRY(ob_sampler_create(setup, list, OB_READ_PROBES, &instrument->sampler, error));
        instrument->block_times = ob_sampler_block_times(instrument->sampler);
    }
    return OB_OK;
}

void ob_instrument_close(ob_instrument *instrument)
{
    ob_hulls_destroy(&instrument->hulls);
    ob_sampler_destroy(&instrument->sampler);
}

void ob_instrument_restart(ob_instrument *instrument)
{
    if (instrument->hulls)
        ob_hulls_restart(instrument->hulls);
}

ob_status ob_instrument_read(ob_instrument *instrument, const int64_t *ticks, size_t times,
                             double *values, ob_error *error)
{
    if (instrument->hulls)
        return ob_hulls_advance(instrument->hulls, ticks, times, values, error);
    return ob_sampler_read(instrument->sampler, ticks, times, values, error);
}

ob_status ob_instrument_check(const ob_instrument *instrument, size_t times, const double *values,
                              ob_error *error)
{
    const size_t plane = times * instrument->site_count, count = instrument->field_count * plane;
    size_t first = count;
#pragma omp parallel for reduction(min : first) if (count > PARALLEL_VALUES)
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]) && i < first)
            first = i;
    if (first == count)
        return OB_OK;
    return OB_FAIL(error, OB_DEVICE_FAILED,
                   "%s is not finite at point %zu; run verify --with probe,design on this scenario",
                   instrument->fields[first / plane].name, first % instrument->site_count);
}
