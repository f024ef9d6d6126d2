/* The surf's parameters, knots and fields; docs/models/surf.md defines what they mean. SI units. */
#pragma once

#include "params/shore.h"

#include <stddef.h>

#define OB_SURF_NEVER (-1e6)   /* the clock of a front that no peel reaches */
#define OB_SURF_FRESH_LIFE 1.2 /* s */
#define OB_SURF_FILM_LIFE 4.0  /* s */
#define OB_SURF_REMNANT_LIFE 12.0
#define OB_SURF_FILM_YIELD 0.7     /* of the fresh foam that decays */
#define OB_SURF_REMNANT_YIELD 0.35 /* of the film that decays */
#define OB_SURF_SAND_FILM_LIFE 1.8 /* s; moisture has the shore's two times */

enum {
    OB_SURF_SLOTS = 3,      /* of a lane */
    OB_SURF_BUBBLES = 8,    /* of a slot */
    OB_SURF_MAP_PERIOD = 4, /* s */
};

typedef struct {
    int nx, ny; /* the shore's grid */
    double dx, dy, x0, y0;
    ob_shore_side sea;
    int lanes;
    int rate;              /* steps a second */
    double reach;          /* m, from a front to its toe and to its back */
    double least_drop;     /* m, of a new front */
    double breaking_ratio; /* of height to depth */
    double whitewater;     /* cover a second, at the heart of a breaker */
    double swash;          /* cover for each unit of convergence */
} ob_surf_params;

/* The least and the greatest value of each parameter that is also an option. */
#define OB_SURF_LANES_RANGE 1, 32768
#define OB_SURF_RATE_RANGE 10, 1000
#define OB_SURF_REACH_RANGE 1e-3, 1e3
#define OB_SURF_LEAST_DROP_RANGE 1e-4, 100
#define OB_SURF_BREAKING_RATIO_RANGE 0.01, 100

/* Of the parameters that do not follow from the shore. */
#define OB_SURF_DEFAULTS                                                                           \
    {                                                                                              \
        .rate = 30, .reach = 1.5, .least_drop = 0.08, .breaking_ratio = 0.78, .whitewater = 3,     \
        .swash = 0.5                                                                               \
    }

/* For the parent grid: the sea is the first side that waves come in by, or else the east, and
 * there are 857 lanes to 1536 cells. */
ob_surf_params ob_surf_defaults(const ob_shore_params *shore);

/* Puts the sea on that side, with the usual number of lanes along it. */
void ob_surf_face(ob_surf_params *params, ob_shore_side sea);

ob_status ob_surf_params_check(const ob_surf_params *params, ob_error *error);

enum { OB_SURF_KNOTS = 12, OB_SURF_KNOT_ROWS = 5 };

typedef struct {
    double u[OB_SURF_KNOTS], phase[OB_SURF_KNOT_ROWS];
    double x[OB_SURF_KNOT_ROWS][OB_SURF_KNOTS], y[OB_SURF_KNOT_ROWS][OB_SURF_KNOTS];
} ob_surf_knot_table;

extern const ob_surf_knot_table ob_surf_knots;

typedef enum { OB_SURF_BACK, OB_SURF_UNDERSIDE, OB_SURF_FLOOR } ob_surf_branch;

typedef enum { OB_SURF_EMPTY, OB_SURF_UNBROKEN, OB_SURF_BREAKING } ob_surf_front_state;

typedef enum {
    OB_SURF_STAGE_FLOW,
    OB_SURF_STAGE_TRACK,
    OB_SURF_STAGE_LINK,
    OB_SURF_STAGE_ARRIVE,
    OB_SURF_STAGE_PHASE,
    OB_SURF_STAGE_CARRY,
    OB_SURF_STAGE_FOAM,
    OB_SURF_STAGE_MAPS,
    OB_SURF_STAGE_SAND,
    OB_SURF_STAGE_BUBBLES,
    OB_SURF_STAGE_COUNT,
} ob_surf_stage;

extern const char *const ob_surf_stage_names[OB_SURF_STAGE_COUNT];

typedef enum {
    OB_SURF_PER_CELL,   /* [ny][nx] */
    OB_SURF_PER_FRONT,  /* [lane][slot] */
    OB_SURF_PER_BUBBLE, /* [lane][slot][bubble] */
    OB_SURF_EXTENT_COUNT,
} ob_surf_extent;

/* Grouped by extent. surf/layout.h has the same order. */
typedef enum {
    OB_SURF_FOAM_FRESH,
    OB_SURF_FOAM_FILM,
    OB_SURF_FOAM_REMNANT,
    OB_SURF_MAP_A_X,
    OB_SURF_MAP_A_Y,
    OB_SURF_MAP_A_TURN,
    OB_SURF_MAP_B_X,
    OB_SURF_MAP_B_Y,
    OB_SURF_MAP_B_TURN,
    OB_SURF_MAP_WEIGHT,
    OB_SURF_SAND_MOISTURE,
    OB_SURF_SAND_FILM,
    OB_SURF_FOAM_SOURCE,
    OB_SURF_VELOCITY_X,
    OB_SURF_VELOCITY_Y,
    OB_SURF_DIVERGENCE,
    OB_SURF_ROTATION,
    OB_SURF_STRAIN_1,
    OB_SURF_STRAIN_2,
    OB_SURF_DROP,
    OB_SURF_CARRIED_FRESH, /* these nine are in the order of the first nine */
    OB_SURF_CARRIED_FILM,
    OB_SURF_CARRIED_REMNANT,
    OB_SURF_CARRIED_A_X,
    OB_SURF_CARRIED_A_Y,
    OB_SURF_CARRIED_A_TURN,
    OB_SURF_CARRIED_B_X,
    OB_SURF_CARRIED_B_Y,
    OB_SURF_CARRIED_B_TURN,

    OB_SURF_FRONT_STATE,
    OB_SURF_FRONT_POSITION,
    OB_SURF_FRONT_HEIGHT,
    OB_SURF_FRONT_BASE,
    OB_SURF_FRONT_DEPTH,
    OB_SURF_FRONT_SPEED,
    OB_SURF_FRONT_OWN,
    OB_SURF_FRONT_LAST_PHASE,
    OB_SURF_FRONT_NEXT,
    OB_SURF_FRONT_COST,
    OB_SURF_FRONT_ELAPSED,
    OB_SURF_FRONT_PHASE,

    OB_SURF_BUBBLE_X,
    OB_SURF_BUBBLE_Y,
    OB_SURF_BUBBLE_HEIGHT,
    OB_SURF_BUBBLE_SPEED,
    OB_SURF_BUBBLE_RADIUS,
    OB_SURF_FIELD_COUNT,
} ob_surf_field;

typedef struct {
    ob_field_info info;
    ob_surf_extent extent;
    ob_surf_stage stage; /* which writes it */
    bool is_saved;       /* dumps hold it; these include all that the next step reads */
    double empty;        /* at the start, and in an empty slot */
} ob_surf_field_info;

extern const ob_surf_field_info ob_surf_fields[OB_SURF_FIELD_COUNT];

size_t ob_surf_extent_size(const ob_surf_params *params, ob_surf_extent extent);

/* Of all fields together. */
size_t ob_surf_value_count(const ob_surf_params *params);
