/* What `shore --surf` adds to its report: the surf as the run ends. */
#include "models/surf/rider.h"

typedef struct {
    int count;
    double sum; /* of the values, each taken as 1 at most */
} tally;

/* Of the values between two bounds. */
static ob_status count(surf_ride *ride, ob_surf_field field, double above, double below,
                       tally *found, ob_error *error)
{
    OB_TRY(ob_surf_read(ride->surf, field, ride->values, error));
    *found = (tally){0};
    for (size_t i = 0; i < ob_surf_extent_size(&ride->params, ob_surf_fields[field].extent); i++) {
        if (ride->values[i] > above && ride->values[i] < below) {
            found->count++;
            found->sum += fmin(1, ride->values[i]);
        }
    }
    return OB_OK;
}

ob_status surf_summarise(shore_job *job, void *context, ob_error *error)
{
    surf_ride *ride = context;
    tally fronts, plunging, bubbles, foam[3];
    OB_TRY(count(ride, OB_SURF_FRONT_STATE, OB_SURF_EMPTY, INFINITY, &fronts, error));
    OB_TRY(count(ride, OB_SURF_FRONT_PHASE, 0, 1, &plunging, error));
    OB_TRY(count(ride, OB_SURF_BUBBLE_RADIUS, 0, INFINITY, &bubbles, error));
    double areas[3];
    for (int stage = 0; stage < 3; stage++) {
        OB_TRY(count(ride, OB_SURF_FOAM_FRESH + stage, 0, INFINITY, &foam[stage], error));
        areas[stage] = foam[stage].sum * ride->params.dx * ride->params.dy;
    }
    cli_report *report = job->call->report;
    cli_report_line(report, "%s", "");
    cli_report_line(report, "Surf:   %d fronts in %d lanes, %d of them plunging; %d bubbles",
                    fronts.count, ride->params.lanes, plunging.count, bubbles.count);
    cli_report_line(report, "Foam:   %.4g m2 fresh, %.4g m2 of film, %.4g m2 of remnants", areas[0],
                    areas[1], areas[2]);
    json_object_set_new(cli_report_json(report), "surf",
                        json_pack("{si si si so so so}", "fronts", fronts.count, "plunging",
                                  plunging.count, "bubbles", bubbles.count, "fresh_area",
                                  ob_json_number(areas[0]), "film_area", ob_json_number(areas[1]),
                                  "remnant_area", ob_json_number(areas[2])));
    return OB_OK;
}
