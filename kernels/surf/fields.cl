/* The planes of the surf's three buffers, in the order of src/params/surf.h. */

enum { SURF_SLOTS = 3, SURF_BUBBLES = 8 };

enum {
    SURF_FOAM_FRESH,
    SURF_FOAM_FILM,
    SURF_FOAM_REMNANT,
    SURF_MAP_A, /* the offset along x and y, then the turn */
    SURF_MAP_B = SURF_MAP_A + 3,
    SURF_MAP_WEIGHT = SURF_MAP_B + 3,
    SURF_SAND_MOISTURE,
    SURF_SAND_FILM,
    SURF_FOAM_SOURCE,
    SURF_VELOCITY_X,
    SURF_VELOCITY_Y,
    SURF_DIVERGENCE,
    SURF_ROTATION,
    SURF_STRAIN_1,
    SURF_STRAIN_2,
    SURF_DROP,
    SURF_CARRIED, /* the foam and the maps again */
};

enum {
    FRONT_STATE,
    FRONT_POSITION,
    FRONT_HEIGHT,
    FRONT_BASE,
    FRONT_DEPTH,
    FRONT_SPEED,
    FRONT_OWN,
    FRONT_LAST_PHASE,
    FRONT_NEXT,
    FRONT_COST,
    FRONT_ELAPSED,
    FRONT_PHASE,
};

enum { FRONT_IS_EMPTY, FRONT_IS_UNBROKEN, FRONT_IS_BREAKING };

enum { BUBBLE_X, BUBBLE_Y, BUBBLE_HEIGHT, BUBBLE_SPEED, BUBBLE_RADIUS };

/* Where to read the patch of a foam pattern that is centred on `centre`, for the material point m
 * of a map: the patch follows the water without its rigid rotation. */
INLINE real2 pattern_point(real2 m, real turn, real2 centre)
{
    return centre + rotated(m - centre, (real2)(cos(turn), sin(turn)));
}
