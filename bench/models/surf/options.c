#include "models/surf/options.h"

#define OPTION(name, kind, member) OB_OPTION(name, kind, surf_settings, member)

const ob_option surf_options[] = {
    {OPTION("lanes", INT, lanes), .min = 1, .max = OB_SURF_MAX_LANES,
     .help = "lines across the shore on which fronts are tracked; else 857 to 1536 cells"},
    {OPTION("surf-rate", INT, rate), .min = OB_SURF_MIN_RATE, .max = OB_SURF_MAX_RATE,
     .units = "Hz", .help = "steps of the surf a second; else 30"},
    {OPTION("sea-side", CHOICE, sea), .choices = shore_side_names,
     .help = "where breakers come from; else the side of the incident waves, or the east"},
    {OPTION("front-reach", REAL, reach), .min = 1e-3, .max = 1e3, .units = "m",
     .help = "how far ahead of a front and behind it its height is measured; else 1.5"},
    {OPTION("least-drop", REAL, least_drop), .min = 1e-4, .max = 100, .units = "m",
     .help = "the fall of the surface within that reach that makes a front; else 0.08"},
    {OPTION("breaking-ratio", REAL, breaking_ratio), .min = 0.01, .max = 100,
     .help = "the height over depth at which a front breaks; else 0.78"},
    {0},
};

ob_surf_params surf_params_of(const surf_settings *chosen, const ob_shore_params *shore)
{
    ob_surf_params params = ob_surf_defaults(shore);
    if (chosen->sea != SHORE_NOT_GIVEN)
        ob_surf_face(&params, chosen->sea);
    params.lanes = chosen->lanes > 0 ? chosen->lanes : params.lanes;
    params.rate = chosen->rate > 0 ? chosen->rate : params.rate;
    params.reach = chosen->reach > 0 ? chosen->reach : params.reach;
    params.least_drop = chosen->least_drop > 0 ? chosen->least_drop : params.least_drop;
    params.breaking_ratio =
        chosen->breaking_ratio > 0 ? chosen->breaking_ratio : params.breaking_ratio;
    return params;
}

json_t *surf_params_json(const ob_surf_params *params)
{
    return json_pack("{si si ss sf sf sf}", "lanes", params->lanes, "surf-rate", params->rate,
                     "sea-side", shore_side_names[params->sea], "front-reach", params->reach,
                     "least-drop", params->least_drop, "breaking-ratio", params->breaking_ratio);
}
