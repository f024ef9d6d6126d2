#include "models/shore/maker.h"

#include "core/memory.h"

#include <stdlib.h>

#define LONG_KD 0.3     /* below it, a plain open side reflects little, and needs no zone */
#define ACCURATE_KD 3.0 /* up to it, the phase speed is within 0.5 % */
#define HIGHEST_KD 5.0  /* there it is 5 % high; shorter waves are not made */
#define LEVEL_BED 0.02  /* a bed is level within this share of the incident side's depth */
#define UNEVEN_SIDE 0.25
#define MOST_LEFT_OUT 0.05 /* of the variance, without a warning */
#define SLOWEST_GROUP 0.3  /* over sqrt(g d), at HIGHEST_KD */

enum { LEAST_SWEEPS = 4, LEAST_ZONE = 20, GOOD_CELLS = 20, LEAST_CELLS = 4 /* a wavelength */ };

typedef struct {
    shore_scene *scene;
    const ob_warnings *warnings;
    ob_shore_grid given; /* the parent without its margins */
    shore_wave *of_series;
    const shore_wave *waves; /* those or the sea's, the strongest first */
    size_t count;
    double variance;      /* of all that were asked for */
    double highest_omega; /* that can be made */
    double omega, k;      /* of the typical wave, or 0 */
} planning;

static double omega_of(double k, double depth)
{
    const double third = k * depth * k * depth / 3;
    return k * sqrt(OB_SHORE_GRAVITY * depth * (1 + (OB_SHORE_ALPHA - 1) * third) /
                    (1 + OB_SHORE_ALPHA * third));
}

/* The dispersion relation is a quadratic in (kd)^2. */
double shore_wavenumber(double omega, double depth)
{
    const double w = omega * omega * depth / OB_SHORE_GRAVITY, b = 1 - OB_SHORE_ALPHA * w / 3;
    return sqrt(2 * w / (b + sqrt(b * b + 4 * (OB_SHORE_ALPHA - 1) * w / 3))) / depth;
}

static double greatest_depth(const ob_shore_grid *grid)
{
    double deepest = 0;
    for (size_t cell = 0; cell < shore_cell_count(grid); cell++)
        deepest = fmax(deepest, grid->depth ? grid->depth[cell] : -grid->bed[cell]);
    return deepest;
}

int shore_usual_sweeps(const ob_shore_grid *grid)
{
    return (int)fmax(LEAST_SWEEPS, ceil(greatest_depth(grid) / (2 * shore_least_spacing(grid))));
}

static double spacing_across(const ob_shore_grid *grid, ob_shore_side side)
{
    return side <= OB_SHORE_EAST ? grid->dx : grid->dy;
}

/* The greatest share by which a side's depth is off the incident side's mean. */
static double unevenness(const planning *plan, ob_shore_side side, bool with_land)
{
    double most = 0;
    for (int along = 0; along < shore_side_length(&plan->given, side); along++) {
        const double depth = shore_depth_by_side(&plan->given, side, 0, along);
        if (depth > 0 || with_land)
            most = fmax(most, fabs(depth / plan->scene->incident.depth - 1));
    }
    return most;
}

static double variance_below(const planning *plan, double omega)
{
    double sum = 0;
    for (const shore_wave *wave = plan->waves; wave < plan->waves + plan->count; wave++)
        sum += wave->omega <= omega ? wave->amplitude * wave->amplitude / 2 : 0;
    return sum;
}

static ob_status list_series(planning *plan, double calm, ob_error *error)
{
    free(plan->of_series);
    plan->of_series = NULL;
    OB_TRY(shore_list_series_waves(&plan->scene->series, plan->highest_omega, calm,
                                   &plan->of_series, &plan->count, &plan->variance, error));
    plan->waves = plan->of_series;
    return OB_OK;
}

/* Half of the variance lies below its frequency. Neither noise nor a shift of the mean moves that
 * far, as they do a peak or a mean period. */
