/* From the options to a shore's parameters: a preset or a user's coast, and its incident waves. */
#pragma once

#include "cli/command.h"
#include "io/grid_file.h"
#include "io/series_file.h"
#include "models/shore/faults.h"
#include "params/shore_presets/presets.h"

#include <math.h>

#define SHORE_MEMORY_REMEDY "use fewer cells, as a higher --coarsen gives"

/* Here sqrt(g d) is 4 % above the phase speed, and 12 % above the group speed. */
#define SHORE_HYDROSTATIC_KD 0.5

#define SHORE_GROUPS_PERIOD 6.5 /* s: the mean of the wave groups */

enum { SHORE_NOT_GIVEN = -1 };

/* A generous count of what the reference keeps. */
enum { SHORE_REFERENCE_CELL_BYTES = 256 };

/* NAN, SHORE_NOT_GIVEN and empty lists leave the choice to the preset. */
typedef struct {
    const char *bed, *level, *child_bed, *manning_map;
    ob_real_list cell, origin, child_cell, child_origin;
    double still_level, nodata, nodata_fill; /* an infinite `nodata` says that no value is one */
    ob_real_list coarsen;
    double wave_height, manning, infiltration, until;

    const char *incident, *incident_sea, *tide;
    double incident_every;
    int incident_side, tide_side;
    int sides[OB_SHORE_SIDE_COUNT];

    ob_shore_params scheme; /* all but the grids and the sides */
    int fault;

    ob_times times; /* of a dump */
    double warm_up; /* of a sweep */
} shore_settings;

#define SHORE_SETTINGS_DEFAULT                                                                     \
    {                                                                                              \
        .nodata = NAN, .nodata_fill = NAN, .wave_height = NAN, .manning = NAN,                     \
        .infiltration = NAN, .until = NAN, .incident_every = 0.05,                                 \
        .incident_side = SHORE_NOT_GIVEN, .tide_side = SHORE_NOT_GIVEN,                            \
        .sides = {SHORE_NOT_GIVEN, SHORE_NOT_GIVEN, SHORE_NOT_GIVEN, SHORE_NOT_GIVEN},             \
        .scheme = OB_SHORE_DEFAULTS                                                                \
    }

/* For an option's row: the second number of a range follows on into `.max`. */
#define WITHIN(range) .min = range

extern const ob_option shore_coast_options[], shore_wave_options[], shore_scheme_options[],
    shore_dump_options[];

/* The rows of a command's tables, whose settings start with a shore_settings. */
// clang-format off
#define SHORE_TABLES                                                                               \
    {"Coast", shore_coast_options, 0},                                                      \
    {"Sides and incident waves", shore_wave_options, 0},                                    \
    {"Scheme", shore_scheme_options, 0}
// clang-format on

/* Each ends in NULL. */
extern const char *const shore_side_names[];
extern const char *const shore_limiter_names[];

/* Rough water among islands, or a pool on sand. */
typedef struct {
    int nx, ny, child_nx, child_ny;
    double child_cell; /* over the parent's */
    double x0, y0;
    ob_shore_boundary_kind west; /* the east, the south and the north have the kinds that follow */
    bool is_harsh;               /* with torrents, and films that only fp64 can hold */
    bool needs_fp64;             /* its films lie so near the depths that the scheme tests */
    bool is_pool, fixed_wetness;
    bool has_tide; /* in place of the series */
    bool has_friction_map;
    bool is_deep; /* with waves, shoals and steps, walls where zones lie, and `west` elsewhere */
    int zones[OB_SHORE_SIDE_COUNT];  /* cells, negative for a sponge */
    bool same_along_x, same_along_y; /* of the waves that the zones make */
} shore_made_up;

typedef struct {
    const cli_call *call;
    const shore_settings *chosen;
    const char *preset; /* NULL for --bed or a made-up coast */
    double coarsen;
    double until; /* s; NAN for the usual end. --until overrides it */
    bool needs_reference;
    const shore_made_up *made_up; /* or NULL */
} shore_request;

/* The level is amplitude cos(k . r - omega t + phase), with r from the centre of cell (0, 0). */
typedef struct {
    double amplitude, omega; /* m, rad/s */
    double direction;        /* of travel, in rad anticlockwise from +x */
    double phase;
    double wavenumber; /* rad/m, at the depth of the sea's own scenario */
} shore_wave;

typedef struct {
    ob_shore_side side;
    double depth;      /* the mean over that side's wet cells */
    shore_wave *waves; /* of --incident-sea, the strongest first; else NULL */
    size_t wave_count;
    ob_level_series tables[OB_SHORE_SIDE_COUNT]; /* of those waves, on the sides that they cross */
} shore_incident;

