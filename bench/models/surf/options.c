#include "models/surf/model.h"

#define OPTION(name, kind, member) OB_OPTION(name, kind, surf_settings, member)

static const ob_option options[] = {
    {OPTION("lanes", INT, lanes), WITHIN(OB_SURF_LANES_RANGE),
     .help = "lines across the shore on which fronts are tracked; else 857 to 1536 cells"},
    {OPTION("surf-rate", INT, others.rate), WITHIN(OB_SURF_RATE_RANGE), .units = "Hz",
     .help = "steps of the surf a second"},
    {OPTION("sea-side", CHOICE, sea), .choices = shore_side_names,
     .help = "where breakers come from; else the side of the incident waves, or the east"},
    {OPTION("front-reach", REAL, others.reach), WITHIN(OB_SURF_REACH_RANGE), .units = "m",
     .help = "how far ahead of a front and behind it its height is measured"},
    {OPTION("least-drop", REAL, others.least_drop), WITHIN(OB_SURF_LEAST_DROP_RANGE), .units = "m",
     .help = "the fall of the surface within that reach that makes a front"},
    {OPTION("breaking-ratio", REAL, others.breaking_ratio), WITHIN(OB_SURF_BREAKING_RATIO_RANGE),
     .help = "the height over depth at which a front breaks"},
    {0},
};

ob_surf_params surf_params_of(const surf_settings *chosen, const shore_scene *scene)
{
    ob_surf_params params = ob_surf_defaults(&scene->params);
    if (scene->incident.waves || scene->params.dispersion.waves) /* the sides do not tell */
        ob_surf_face(&params, scene->incident.side);
    if (chosen->sea != SHORE_NOT_GIVEN)
        ob_surf_face(&params, chosen->sea);
    params.lanes = chosen->lanes > 0 ? chosen->lanes : params.lanes;
    params.rate = chosen->others.rate;
    params.reach = chosen->others.reach;
    params.least_drop = chosen->others.least_drop;
    params.breaking_ratio = chosen->others.breaking_ratio;
    return params;
}

json_t *surf_params_json(const ob_surf_params *params)
{
    return json_pack("{si si ss sf sf sf}", "lanes", params->lanes, "surf-rate", params->rate,
                     "sea-side", shore_side_names[params->sea], "front-reach", params->reach,
                     "least-drop", params->least_drop, "breaking-ratio", params->breaking_ratio);
}

static const cli_option_table option_tables[] = {{"Surf", options, 0}, SHORE_TABLES, {0}};
const surf_settings surf_usual_settings = {SHORE_SETTINGS_DEFAULT, .sea = SHORE_NOT_GIVEN,
                                           .others = OB_SURF_DEFAULTS};

#define SETTINGS                                                                                   \
    .groups = CLI_KERNELS, .arguments = "[PRESET]", .max_arguments = 1, .tables = option_tables,   \
    .defaults = &surf_usual_settings, .settings_size = sizeof(surf_settings)

const cli_command *const surf_commands[] = {
    &(const cli_command){"verify", SETTINGS,
                         .summary =
                             "Compare the surf with its reference, on made-up bores and on a shore",
                         .example = "ocean-bench verify --model surf --details"},
    &(const cli_command){
        "sweep", SETTINGS,
        .summary = "Verify the surf, then time its step on the water that the shore has at --until",
        .example = "ocean-bench sweep --model surf beach --coarsen 8 --until 20"},
    &(const cli_command){
        "dump", SETTINGS, .options = shore_dump_options,
        .summary = "Write the fields of the shore and its surf to HDF5",
        .example = "ocean-bench dump --model surf beach --coarsen 16 --time 15,20 -o surf.h5"},
    &(const cli_command){
        "shore", SETTINGS,
        .summary = "Run the shallow-water model with breakers, foam, bubbles and wet sand",
        .example = "ocean-bench shore --surf beach --coarsen 8 --until 20 -o surf.h5"},
    NULL,
};
