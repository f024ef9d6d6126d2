#include "render/sea.h"

#include "configure.h"
#include "model/surface_options.h"

const ob_option render_foam_options[] = {
    OB_FOAM_OPTIONS(offsetof(render_foam, law)),
    {OB_OPTION("foam-samples", SIZES, render_foam, samples), .min = OB_MIN_N, .max = OB_MAX_N,
     .value_name = "N", .help = "along the longest tile"},
    {0},
};

static ob_status show_progress(void *report, long done, long total, ob_error *error)
{
    (void)error;
    cli_report_progress(report, "foam", done, total);
    return OB_OK;
}

ob_status render_sea_create(const cli_call *call, ob_device *device,
                            const ob_picture_params *params, const render_foam *foam,
                            render_sea *created, ob_error *error)
{
    *created = (render_sea){0};
    if (foam->samples.count != 1)
        return OB_FAIL(error, OB_BAD_INPUT, "--foam-samples takes one value");
    const ob_sea_params *sea = &call->scenario->sea;
    const ob_sea_picture_config config = {*params, foam->law, foam->samples.values[0],
                                          .progress = {show_progress, call->report}};
    ob_sea_config run;
    OB_TRY(bench_configure(call, device, sea, call->run.plan, &run, error));
    OB_TRY(ob_sea_picture_check(sea, &run, &config, error));
    OB_TRY(ob_sea_create(device, sea, &run, &created->sea, error));
    return ob_sea_picture_create(created->sea, &config, &created->picture, error);
}

void render_sea_destroy(render_sea *ending)
{
    ob_sea_picture_destroy(&ending->picture);
    ob_sea_destroy(&ending->sea);
}
