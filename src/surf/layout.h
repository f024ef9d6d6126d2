/* What the surf's host code and its kernels both read, and any kernel that draws the surf. */
#ifndef OB_SURF_LAYOUT_H
#define OB_SURF_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/surf.h>
#endif

enum { SURF_SLOTS = 3, SURF_BUBBLES = 8 };
OB_SAME_VALUE(SURF_SLOTS, OB_SURF_SLOTS);
OB_SAME_VALUE(SURF_BUBBLES, OB_SURF_BUBBLES);

enum { SURF_MOST_STRETCHES = 64 }; /* into which a work-group divides the search of a lane */

/* The planes of the three buffers: of cells, of fronts and of bubbles. */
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

enum { BUBBLE_X, BUBBLE_Y, BUBBLE_HEIGHT, BUBBLE_SPEED, BUBBLE_RADIUS };

/* The host finds a field's plane by its place in the table of fields. `verify` compares each field,
 * so it sees an order that differs within a buffer. */
OB_SAME_VALUE(SURF_CARRIED + SURF_MAP_WEIGHT, OB_SURF_FRONT_STATE);
OB_SAME_VALUE(FRONT_PHASE + 1, OB_SURF_BUBBLE_X - OB_SURF_FRONT_STATE);
OB_SAME_VALUE(BUBBLE_RADIUS + 1, OB_SURF_FIELD_COUNT - OB_SURF_BUBBLE_X);

enum { FRONT_IS_EMPTY, FRONT_IS_UNBROKEN, FRONT_IS_BREAKING };
OB_SAME_VALUE(FRONT_IS_UNBROKEN, OB_SURF_UNBROKEN);
OB_SAME_VALUE(FRONT_IS_BREAKING, OB_SURF_BREAKING);

enum { SECTION_BACK, SECTION_UNDERSIDE, SECTION_FLOOR };
OB_SAME_VALUE(SECTION_UNDERSIDE, OB_SURF_UNDERSIDE);
OB_SAME_VALUE(SECTION_FLOOR, OB_SURF_FLOOR);

typedef struct {
    cl_int nx, ny;
    cl_int pitch, origin, plane_size; /* of the shore's planes */
    cl_int cell_plane_size;
    cl_int lanes;
    cl_int lanes_run_north; /* so that x and y are exchanged */
    cl_int landward;        /* 1 or -1 */
    cl_int window;          /* the reach, in cells */
} surf_layout;

typedef struct {
    ob_real x0, y0, dx, dy;
    ob_real reach, least_drop, breaking_ratio, whitewater, swash;
} surf_constants;

/* Worked out in double by the host. Changes are relative, so slow decays lose no digits. */
typedef struct {
    ob_real dt;
    ob_real map_resets[2]; /* 1 or 0 */
    ob_real map_share;
    ob_real foam_change[3][4]; /* from the three stages and the source */
    ob_real soak, dry, drain;
} surf_step;

/* What a front has heard, and from how far along its crest either way it will hear next. Only its
 * size matters to the host. */
typedef struct {
    ob_real elapsed, cost[2];
    cl_int source[2]; /* a front, or -1 */
} relay;

typedef struct {
    ob_real origin[3]; /* towards the land, along the crest and up */
    ob_real height, phase;
} ob_breaker;

typedef struct {
    ob_breaker before, front, after;
    ob_real u;                /* for the point, its slope and the normal */
    ob_real x, branch, steps; /* for the inverse */
    ob_real material[2], turn, centre[2];
} ob_section_query;

typedef struct {
    ob_real point[2], slope[2], inverse, landing, normal[3], pattern[2];
} ob_section_answer;

#endif
