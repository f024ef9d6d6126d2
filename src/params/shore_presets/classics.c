/* The presets with a known answer. */
#include "params/shore_presets/plan.h"

#include <math.h>

#define SOLITARY_TOE 19.85 /* m offshore, where the slope reaches the depth of 1 m */
#define SOLITARY_CELL 0.05

/* The share of a cell that lies behind a dam, `distance` being that of its centre beyond it. */
static double behind_dam(double distance, double dx)
{
    return fmin(fmax(0.5 - round(2 * distance / dx) / 2, 0), 1);
}

static ob_case_water ritter(ob_case_place place)
{
    return (ob_case_water){.level = OB_RITTER_DEPTH * behind_dam(place.x + place.y, place.dx)};
}

/* The walls stand so far from the judged square that nothing they reflect reaches it in time. */
ob_case_plan ob_plan_ritter(const ob_shore_case_options *options)
{
    (void)options;
    const double half = OB_RITTER_SQUARE;
    return (ob_case_plan){.grids = {{200, 200, -half, half, -half, half, .start = ritter}},
                          .duration = 6};
}

static ob_case_water stoker(ob_case_place place)
{
    const double step = OB_STOKER_UPSTREAM - OB_STOKER_DOWNSTREAM;
    return (ob_case_water){.level = OB_STOKER_DOWNSTREAM + step * behind_dam(place.x, place.dx)};
}

ob_case_plan ob_plan_stoker(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){.grids = {{400, 1, -5, 5, 0, 1, .start = stoker}}, .duration = 1};
}

static ob_case_water thacker(ob_case_place place)
{
    const double curvature = OB_THACKER_DEPTH / (OB_THACKER_RADIUS * OB_THACKER_RADIUS);
    return (ob_case_water){
        .bed = curvature * (place.x * place.x + place.y * place.y) - OB_THACKER_DEPTH,
        .level = curvature * OB_THACKER_OFFSET * (2 * place.x - OB_THACKER_OFFSET),
        .v = OB_THACKER_OFFSET * sqrt(2 * OB_SHORE_GRAVITY * curvature),
    };
}

/* Three turns of the bowl. */
ob_case_plan ob_plan_thacker(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){.grids = {{100, 100, -2, 2, -2, 2, .start = thacker}},
                          .duration = 13.4571};
}

static ob_case_water uniform_flow(ob_case_place place)
{
    (void)place;
    return (ob_case_water){-OB_UNIFORM_DEPTH, 0, OB_UNIFORM_U, OB_UNIFORM_V};
}

ob_case_plan ob_plan_uniform_flow(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){
        .grids = {{32, 32, 0, 32, 0, 32, OB_UNIFORM_MANNING, .start = uniform_flow}},
        .sides = {OB_SHORE_FREE, OB_SHORE_FREE, OB_SHORE_FREE, OB_SHORE_FREE},
        .duration = 20,
    };
}

/* Cosines, so that the walls' mirror images are smooth too. */
static ob_case_water smooth_wave(ob_case_place place)
{
    const double x = M_PI * place.x / 10, y = M_PI * place.y / 10;
    return (ob_case_water){.bed = -1 + 0.2 * cos(2 * x) * cos(y),
                           .level = 0.05 * cos(x) * cos(2 * y)};
}

ob_case_plan ob_plan_smooth_wave(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){.grids = {{128, 128, 0, 10, 0, 10, .start = smooth_wave}}, .duration = 1};
}

static double solitary_wavenumber(double height)
{
    return sqrt(0.75 * height);
}

/* Where the wave starts, so that it has a twentieth of its height at the toe. */
static double solitary_crest(double height)
{
    return SOLITARY_TOE + acosh(sqrt(20)) / solitary_wavenumber(height);
}

static ob_case_water solitary(ob_case_place place)
{
    const double height = place.options->wave_height;
    const double level =
        height / pow(cosh(solitary_wavenumber(height) * (place.x - solitary_crest(height))), 2);
    return (ob_case_water){.bed = -fmin(place.x / SOLITARY_TOE, 1),
                           .level = level,
                           .u = -level * sqrt(OB_SHORE_GRAVITY)};
}

/* The flume grows with the wave: land above any run-up, and sea for all but 2e-4 of its tail. */
ob_case_plan ob_plan_solitary(const ob_shore_case_options *options)
{
    const double height = options->wave_height, crest = solitary_crest(height);
    const double west = -2 * ceil(1 + 25 * sqrt(height));
    const double east = 2 * ceil((crest + 5 / solitary_wavenumber(height)) / 2);
    return (ob_case_plan){
        .grids = {{(int)lround((east - west) / SOLITARY_CELL), 1, west, east, 0, 1,
                   options->manning, .start = solitary}},
        .sides = {[OB_SHORE_EAST] = OB_SHORE_OPEN},
        .duration = (crest + 32) / sqrt(OB_SHORE_GRAVITY),
    };
}
