#include "models/shore/open_sea.h"

#include "core/memory.h"
#include "scenario/dump/file.h"
#include "sea/probe/selection.h"

/* Most modes of a sea's tiles hold next to nothing. */
#define KEPT_VARIANCE 0.9999

typedef struct {
    ob_scenario *scenario;
    ob_sea *sea;
    ob_components all, strong;
} listing;

static ob_status keep_inward(const shore_request *request, const ob_components *list,
                             shore_scene *scene, ob_error *error)
{
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    shore_incident *incident = &scene->incident;
    OB_TRY(OB_ALLOCATE(incident->waves, list->count + 1, error));
    double entering = 0;
    for (const ob_component *wave = list->items; wave < list->items + list->count; wave++) {
        if (shore_inward(incident->side, wave->kx, wave->ky) <= 0)
            continue;
        const double phase = wave->phase + wave->kx * grid->x0 + wave->ky * grid->y0;
        incident->waves[incident->wave_count++] =
            (shore_wave){wave->amplitude, wave->omega, atan2(wave->ky, wave->kx),
                         remainder(phase, 2 * M_PI), hypot(wave->kx, wave->ky)};
        entering += wave->amplitude * wave->amplitude / 2;
    }
    const double whole = ob_components_variance(list);
    if (entering < 0.75 * whole)
        ob_warn(request->call->warnings,
                "only %.0f %% of the incident sea's variance travels in through the %s side, Hs "
                "%.3g m of %.3g m; check its `from` and --incident-side",
                100 * entering / whole, shore_side_names[incident->side], 4 * sqrt(entering),
                4 * sqrt(whole));
    return OB_OK;
}

static ob_status list_waves(const shore_request *request, ob_device *device, listing *job,
                            shore_scene *scene, ob_error *error)
{
    const cli_call *call = request->call;
    const shore_settings *chosen = request->chosen;
    OB_TRY(ob_dump_load_scenario(&(ob_scenario_request){.source = chosen->incident_sea},
                                 call->warnings, &job->scenario, error));
    const ob_sea_params *params = &job->scenario->sea;
    const ob_sea_config config = {.run = call->run, .is_direct = params->waves != OB_WAVES_FFT};
    OB_TRY(ob_sea_create(device, params, &config, &job->sea, error));
    OB_TRY(ob_components_of_sea(job->sea, &job->all, error));
    OB_TRY(ob_select_cheap(&job->all, (ob_cheap_model){OB_KEEP_VARIANCE, KEPT_VARIANCE},
                           &job->strong, error));
    json_object_set_new(scene->identity, "incident-sea", ob_scenario_to_json(job->scenario));
    json_object_set_new(scene->identity, "incident-every", json_real(chosen->incident_every));
    return keep_inward(request, &job->strong, scene, error);
}

ob_status shore_list_sea_waves(const shore_request *request, ob_device *device, shore_scene *scene,
                               ob_error *error)
{
    if (!device)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--incident-sea is sampled on a device; use --source both");
    listing job = {0};
    const ob_status status = list_waves(request, device, &job, scene, error);
    ob_components_free(&job.strong);
    ob_components_free(&job.all);
    ob_sea_destroy(&job.sea);
    ob_scenario_destroy(&job.scenario);
    if (status != OB_OK)
        ob_error_prefix(error, "--incident-sea: ");
    return status;
}