static ob_status find_typical_wave(planning *plan, ob_error *error)
{
    const shore_incident *incident = &plan->scene->incident;
    const double depth = incident->depth, cell = spacing_across(&plan->given, incident->side);
    plan->highest_omega =
        omega_of(fmin(HIGHEST_KD / depth, 2 * M_PI / (LEAST_CELLS * cell)), depth);
    if (incident->waves) {
        plan->waves = incident->waves;
        plan->count = incident->wave_count;
        plan->variance = variance_below(plan, INFINITY);
    } else {
        OB_TRY(list_series(plan, 2 * M_PI / plan->highest_omega, error));
    }
    if (variance_below(plan, plan->highest_omega) < plan->variance / 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "most of the incident waves are shorter than the %.3g s that cells of %g m "
                       "carry in %.3g m of water; %s",
                       2 * M_PI / plan->highest_omega, cell, depth,
                       HIGHEST_KD / depth < 2 * M_PI / (LEAST_CELLS * cell)
                           ? "start the bed in shallower water"
                           : "use smaller cells");
    double low = 0;
    plan->omega = plan->variance > 0 ? plan->highest_omega : 0;
    while (plan->omega - low > 1e-9 * plan->omega) {
        const double middle = (low + plan->omega) / 2;
        *(variance_below(plan, middle) < plan->variance / 2 ? &low : &plan->omega) = middle;
    }
    plan->k = shore_wavenumber(plan->omega, depth);
    return OB_OK;
}

static void warn_of_resolution(const planning *plan)
{
    const shore_incident *incident = &plan->scene->incident;
    const bool is_row = incident->side <= OB_SHORE_EAST;
    double along = 0;
    for (size_t i = 0; incident->waves && i < incident->wave_count; i++) {
        const shore_wave *wave = &incident->waves[i];
        const double share = is_row ? sin(wave->direction) : cos(wave->direction);
        if (wave->omega <= 2 * plan->omega)
            along += pow(wave->amplitude * wave->wavenumber * share, 2) / 2;
    }
    const double turn = fmax(plan->k * spacing_across(&plan->given, incident->side),
                             along > 0 ? sqrt(along / plan->variance) *
                                             spacing_across(&plan->given, incident->side ^ 2)
                                       : 0);
    if (2 * M_PI < GOOD_CELLS * turn)
        ob_warn(plan->warnings,
                "the incident waves of %.3g s have %.3g cells a wavelength, and lose height below "
                "%d; use smaller cells",
                2 * M_PI / plan->omega, 2 * M_PI / turn, GOOD_CELLS);
    if (plan->k * incident->depth > ACCURATE_KD)
        ob_warn(plan->warnings,
                "the incident waves of %.3g s have kd = %.3g, and beyond %g they run too fast and "
                "enter too low; start the bed in shallower water",
                2 * M_PI / plan->omega, plan->k * incident->depth, ACCURATE_KD);
}

static ob_status check_child(const planning *plan, ob_error *error)
{
    const double depth = greatest_depth(&plan->scene->params.grids[OB_SHORE_CHILD]);
    if (plan->omega == 0)
        ob_warn(plan->warnings,
                "the child grid stays hydrostatic, so it is right only for waves "
                "longer than %.3g m",
                2 * M_PI * depth / SHORE_HYDROSTATIC_KD);
    else if (depth > 0 && shore_wavenumber(plan->omega, depth) * depth > SHORE_HYDROSTATIC_KD)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "a child grid stays hydrostatic, which suits waves of %.3g s in up to %.3g m "
            "of water, and this one is %.3g m deep; move it inshore, or leave it out "
            "and refine --bed",
            2 * M_PI / plan->omega, pow(omega_of(SHORE_HYDROSTATIC_KD, 1) / plan->omega, 2), depth);
    return OB_OK;
}

/* A wave keeps its frequency, and its phase and wavenumber along the incident side. */
static bool turn_inward(const planning *plan, const shore_wave *wave, ob_shore_wave *made)
{
    const shore_scene *scene = plan->scene;
    const ob_shore_side side = scene->incident.side;
    const ob_shore_grid *given = &plan->given;
    const int normal = side > OB_SHORE_EAST;
    const double whole = shore_wavenumber(wave->omega, scene->incident.depth);
    double k[2] = {wave->wavenumber * cos(wave->direction),
                   wave->wavenumber * sin(wave->direction)};
    if (wave->omega > plan->highest_omega || fabs(k[!normal]) >= whole)
        return false;
    const double entry[2] = {(side == OB_SHORE_EAST) * (given->nx - 1) * given->dx,
                             (side == OB_SHORE_NORTH) * (given->ny - 1) * given->dy};
    double phase = wave->phase + k[normal] * entry[normal];
    k[normal] = (side % 2 ? -1 : 1) * sqrt(whole * whole - k[!normal] * k[!normal]);
    phase -= k[0] * (entry[0] + scene->margins[OB_SHORE_WEST] * given->dx) +
             k[1] * (entry[1] + scene->margins[OB_SHORE_SOUTH] * given->dy);
    *made = (ob_shore_wave){wave->amplitude, remainder(phase, 2 * M_PI), k[0], k[1],
                            wave->omega / (2 * M_PI)};
    return true;
}

