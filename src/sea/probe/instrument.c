#include "sea/probe/instrument.h"

#include "sea/probe/selection.h"

ob_status ob_instrument_open(const ob_instrument_setup *setup, const ob_components *list,
                             ob_instrument *instrument, ob_error *error)
{
    instrument->setup = *setup;
    ob_components felt = {0};
    ob_status status =
        setup->hull ? ob_select_felt(setup->params, list, setup->hull, &felt, error) : OB_OK;
    if (status == OB_OK)
        status = ob_sampler_create(setup->device, setup->params, setup->run,
                                   setup->hull ? &felt : list, &instrument->sampler, error);
    ob_components_free(&felt);
    if (status != OB_OK || !setup->hull)
        return status;
    return ob_hulls_create(instrument->sampler, setup->hull, setup->sites, setup->site_count,
                           &instrument->hulls, error);
}

void ob_instrument_close(ob_instrument *instrument)
{
    ob_hulls_destroy(&instrument->hulls);
    ob_sampler_destroy(&instrument->sampler);
}

ob_status ob_instrument_read(ob_instrument *instrument, const int64_t *ticks, size_t times,
                             double *values, ob_error *error)
{
    if (instrument->hulls)
        return ob_hulls_advance(instrument->hulls, ticks, times, values, error);
    const ob_samples samples = {instrument->setup.sites, instrument->setup.site_count, ticks,
                                times};
    return ob_sampler_read(instrument->sampler, &samples, values, error);
}
