/* `render`: pictures of the open sea. Its other forms, the beach and maps, are in render/. */
#include "cli/models.h"
#include "commands/render/forms.h"
#include "commands/render/frames.h"
#include "models/optics/model.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *output, *map;
    render_look look;
    render_foam foam;
} settings;

static const settings defaults = {.look = RENDER_LOOK_DEFAULT(VIEW_SEA, "960x540"),
                                  .foam = RENDER_FOAM_DEFAULT};

static const ob_option options[] = {
    {RENDER_OUTPUT_OPTION(settings)},
    {OB_OPTION("map", TEXT, settings, map), .value_name = "NAME",
     .help = "draw this field of a dump instead: see render --map NAME --help"},
    {0},
};

static const cli_option_table tables[] = {
    {"Picture", render_look_options, offsetof(settings, look)},
    {"Foam", render_foam_options, offsetof(settings, foam)},
    {0},
};

typedef struct {
    const ob_times *times;
    render_sea drawn;
} film;

static ob_status draw(void *context, int frame, ob_picture *picture, double *seconds,
                      ob_error *error)
{
    const film *shot = context;
    *seconds = ob_times_seconds(shot->times, frame);
    OB_TRY(ob_sea_picture_enqueue(shot->drawn.picture, ob_times_tick(shot->times, frame), error));
    return ob_drawing_read(ob_sea_picture_drawing(shot->drawn.picture), OB_DRAWN_PIXELS,
                           picture->pixels, error);
}

static ob_status render(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    render_sea_request request = {&call->scenario->sea, .look = chosen->look, chosen->foam,
                                  call->report};
    OB_TRY(bench_configure(call, device, request.sea, call->run.plan, &request.config, error));
    OB_TRY(sea_self_test(call, device, request.sea, &request.config, 0, error));
    OB_TRY(optics_self_test(call, device, &chosen->look, request.sea, &request.config, error));
    film shot = {.times = &call->scenario->time};
    ob_status status = render_sea_create(device, &request, &shot.drawn, error);
    if (status == OB_OK) {
        const ob_picture_params *params = &shot.drawn.params;
        render_look_report(chosen->look.view, params, call->report);
        status = render_write_frames(&(render_frames){chosen->output, shot.times->count,
                                                      params->width, params->height, draw, &shot},
                                     call->report, error);
    }
    render_sea_destroy(&shot.drawn);
    *pass = status == OB_OK;
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    /* Bad options are reported first, even where there is no device. */
    ob_picture_params params;
    OB_TRY(render_look_resolve(&((const settings *)call->settings)->look, &params, error));
    return bench_with_device(call, render, pass, error);
}

static const cli_command *choose_form(char **words)
{
    const char *view = cli_value_given(words, "--view");
    if (cli_value_given(words, "--map"))
        return &render_map;
    if ((view && strcasecmp(view, "beach") == 0) || (*words && strcmp(*words, "beach") == 0))
        return &render_beach_form;
    return NULL;
}

const cli_command cli_render = {
    .name = "render",
    .summary = "draw the sea, the beach or a dump's field as PNG",
    .example = "ocean-bench render storm --size 1920x1080 --camera 0,0,15 -o storm.png",
    .groups = CLI_SCENARIO | CLI_RUN | CLI_DEVICE,
    .options = options,
    .tables = tables,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .forms = (const cli_command *const[]){&render_beach_form, &render_map, NULL},
    .choose_form = choose_form,
    .run = run,
};