/* A record must come back as it was, while a sea's weakest waves only cost time. */
static ob_status make_waves(planning *plan, ob_error *error)
{
    shore_scene *scene = plan->scene;
    ob_shore_dispersion *dispersion = &scene->params.dispersion;
    const double wanted =
        (plan->of_series ? 0.99999 : 0.999) * variance_below(plan, plan->highest_omega);
    OB_TRY(OB_ALLOCATE(scene->made_waves, OB_SHORE_MAX_WAVES, error));
    dispersion->waves = scene->made_waves;
    double made = 0;
    for (size_t i = 0; plan->waves && i < plan->count && made < wanted &&
                       dispersion->wave_count < OB_SHORE_MAX_WAVES;
         i++) {
        if (turn_inward(plan, &plan->waves[i], &scene->made_waves[dispersion->wave_count])) {
            dispersion->wave_count++;
            made += pow(plan->waves[i].amplitude, 2) / 2;
        }
    }
    if (made < (1 - MOST_LEFT_OUT) * plan->variance)
        ob_warn(
            plan->warnings,
            "only %.0f %% of the incident waves' variance is made: the wave maker takes up to %d "
            "waves, of %.3g s or longer, that can travel in %.3g m of water",
            100 * made / plan->variance, OB_SHORE_MAX_WAVES, 2 * M_PI / plan->highest_omega,
            scene->incident.depth);
    return OB_OK;
}

static int zone_cells(const planning *plan, ob_shore_side side, double length)
{
    return (int)fmin(OB_SHORE_MAX_CELLS,
                     fmax(LEAST_ZONE, ceil(length / spacing_across(&plan->given, side))));
}

/* Without incident waves, a sponge is laid out for kd = 1. It absorbs longer waves as well. */
static void plan_open_side(const planning *plan, ob_shore_side side, ob_shore_zone *zone)
{
    const ob_shore_side entry = plan->scene->incident.side;
    double deepest = 0;
    for (int along = 0; along < shore_side_length(&plan->given, side); along++)
        deepest = fmax(deepest, shore_depth_by_side(&plan->given, side, 0, along));
    const bool is_lateral = plan->k > 0 && side / 2 != entry / 2;
    zone->makes_waves = is_lateral && unevenness(plan, side, true) <= LEVEL_BED;
    const double wavelength = 2 * M_PI * (plan->k > 0 ? 1 / plan->k : deepest);
    zone->cells = zone_cells(plan, side, (zone->makes_waves ? 1 : 2) * wavelength);
    if (is_lateral && !zone->makes_waves)
        ob_warn(
            plan->warnings,
            "the bed along the %s side is not level, so that side makes no waves and saps those "
            "that pass it; keep it some wavelengths from the place of interest, or make it a "
            "wall",
            shore_side_names[side]);
}

