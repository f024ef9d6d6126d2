#include "reference/surf/decay.h"

#include "params/surf.h"

#include <math.h>

#define BUBBLE_DRAG 0.9
#define BUBBLE_LAG 0.09

double ref_bubble_terminal_speed(double radius)
{
    return sqrt(8 * OB_SHORE_GRAVITY * radius / (3 * BUBBLE_DRAG));
}

ref_bubble ref_bubble_advance(ref_bubble bubble, double radius, double water_velocity, double dt)
{
    const double settled = water_velocity + ref_bubble_terminal_speed(radius);
    const double gap = bubble.velocity - settled;
    return (ref_bubble){bubble.height + settled * dt - gap * BUBBLE_LAG * expm1(-dt / BUBBLE_LAG),
                        settled + gap * exp(-dt / BUBBLE_LAG)};
}

/* What a stage that decays at rate b holds after a time t of the supply exp(-a t). */
static double passed_on(double a, double b, double t)
{
    return -exp(-b * t) * expm1((b - a) * t) / (a - b);
}

/* The departure from the steady state decays as foam without a source does. */
ref_foam_stages ref_foam_stages_advance(ref_foam_stages foam, double source, double dt)
{
    const double a = 1 / OB_SURF_FRESH_LIFE, b = 1 / OB_SURF_FILM_LIFE,
                 c = 1 / OB_SURF_REMNANT_LIFE;
    const ref_foam_stages steady = {source / a, source * OB_SURF_FILM_YIELD / b,
                                    source * OB_SURF_FILM_YIELD * OB_SURF_REMNANT_YIELD / c};
    const double fresh = foam.fresh - steady.fresh, film = foam.film - steady.film;
    const double remnant = foam.remnant - steady.remnant;
    const double through_film = (passed_on(b, c, dt) - passed_on(a, c, dt)) / (a - b);
    return (ref_foam_stages){
        .fresh = steady.fresh + fresh * exp(-a * dt),
        .film = steady.film + film * exp(-b * dt) +
                OB_SURF_FILM_YIELD * a * fresh * passed_on(a, b, dt),
        .remnant = steady.remnant + remnant * exp(-c * dt) +
                   OB_SURF_REMNANT_YIELD * b *
                       (film * passed_on(b, c, dt) + OB_SURF_FILM_YIELD * a * fresh * through_film),
    };
}

ref_sand ref_sand_advance(ref_sand sand, double depth, double dt)
{
    if (depth > OB_SHORE_WET_DEPTH)
        return (ref_sand){1 - (1 - sand.pore) * exp(-dt / OB_SHORE_SOAK_TIME), 1};
    return (ref_sand){sand.pore * exp(-dt / OB_SHORE_DRYING_TIME),
                      sand.film * exp(-dt / OB_SURF_SAND_FILM_LIFE)};
}

double ref_sand_darkening(double pore)
{
    return 1 - 0.45 * pore;
}
