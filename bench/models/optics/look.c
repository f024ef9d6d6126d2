#include "models/optics/look.h"

#include "core/text.h"

const char *const render_view_names[] = {"sea", "underwater", "beach", NULL};

static const ob_picture_params views[] = {
    [VIEW_SEA] = {.camera = {{-160, 38, 6}, .heading = 250, .pitch = -9, .fov = 42},
                  .sun_azimuth = 264,
                  .sun_elevation = 24,
                  .exposure = 1.5},
    [VIEW_UNDERWATER] = {.camera = {{0, 0, -3.5}, .heading = 250, .pitch = 32, .fov = 85},
                         .sun_azimuth = 264,
                         .sun_elevation = 45,
                         .exposure = 1.6},
    [VIEW_BEACH] = {.camera = {{3.5, 24, 1.1}, .heading = 168, .pitch = -6, .fov = 45},
                    .sun_azimuth = 95,
                    .sun_elevation = 38,
                    .exposure = 1.8},
};

#define LOOK(name, kind, member) OB_OPTION(name, kind, render_look, member)
#define OR_THE_VIEWS .word = "view", .word_value = NAN

const ob_option render_look_options[] = {
    {LOOK("view", CHOICE, view), .choices = render_view_names,
     .help = "the scene, with a camera and a sun that suit it; see also render beach --help"},
    {LOOK("size", TEXT, size), .value_name = "WxH", .help = "in pixels, up to 8192 each way"},
    {LOOK("samples", INT, samples), OB_SAMPLES_RANGE, .help = "rays along each side of a pixel"},
    {LOOK("camera", REALS, camera), OB_CAMERA_RANGE, .units = "m", .value_name = "X,Y,Z",
     .help = "east, north and up from still water"},
    {LOOK("heading", REAL, heading), OB_AZIMUTH_RANGE, .units = "degrees", OR_THE_VIEWS,
     .help = "where the camera looks, clockwise from north"},
    {LOOK("pitch", REAL, pitch), OB_PITCH_RANGE, .units = "degrees", OR_THE_VIEWS,
     .help = "how far it looks up"},
    {LOOK("fov", REAL, fov), OB_FOV_RANGE, .units = "degrees", OR_THE_VIEWS,
     .help = "from the top edge to the bottom edge"},
    {LOOK("sun", REALS, sun), OB_AZIMUTH_RANGE, .units = "degrees",
     .value_name = "AZIMUTH,ELEVATION", .help = "clockwise from north, and above the horizon"},
    {LOOK("turbidity", REAL, turbidity), OB_TURBIDITY_RANGE, .help = "the haze of the sky"},
    {LOOK("lobe", CHOICE, lobe), .choices = ob_lobe_names, .help = "of the sun's reflection"},
    {LOOK("roughness", REAL, roughness), OB_ROUGHNESS_RANGE,
     .help = "the rms slope of ripples that no cascade holds"},
    {LOOK("exposure", REAL, exposure), OB_EXPOSURE_RANGE, OR_THE_VIEWS,
     .help = "multiplies the light before the tone map"},
    {0},
};

static ob_status take_side(char *item, void *context, ob_error *error)
{
    static const ob_option side = {.kind = OB_OPTION_INT, OB_SIDE_RANGE, .units = "pixels"};
    ob_int_list *sides = context;
    return ob_option_parse(&side, item, &sides->values[sides->count < 2 ? sides->count++ : 2],
                           error);
}

ob_status render_parse_size(const char *text, int *width, int *height, ob_error *error)
{
    ob_int_list sides = {0};
    ob_status status = ob_text_split(text, "xX", take_side, &sides, error);
    if (status == OB_OK && (sides.count < 2 || sides.values[2]))
        status = OB_FAIL(error, OB_BAD_INPUT, "'%.80s' is no size", text);
    if (status != OB_OK)
        ob_error_prefix(error, "--size takes WIDTHxHEIGHT, as in 1920x1080: ");
    *width = sides.values[0];
    *height = sides.values[1];
    return status;
}

static double given_or(double given, double otherwise)
{
    return isnan(given) ? otherwise : given;
}

ob_status render_look_resolve(const render_look *look, ob_picture_params *params, ob_error *error)
{
    *params = views[look->view];
    OB_TRY(render_parse_size(look->size, &params->width, &params->height, error));
    if (look->camera.count != 0 && look->camera.count != 3)
        return OB_FAIL(error, OB_BAD_INPUT, "--camera takes three numbers, X,Y,Z, as in 0,0,6");
    if (look->sun.count != 0 && look->sun.count != 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--sun takes two numbers, AZIMUTH,ELEVATION, as in 270,20");
    ob_camera *camera = &params->camera;
    for (int axis = 0; axis < look->camera.count; axis++)
        camera->position[axis] = look->camera.values[axis];
    if (look->sun.count) {
        params->sun_azimuth = look->sun.values[0];
        params->sun_elevation = look->sun.values[1];
    }
    camera->heading = given_or(look->heading, camera->heading);
    camera->pitch = given_or(look->pitch, camera->pitch);
    camera->fov = given_or(look->fov, camera->fov);
    params->exposure = given_or(look->exposure, params->exposure);
    params->samples = look->samples;
    params->turbidity = look->turbidity;
    params->roughness = look->roughness;
    params->lobe = look->lobe;
    params->keeps_tones = look->keeps_tones;
    return ob_picture_params_check(params, error);
}

void render_look_fit(const render_look *look, double hs, double depth, ob_picture_params *params)
{
    double *height = &params->camera.position[2];
    if (look->camera.count == 0)
        *height = *height > 0 ? fmax(*height, round(1.75 * hs))
                              : -fmin(fmax(-*height, round(hs)), 0.6 * depth);
}

void render_look_report(render_view view, const ob_picture_params *params, cli_report *report)
{
    const ob_camera *camera = &params->camera;
    cli_report_line(report, "View: --camera %g,%g,%g --heading %g --pitch %g --fov %g --sun %g,%g",
                    camera->position[0], camera->position[1], camera->position[2], camera->heading,
                    camera->pitch, camera->fov, params->sun_azimuth, params->sun_elevation);
    json_t *picture = json_pack(
        "{ss s[ii] si s[fff] sf sf sf s[ff] sf ss sf sf}", "view", render_view_names[view], "size",
        params->width, params->height, "samples", params->samples, "camera", camera->position[0],
        camera->position[1], camera->position[2], "heading", camera->heading, "pitch",
        camera->pitch, "fov", camera->fov, "sun", params->sun_azimuth, params->sun_elevation,
        "turbidity", params->turbidity, "lobe", ob_lobe_names[params->lobe], "roughness",
        params->roughness, "exposure", params->exposure);
    json_object_set_new(cli_report_json(report), "picture", picture);
}