static ob_status lay_out_zones(planning *plan, int *reach, ob_error *error)
{
    shore_scene *scene = plan->scene;
    ob_shore_zone *zones = scene->params.dispersion.zones;
    const ob_shore_side entry = scene->incident.side;
    int cells[OB_SHORE_SIDE_COUNT] = {0}, apron = 0;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        if (side == entry && plan->k > 0)
            zones[side] = (ob_shore_zone){zone_cells(plan, side, 2 * M_PI / plan->k), true};
        else if (scene->params.boundaries[side].kind == OB_SHORE_OPEN)
            plan_open_side(plan, side, &zones[side]);
        else
            continue;
        cells[side] = zones[side].cells;
        scene->params.boundaries[side] = (ob_shore_boundary){.kind = OB_SHORE_WALL};
    }
    const double uneven = plan->k > 0 ? unevenness(plan, entry, false) : 0;
    apron = uneven > LEVEL_BED ? cells[entry] : 0;
    cells[entry] += apron;
    if (uneven > UNEVEN_SIDE)
        ob_warn(plan->warnings,
                "the depth along the %s side is up to %.0f %% off its mean of %.3g m. The incident "
                "waves are made at that mean, and shoal and turn before they reach the side",
                shore_side_names[entry], 100 * uneven, scene->incident.depth);
    *reach = cells[entry];
    if (zones[entry ^ 2].makes_waves || zones[entry ^ 3].makes_waves)
        *reach += shore_side_length(&plan->given, entry ^ 2) + cells[entry ^ 1];
    return cells[0] + cells[1] + cells[2] + cells[3] > 0
               ? shore_add_margins(scene, cells, apron, error)
               : OB_OK;
}

/* The zones hold a series' future and its past, so it needs that much calm before it repeats. */
static ob_status start_maker(planning *plan, int reach, ob_error *error)
{
    shore_scene *scene = plan->scene;
    ob_shore_dispersion *dispersion = &scene->params.dispersion;
    dispersion->ramp = plan->of_series ? 0 : 2 * 2 * M_PI / plan->omega;
    dispersion->end = OB_SHORE_MAX_TIME;
    if (plan->of_series) {
        const double calm = reach * spacing_across(&plan->given, scene->incident.side) /
                            (SLOWEST_GROUP * sqrt(OB_SHORE_GRAVITY * scene->incident.depth));
        dispersion->end = fmax(0, scene->series.times[scene->series.count - 1]) + calm;
        OB_TRY(list_series(plan, calm, error));
    }
    return make_waves(plan, error);
}

static ob_status plan_zones(planning *plan, ob_error *error)
{
    const shore_scene *scene = plan->scene;
    const ob_shore_boundary_kind kind = scene->params.boundaries[scene->incident.side].kind;
    const bool has_waves = scene->incident.waves || kind == OB_SHORE_SERIES;
    if (has_waves) {
        OB_TRY(find_typical_wave(plan, error));
    } else if (kind == OB_SHORE_GROUPS && scene->incident.depth > 0) {
        plan->omega = 2 * M_PI / SHORE_GROUPS_PERIOD;
        plan->k = shore_wavenumber(plan->omega, scene->incident.depth);
    }
    if (plan->k > 0)
        warn_of_resolution(plan);
    if (scene->params.grid_count > 1)
        OB_TRY(check_child(plan, error));
    bool keeps_sides =
        has_waves ? plan->k * scene->incident.depth < LONG_KD : kind == OB_SHORE_GROUPS;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        keeps_sides |= scene->params.boundaries[side].kind == OB_SHORE_TIDE;
    if (keeps_sides)
        return OB_OK;
    int reach = 0;
    OB_TRY(lay_out_zones(plan, &reach, error));
    return has_waves ? start_maker(plan, reach, error) : OB_OK;
}

/* Cells beside any side but a wall have no pressure, and a narrow grid may have no others. */
static ob_status refuse_narrow_grid(const ob_shore_params *params, ob_error *error)
{
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const int cells = shore_side_length(&params->grids[OB_SHORE_PARENT], side ^ 2);
        if (params->boundaries[side].kind != OB_SHORE_WALL && cells < 3)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--dispersive leaves the cells beside the %s side hydrostatic, and the "
                           "grid is only %d across; make that side a wall",
                           shore_side_names[side], cells);
    }
    return OB_OK;
}

ob_status shore_scene_disperse(shore_scene *scene, const ob_warnings *warnings, ob_error *error)
{
    ob_shore_params *params = &scene->params;
    planning plan = {scene, warnings, .given = params->grids[OB_SHORE_PARENT]};
    if (params->dispersion.sweeps == 0)
        params->dispersion.sweeps = shore_usual_sweeps(&plan.given);
    OB_TRY(ob_shore_params_check(params, error));
    const ob_status status = plan_zones(&plan, error);
    free(plan.of_series);
    OB_TRY(status);
    return refuse_narrow_grid(params, error);
}
