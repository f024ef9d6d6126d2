#include "models/optics/sea.h"

#include "params/surface_options.h"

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

ob_status render_sea_create(ob_device *device, const render_sea_request *request,
                            render_sea *created, ob_error *error)
{
    *created = (render_sea){0};
    if (request->foam.samples.count != 1)
        return OB_FAIL(error, OB_BAD_INPUT, "--foam-samples takes one value");
    OB_TRY(render_look_resolve(&request->look, &created->params, error));
    OB_TRY(ob_sea_create(device, request->sea, &request->config, &created->sea, error));
    if (request->look.camera.count == 0) {
        double hs = 0;
        OB_TRY(ob_sea_measure_hs(created->sea, &hs, error));
        render_look_fit(&request->look, hs, request->sea->depth, &created->params);
    }
    const ob_sea_picture_config config = {
        created->params, request->foam.law, request->foam.samples.values[0],
        .progress = {request->report ? show_progress : NULL, request->report}};
    return ob_sea_picture_create(created->sea, &config, &created->picture, error);
}

void render_sea_destroy(render_sea *ending)
{
    ob_sea_picture_destroy(&ending->picture);
    ob_sea_destroy(&ending->sea);
}
