/* The presets with made-up ground: the beach, where x is the distance offshore, and the basin. */
#include "params/shore_groups.h"
#include "params/shore_presets/plan.h"

#include <math.h>

#define SAND_MANNING 0.019
#define ROCK_MANNING 0.038
#define SAND_INFILTRATION 0.002

enum { ROCK_COUNT = 30 };

static double bell(double distance, double width)
{
    return exp(-distance * distance / (width * width));
}

/* A plane slope, two winding bars with rip channels, and a reef that breaks the surface. */
static ob_case_water sand(ob_case_place place)
{
    const double x = place.x, y = place.y, turn = 2 * M_PI * y;
    const double inner_bar =
        0.45 * bell(x - 16 - 2 * sin(turn / 73), 3) * (0.7 + 0.3 * cos(turn / 55));
    const double outer_bar =
        0.6 * bell(x - 32 - 2.5 * sin(turn / 110 + 1), 4) * (0.8 + 0.2 * cos(turn / 88));
    const double reef = 1.7 * bell(x - 23, 4.5) * bell(y - 165, 13);
    return (ob_case_water){.bed = -OB_GROUPS_SLOPE * x + inner_bar + outer_bar + reef};
}

/* Evenly spread in [0, 1) without a pattern, for an irrational step. */
static double scatter(int number, double step)
{
    return fmod((number + 1) * step, 1);
}

/* Boulders on the sand, clear of the child's rim: some drowned, some awash, some always dry. */
static ob_case_water rocks(ob_case_place place)
{
    double rise = 0;
    for (int rock = 0; rock < ROCK_COUNT; rock++) {
        const double x = -1.5 + 7 * scatter(rock, 0.618034),
                     y = 63 + 50.0 * rock / (ROCK_COUNT - 1);
        const double radius = 0.7 + 0.8 * scatter(rock, M_SQRT2);
        const double inside =
            1 - ((place.x - x) * (place.x - x) + (place.y - y) * (place.y - y)) / (radius * radius);
        if (inside > 0)
            rise = fmax(rise, radius * (0.25 + 0.65 * scatter(rock, M_E)) * inside * inside);
    }
    return (ob_case_water){.bed = sand(place).bed + rise};
}

ob_case_plan ob_plan_beach(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){
        .grids = {{768, 1536, -96, OB_GROUPS_ENTRY, 0, 220, SAND_MANNING, SAND_INFILTRATION, sand},
                  {256, 1536, -4, 8, 60, 116, ROCK_MANNING, 0, rocks}},
        .sides = {[OB_SHORE_EAST] = OB_SHORE_GROUPS},
        .duration = 60,
    };
}

/* Without friction, which would damp the currents that this case is meant to expose. */
ob_case_plan ob_plan_lake(const ob_shore_case_options *options)
{
    ob_case_plan plan = ob_plan_beach(options);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        plan.grids[id].manning = plan.grids[id].infiltration = 0;
    plan.sides[OB_SHORE_EAST] = OB_SHORE_OPEN;
    plan.duration = 10;
    return plan;
}

/* A mound of water collapses against an island and a sandy shore. */
static ob_case_water basin(ob_case_place place)
{
    const double island = 0.5 * bell(hypot(place.x - 5, place.y - 6.5), 1);
    return (ob_case_water){.bed = -0.6 + 0.075 * place.x + island,
                           .level = 0.4 * bell(hypot(place.x - 2.5, place.y - 3.5), 1.2)};
}

ob_case_plan ob_plan_basin(const ob_shore_case_options *options)
{
    (void)options;
    return (ob_case_plan){
        .grids = {{128, 128, 0, 10, 0, 10, SAND_MANNING, SAND_INFILTRATION, basin}},
        .duration = 10};
}