typedef struct {
    ob_shore_params params;
    shore_fault fault;
    bool is_made_up, is_harsh;
    double until;
    char name[256];
    json_t *identity; /* all that shapes the result but the times, with digests for the arrays */

    ob_shore_case preset;
    double *beds[OB_SHORE_MAX_GRIDS], *depths[OB_SHORE_MAX_GRIDS], *frictions[OB_SHORE_MAX_GRIDS];
    double shift[2];        /* by which --origin moves what files place */
    ob_level_series series; /* of --incident or --tide */
    shore_incident incident;

    int margins[OB_SHORE_SIDE_COUNT]; /* the cells that the dispersive model has added */
    double *widened;                  /* the parent's planes with them */
    ob_shore_wave *made_waves;
} shore_scene;

/* Only --incident-sea needs the device, which may be NULL. Destroy also follows a failure. */
ob_status shore_scene_create(const shore_request *request, ob_device *device, shore_scene *scene,
                             ob_error *error);
void shore_scene_destroy(shore_scene *scene);

/* A new object for a report's `scenario`: the identity, the end and the input files' names. */
json_t *shore_scene_json(const shore_scene *scene, const shore_settings *chosen);

/* A grid file that must lie on the parent's cells. Free its values even after a failure. */
ob_status shore_read_map(const char *name, const shore_scene *scene, ob_grid_file *file,
                         ob_error *error);

static inline int shore_cell_by_side(const ob_shore_grid *grid, ob_shore_side side, int inward,
                                     int along)
{
    const bool is_row = side <= OB_SHORE_EAST;
    const int across = side % 2 ? (is_row ? grid->nx : grid->ny) - 1 - inward : inward;
    return is_row ? along * grid->nx + across : across * grid->nx + along;
}

/* Along an axis of more than one cell; infinite without one. */
static inline double shore_least_spacing(const ob_shore_grid *grid)
{
    return fmin(grid->nx > 1 ? grid->dx : INFINITY, grid->ny > 1 ? grid->dy : INFINITY);
}

static inline int shore_side_length(const ob_shore_grid *grid, ob_shore_side side)
{
    return side <= OB_SHORE_EAST ? grid->ny : grid->nx;
}

/* The still depth of a cell that lies `inward` cells from a side; 0 on land. */
double shore_depth_by_side(const ob_shore_grid *grid, ob_shore_side side, int inward, int along);

/* The part of a vector that points into the grid from a side. */
static inline double shore_inward(ob_shore_side side, double x, double y)
{
    return (side <= OB_SHORE_EAST ? x : y) * (side % 2 ? -1 : 1);
}

/* The greatest distance of its levels from still water. */
double shore_series_reach(const ob_shore_series *series);

/* Roughly the greatest level that comes in from a table or the wave maker, in m. */
double shore_incident_reach(const ob_shore_params *params);

bool shore_has_groups(const ob_shore_params *params);

static inline size_t shore_cell_count(const ob_shore_grid *grid)
{
    return (size_t)grid->nx * grid->ny;
}

/* Within 1 either way, a few cells long, and never the same twice. */
double shore_ripple(double i, double j, int kind);

/* Puts waves on the grid's water, puddles on its land, and currents that are supercritical in
 * places. Its state then lies in `planes`. */
enum { SHORE_ROUGH_PLANES = 4 };
void shore_roughen(ob_shore_grid *grid, double depth_scale, bool is_harsh, double *planes);

/* Gives the dispersion so many waves in all directions for water of that depth, in `waves`. */
enum { SHORE_MADE_UP_WAVES = 67 };
void shore_make_up_waves(ob_shore_params *params, double depth, ob_shore_wave *waves);

/* Gives the grid a map of friction, from 0 to its own Manning's n, in `plane`. */
void shore_vary_friction(ob_shore_grid *grid, double *plane);

/* Steps of shore_scene_create(): made_up.c, coast.c, incident.c, tide.c and identity.c. */
ob_status shore_scene_make_up(const shore_made_up *plan, shore_scene *scene, ob_error *error);
ob_status shore_scene_read_coast(const shore_request *request, shore_scene *scene, ob_error *error);
ob_status shore_scene_set_sides(const shore_request *request, ob_device *device, shore_scene *scene,
                                ob_error *error);
ob_status shore_scene_set_tide(const shore_request *request, shore_scene *scene, ob_error *error);
void shore_warn_of_dry_rim(const shore_scene *scene, bool has_tide, const ob_warnings *warnings);
void shore_scene_identify(const shore_request *request, shore_scene *scene);
