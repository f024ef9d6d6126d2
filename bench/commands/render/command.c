/* `render`: pictures of the open sea. Its other forms, the beach and maps, are in render/. */
#include "cli/models.h"
#include "commands/render/forms.h"
#include "commands/render/frames.h"
#include "commands/render/port.h"
#include "models/optics/model.h"
#include "models/sea/configure.h"
#include "models/sea/model.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *output, *map;
    render_look look;
    render_foam foam;
    ob_text_list port;
    dg_file_settings files;
} settings;

static const settings defaults = {.look = RENDER_LOOK_DEFAULT(VIEW_SEA, "960x540"),
                                  .foam = RENDER_FOAM_DEFAULT,
                                  .files = DG_FILE_DEFAULTS};

static const ob_option options[] = {
    {RENDER_OUTPUT_OPTION(settings)},
    {OB_OPTION("map", TEXT, settings, map), .value_name = "NAME",
     .help = "draw this field of a dump instead: see render --map NAME --help"},
    {OB_OPTION("port", TEXTS, settings, port), .value_name = "FILE",
     .help = "draw these textures, as check reads them, beside our sea; repeat it for each file"},
    {0},
};

static const cli_option_table tables[] = {
    {"Picture", render_look_options, offsetof(settings, look)},
    {"Foam", render_foam_options, offsetof(settings, foam)},
    {"With --port", dg_file_options, offsetof(settings, files)},
    {0},
};

typedef struct {
    const ob_scenario *scenario;
    dg_cascades port;
    render_sea drawn;
} film;

static ob_status draw(void *context, int frame, ob_picture *picture, double *seconds,
                      ob_error *error)
{
    const film *shot = context;
    const ob_times *times = &shot->scenario->time;
    *seconds = ob_times_seconds(times, frame);
    if (shot->port.count)
        return render_port_draw(&shot->port, frame, &shot->drawn, &shot->scenario->sea, picture,
                                error);
    OB_TRY(ob_sea_picture_enqueue(shot->drawn.picture, ob_times_tick(times, frame), error));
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
    film shot = {.scenario = call->scenario};
    ob_status status = OB_OK;
    if (chosen->port.count) {
        /* Foam has a history, which the port's frames do not give. */
        request.foam.law.rate = 0;
        status = render_port_read(&chosen->files, &chosen->port, call->scenario, &shot.port, error);
    }
    if (status == OB_OK && shot.port.count && shot.port.count < request.sea->cascades)
        ob_warn(call->warnings,
                "--port has %d of the %d cascades; the others are ours on both sides",
                shot.port.count, request.sea->cascades);
    if (status == OB_OK)
        status = render_sea_create(device, &request, &shot.drawn, error);
    if (status == OB_OK) {
        const ob_picture_params *params = &shot.drawn.params;
        render_look_report(chosen->look.view, params, call->report);
        status = render_write_frames(&(render_frames){chosen->output, call->scenario->time.count,
                                                      params->width * (shot.port.count ? 2 : 1),
                                                      params->height, draw, &shot},
                                     call->report, error);
    }
    render_sea_destroy(&shot.drawn);
    dg_cascades_release(&shot.port);
    *pass = status == OB_OK;
    return status;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    /* Bad options are reported first, even where there is no device. */
    ob_picture_params params;
    const settings *chosen = call->settings;
    OB_TRY(render_look_resolve(&chosen->look, &params, error));
    for (const ob_option *option = dg_file_options; option->name && !chosen->port.count; option++)
        if (ob_option_is_set(option, &chosen->files))
            return OB_FAIL(error, OB_BAD_INPUT, "--%s describes a port's files; give --port",
                           option->name);
    if (chosen->port.count && call->run.storage == OB_STORAGE_FP16)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--port is drawn from full precision; leave out --storage");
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
