#include "params/surf.h"

#include <math.h>

static ob_shore_side sea_side(const ob_shore_params *shore)
{
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const ob_shore_boundary_kind kind = shore->boundaries[side].kind;
        if (kind == OB_SHORE_GROUPS || kind == OB_SHORE_SERIES)
            return side;
    }
    return OB_SHORE_EAST;
}

void ob_surf_face(ob_surf_params *params, ob_shore_side sea)
{
    params->sea = sea;
    params->lanes = (int)lround((sea <= OB_SHORE_EAST ? params->ny : params->nx) * 857.0 / 1536);
}

ob_surf_params ob_surf_defaults(const ob_shore_params *shore)
{
    const ob_shore_grid *grid = &shore->grids[OB_SHORE_PARENT];
    ob_surf_params params = OB_SURF_DEFAULTS;
    params.nx = grid->nx;
    params.ny = grid->ny;
    params.dx = grid->dx;
    params.dy = grid->dy;
    params.x0 = grid->x0;
    params.y0 = grid->y0;
    ob_surf_face(&params, sea_side(shore));
    return params;
}

ob_status ob_surf_params_check(const ob_surf_params *params, ob_error *error)
{
    const struct {
        const char *name;
        double value, least, most;
    } ranges[] = {
        {"number of cells along x", params->nx, 1, OB_SHORE_MAX_CELLS},
        {"number of cells along y", params->ny, 1, OB_SHORE_MAX_CELLS},
        {"cell size along x", params->dx, OB_SHORE_CELL_RANGE},
        {"cell size along y", params->dy, OB_SHORE_CELL_RANGE},
        {"seaward side", params->sea, 0, OB_SHORE_SIDE_COUNT - 1},
        {"number of lanes", params->lanes, OB_SURF_LANES_RANGE},
        {"rate", params->rate, OB_SURF_RATE_RANGE},
        {"reach", params->reach, OB_SURF_REACH_RANGE},
        {"reach in cells (--front-reach)",
         params->reach / (params->sea <= OB_SHORE_EAST ? params->dx : params->dy), 0,
         OB_SHORE_MAX_CELLS},
        {"least drop", params->least_drop, OB_SURF_LEAST_DROP_RANGE},
        {"breaking ratio", params->breaking_ratio, OB_SURF_BREAKING_RATIO_RANGE},
        {"whitewater", params->whitewater, 0, 1e3},
        {"swash", params->swash, 0, 1e3},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most))
            return OB_FAIL(error, OB_BAD_INPUT, "the surf's %s is %g; it must be from %g to %g",
                           ranges[i].name, ranges[i].value, ranges[i].least, ranges[i].most);
    return OB_OK;
}

size_t ob_surf_extent_size(const ob_surf_params *params, ob_surf_extent extent)
{
    if (extent == OB_SURF_PER_CELL)
        return (size_t)params->nx * params->ny;
    return (size_t)params->lanes * OB_SURF_SLOTS *
           (extent == OB_SURF_PER_BUBBLE ? OB_SURF_BUBBLES : 1);
}

size_t ob_surf_value_count(const ob_surf_params *params)
{
    size_t count = 0;
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        count += ob_surf_extent_size(params, ob_surf_fields[field].extent);
    return count;
}

const ob_surf_knot_table ob_surf_knots = {
    .u = {0, 0.15, 0.3, 0.42, 0.51, 0.56, 0.61, 0.65, 0.7, 0.77, 0.88, 1},
    .phase = {0, 0.32, 0.5, 0.77, 1},
    .x = {{-3, -2.1, -1.3, -0.7, -0.25, 0, 0.2, 0.4, 0.65, 1.1, 2, 3},
          {-3, -2, -1.15, -0.5, 0, 0.2, 0.32, 0.36, 0.42, 0.75, 1.9, 3},
          {-3, -1.9, -1, -0.3, 0.25, 0.62, 0.8, 0.55, 0.3, 0.7, 1.9, 3},
          {-3, -1.8, -0.85, -0.1, 0.55, 1.25, 1.55, 1.05, 0.45, 0.85, 2, 3},
          {-3, -1.7, -0.7, 0.1, 0.8, 1.3, 1.65, 1.75, 1.85, 2.1, 2.5, 3}},
    .y = {{0, 0.1, 0.35, 0.6, 0.7, 0.68, 0.62, 0.53, 0.4, 0.18, 0.03, 0},
          {0, 0.12, 0.45, 0.82, 0.95, 0.91, 0.78, 0.62, 0.42, 0.1, 0.01, 0},
          {0, 0.13, 0.48, 0.88, 1, 0.95, 0.8, 0.68, 0.42, 0.04, 0, 0},
          {0, 0.12, 0.44, 0.8, 0.9, 0.68, 0.2, 0.3, 0.25, 0, 0, 0},
          {0, 0.08, 0.26, 0.42, 0.48, 0.42, 0.26, 0.18, 0.1, 0, 0, 0}},
};

