#include "models/optics/inputs.h"

const char *const optics_case_names[] = {"functions", "sea",   "underwater",
                                         "shallows",  "beach", NULL};

/* A grid that is quick to run, at a time when a breaker curls beside clear water and swash,
 * and both material maps have weight. */
static const render_coast coast = {.coarsen = 8, .wind = 4, .seed = 1};
#define BEACH_SECONDS 20.7

/* Between them the cases see the bed from both sides, glints, foam and both lobes. */
static render_look look_of(const optics_request *request, ob_sea_params *sea)
{
    render_look look = RENDER_LOOK_DEFAULT(VIEW_SEA, request->size);
    look.samples = request->samples;
    if (request->which == CASE_UNDERWATER) {
        sea->depth = fmin(sea->depth, 6);
        look.view = VIEW_UNDERWATER;
        look.pitch = 17;
    } else if (request->which == CASE_SHALLOWS) {
        sea->depth = fmin(sea->depth, 4);
        look.heading = 262;
        look.pitch = -25;
        look.fov = 25;
        look.lobe = OB_LOBE_GGX;
    } else if (request->which == CASE_BEACH) {
        look.view = VIEW_BEACH;
        look.camera = (ob_real_list){3, {7, 25, 1.2}};
        look.heading = 185;
        look.pitch = -12;
        look.fov = 60;
    }
    return look;
}

ob_status optics_subject_create(ob_device *device, const optics_request *request,
                                optics_subject *subject, ob_error *error)
{
    *subject = (optics_subject){.which = request->which, .sea_params = *request->sea};
    const render_look look = look_of(request, &subject->sea_params);
    if (request->which == CASE_BEACH) {
        ob_picture_params params;
        OB_TRY(render_look_resolve(&look, &params, error));
        OB_TRY(render_beach_create(device, &coast, &params, &subject->beach, error));
        return ob_surf_advance(subject->beach.parts.surf, BEACH_SECONDS, error);
    }
    const ob_sea_config config = {.run = {.plan = OB_PLAN_FUSED, .shape = request->shape}};
    const render_sea_request sea = {&subject->sea_params, config, look, .foam = request->foam};
    return render_sea_create(device, &sea, &subject->sea, error);
}

void optics_subject_destroy(optics_subject *subject)
{
    render_sea_destroy(&subject->sea);
    render_beach_destroy(&subject->beach);
}

ob_status optics_subject_enqueue(optics_subject *subject, int64_t ticks, ob_error *error)
{
    return subject->which == CASE_BEACH
               ? ob_beach_picture_enqueue(subject->beach.picture, ticks, error)
               : ob_sea_picture_enqueue(subject->sea.picture, ticks, error);
}

ob_status optics_subject_check(const optics_subject *subject, check_rows *rows, ob_error *error)
{
    return subject->which == CASE_BEACH
               ? optics_check_beach(&subject->beach, rows, error)
               : optics_check_sea(&subject->sea, &subject->sea_params, rows, error);
}
