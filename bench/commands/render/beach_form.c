/* `render beach`: runs the `beach` preset with its surf, and draws it. */
#include "commands/render/forms.h"
#include "commands/render/frames.h"
#include "models/optics/model.h"
#include "models/sea/configure.h"

#include <limits.h>
#include <string.h>

typedef struct {
    const char *output;
    ob_times times;
    render_coast coast;
    render_look look;
} settings;

static const settings defaults = {
    .times = {.count = 1, .listed = {33}},
    .coast = {RENDER_COAST_DEFAULT(3)},
    .look = RENDER_LOOK_DEFAULT(VIEW_BEACH, "960x540"),
};

static const ob_option options[] = {
    {RENDER_OUTPUT_OPTION(settings)},
    {OB_OPTION("time", TIMES, settings, times), .help = "rising times since the water was still"},
    {OB_OPTION("coarsen", REAL, settings, coast.coarsen), .min = 1, .max = 16,
     .help = "divides the grid's cells along each axis"},
    {OB_OPTION("seed", INT, settings, coast.seed), .min = 0, .max = INT_MAX,
     .help = "of the wave groups and the ripples"},
    {OB_OPTION("wind", REAL, settings, coast.wind), .min = 1, .max = 8, .units = "m/s",
     .help = "that raises the ripples"},
    {0},
};

static const cli_option_table tables[] = {
    {"Picture", render_look_options, offsetof(settings, look)},
    {0},
};

typedef struct {
    const cli_call *call;
    render_beach drawn;
} film;

static ob_status draw(void *context, int frame, ob_picture *picture, double *seconds,
                      ob_error *error)
{
    film *shot = context;
    const ob_times *times = &((const settings *)shot->call->settings)->times;
    *seconds = ob_times_seconds(times, frame);
    OB_TRY(render_beach_draw(&shot->drawn, ob_times_tick(times, frame), shot->call->report, error));
    return ob_drawing_read(ob_beach_picture_drawing(shot->drawn.picture), OB_DRAWN_PIXELS,
                           picture->pixels, error);
}

static ob_status render(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    ob_picture_params params;
    OB_TRY(render_look_resolve(&chosen->look, &params, error));
    json_object_set_new(cli_report_json(call->report), "scenario",
                        json_pack("{sf si sf}", "coarsen", chosen->coast.coarsen, "seed",
                                  chosen->coast.seed, "wind", chosen->coast.wind));
    render_look_report(VIEW_BEACH, &params, call->report);
    const ob_sea_params ripples = render_ripples(&chosen->coast);
    OB_TRY(optics_self_test(call, device, &chosen->look, &ripples, &RENDER_RIPPLES_CONFIG, error));
    film shot = {.call = call};
    const render_frames frames = {
        chosen->output, chosen->times.count, params.width, params.height, draw, &shot};
    ob_status status =
        render_beach_create(device, &chosen->coast, &ripples, &params, &shot.drawn, error);
    if (status == OB_OK)
        status = render_write_frames(&frames, call->report, error);
    render_beach_destroy(&shot.drawn);
    *pass = status == OB_OK;
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    const ob_text_list *words = &call->arguments;
    if (chosen->look.view != VIEW_BEACH || (words->count && strcmp(words->values[0], "beach") != 0))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the beach has one scenario and one view: write render beach, with no other "
                       "scenario and no other --view");
    for (int i = 0; i < chosen->times.count; i++)
        if (ob_times_tick(&chosen->times, i) < (i ? ob_times_tick(&chosen->times, i - 1) : 0))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--time: the beach runs forwards from 0 s, so give rising times");
    ob_picture_params params;
    OB_TRY(render_look_resolve(&chosen->look, &params, error));
    return bench_with_device(call, render, pass, error);
}

const cli_command render_beach_form = {
    .name = "render",
    .summary = "draw the beach with its breakers, foam and wet sand as PNG",
    .example = "ocean-bench render beach --time 30:35:0.04 -o beach.png",
    .groups = CLI_DEVICE,
    .arguments = "beach",
    .max_arguments = 1,
    .options = options,
    .tables = tables,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