const char *const ob_surf_stage_names[OB_SURF_STAGE_COUNT] = {
    "flow", "track", "link", "arrive", "phase", "carry", "foam", "maps", "sand", "bubbles"};

#define NAMED(name, units, meaning) .info = {name, units, .long_name = (meaning)}
#define CELL(stage) OB_SURF_PER_CELL, OB_SURF_STAGE_##stage
#define FRONT(stage) OB_SURF_PER_FRONT, OB_SURF_STAGE_##stage
#define BUBBLE(stage) OB_SURF_PER_BUBBLE, OB_SURF_STAGE_##stage

const ob_surf_field_info ob_surf_fields[OB_SURF_FIELD_COUNT] = {
    [OB_SURF_FOAM_FRESH] = {NAMED("foam_fresh", "1", "cover of fresh whitewater"), CELL(FOAM), true,
                            0},
    [OB_SURF_FOAM_FILM] = {NAMED("foam_film", "1", "cover of draining foam film"), CELL(FOAM), true,
                           0},
    [OB_SURF_FOAM_REMNANT] = {NAMED("foam_remnant", "1", "cover of remnant foam lines"), CELL(FOAM),
                              true, 0},
    [OB_SURF_MAP_A_X] = {NAMED("map_a_x", "m", "offset of material map a along x"), CELL(MAPS),
                         true, 0},
    [OB_SURF_MAP_A_Y] = {NAMED("map_a_y", "m", "offset of material map a along y"), CELL(MAPS),
                         true, 0},
    [OB_SURF_MAP_A_TURN] = {NAMED("map_a_turn", "rad", "rigid rotation since map a was reset"),
                            CELL(MAPS), true, 0},
    [OB_SURF_MAP_B_X] = {NAMED("map_b_x", "m", "offset of material map b along x"), CELL(MAPS),
                         true, 0},
    [OB_SURF_MAP_B_Y] = {NAMED("map_b_y", "m", "offset of material map b along y"), CELL(MAPS),
                         true, 0},
    [OB_SURF_MAP_B_TURN] = {NAMED("map_b_turn", "rad", "rigid rotation since map b was reset"),
                            CELL(MAPS), true, 0},
    [OB_SURF_MAP_WEIGHT] = {NAMED("map_weight", "1", "weight of material map a"), CELL(MAPS), true,
                            0},
    [OB_SURF_SAND_MOISTURE] = {NAMED("sand_moisture", "1", "pore moisture, which darkens sand"),
                               CELL(SAND), true, 0},
    [OB_SURF_SAND_FILM] = {NAMED("sand_film", "1", "surface film, which makes sand glossy"),
                           CELL(SAND), true, 0},
    [OB_SURF_FOAM_SOURCE] = {NAMED("foam_source", "s-1", "new whitewater"), CELL(FOAM), false, 0},
    [OB_SURF_VELOCITY_X] = {NAMED("velocity_x", "m s-1", "velocity of wet cells along x"),
                            CELL(FLOW), false, 0},
    [OB_SURF_VELOCITY_Y] = {NAMED("velocity_y", "m s-1", "velocity of wet cells along y"),
                            CELL(FLOW), false, 0},
    [OB_SURF_DIVERGENCE] = {NAMED("divergence", "s-1", "divergence of the velocity"), CELL(FLOW),
                            false, 0},
    [OB_SURF_ROTATION] = {NAMED("rotation", "rad s-1", "rate of rigid rotation"), CELL(FLOW), false,
                          0},
    [OB_SURF_STRAIN_1] = {NAMED("strain_1", "s-1", "normal strain rate"), CELL(FLOW), false, 0},
    [OB_SURF_STRAIN_2] = {NAMED("strain_2", "s-1", "shear strain rate"), CELL(FLOW), false, 0},
    [OB_SURF_DROP] = {NAMED("drop", "m", "fall of the surface towards the land"), CELL(FLOW), false,
                      0},
    [OB_SURF_CARRIED_FRESH] = {NAMED("carried_fresh", "1", "foam_fresh after advection"),
                               CELL(CARRY), false, 0},
    [OB_SURF_CARRIED_FILM] = {NAMED("carried_film", "1", "foam_film after advection"), CELL(CARRY),
                              false, 0},
    [OB_SURF_CARRIED_REMNANT] = {NAMED("carried_remnant", "1", "foam_remnant after advection"),
                                 CELL(CARRY), false, 0},
    [OB_SURF_CARRIED_A_X] = {NAMED("carried_a_x", "m", "map_a_x after advection"), CELL(CARRY),
                             false, 0},
    [OB_SURF_CARRIED_A_Y] = {NAMED("carried_a_y", "m", "map_a_y after advection"), CELL(CARRY),
                             false, 0},
    [OB_SURF_CARRIED_A_TURN] = {NAMED("carried_a_turn", "rad", "map_a_turn after advection"),
                                CELL(CARRY), false, 0},
    [OB_SURF_CARRIED_B_X] = {NAMED("carried_b_x", "m", "map_b_x after advection"), CELL(CARRY),
                             false, 0},
    [OB_SURF_CARRIED_B_Y] = {NAMED("carried_b_y", "m", "map_b_y after advection"), CELL(CARRY),
                             false, 0},
    [OB_SURF_CARRIED_B_TURN] = {NAMED("carried_b_turn", "rad", "map_b_turn after advection"),
                                CELL(CARRY), false, 0},
    [OB_SURF_FRONT_STATE] = {NAMED("front_state", "1", "0 no front, 1 unbroken, 2 breaking"),
                             FRONT(TRACK), true, 0},
    [OB_SURF_FRONT_POSITION] = {NAMED("front_position", "m",
                                      "coordinate of the front along its lane"),
                                FRONT(TRACK), true, 0},
    [OB_SURF_FRONT_HEIGHT] = {NAMED("front_height", "m", "breaker height"), FRONT(TRACK), true, 0},
    [OB_SURF_FRONT_BASE] = {NAMED("front_base", "m", "water level ahead of the front"),
                            FRONT(TRACK), true, 0},
    [OB_SURF_FRONT_DEPTH] = {NAMED("front_depth", "m", "depth of the bed below that level"),
                             FRONT(TRACK), true, 0},
    [OB_SURF_FRONT_SPEED] = {NAMED("front_speed", "m s-1", "speed of peeling"), FRONT(TRACK), true,
                             0},
    [OB_SURF_FRONT_OWN] = {NAMED("front_own", "s", "front_elapsed without the neighbours"),
                           FRONT(TRACK), false, OB_SURF_NEVER},
    [OB_SURF_FRONT_LAST_PHASE] = {NAMED("front_last_phase", "1", "front_phase a step ago"),
                                  FRONT(TRACK), false, 0},
    [OB_SURF_FRONT_NEXT] = {NAMED("front_next", "1", "slot of this crest in the next lane, or -1"),
                            FRONT(LINK), true, -1},
    [OB_SURF_FRONT_COST] = {NAMED("front_cost", "s", "time to peel to the next lane"), FRONT(LINK),
                            false, 0},
    [OB_SURF_FRONT_ELAPSED] = {NAMED("front_elapsed", "s",
                                     "time since steepening began; -1e6 for never"),
                               FRONT(ARRIVE), true, OB_SURF_NEVER},
    [OB_SURF_FRONT_PHASE] = {NAMED("front_phase", "1", "breaking phase"), FRONT(PHASE), true, 0},
    [OB_SURF_BUBBLE_X] = {NAMED("bubble_x", "m", "x of the bubble"), BUBBLE(BUBBLES), true, 0},
    [OB_SURF_BUBBLE_Y] = {NAMED("bubble_y", "m", "y of the bubble"), BUBBLE(BUBBLES), true, 0},
    [OB_SURF_BUBBLE_HEIGHT] = {NAMED("bubble_height", "m", "height of the bubble above the bed"),
                               BUBBLE(BUBBLES), true, 0},
    [OB_SURF_BUBBLE_SPEED] = {NAMED("bubble_speed", "m s-1", "upward speed of the bubble"),
                              BUBBLE(BUBBLES), true, 0},
    [OB_SURF_BUBBLE_RADIUS] = {NAMED("bubble_radius", "m", "radius of the bubble; 0 for none"),
                               BUBBLE(BUBBLES), true, 0},
};
