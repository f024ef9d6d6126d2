/* What the kernels and the reference both take from params/, so that no comparison of the two can
 * find it wrong. The values are those of docs/models/surf.md and docs/guide/surf.md. The knots are
 * not among them: the kernels have their own. */
#include "core/memory.h"
#include "params/surf.h"
#include "support/test.h"

#include <strings.h>

START_TEST(the_constants_and_defaults_are_the_documented_ones)
{
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[0] = (ob_shore_grid){.nx = 768, .ny = 1536};
    const ob_surf_params usual = ob_surf_defaults(&shore);
    const double pairs[][2] = {
        {OB_SURF_FRESH_LIFE, 1.2},
        {OB_SURF_FILM_LIFE, 4},
        {OB_SURF_REMNANT_LIFE, 12},
        {OB_SURF_FILM_YIELD, 0.7},
        {OB_SURF_REMNANT_YIELD, 0.35},
        {OB_SURF_SAND_FILM_LIFE, 1.8},
        {OB_SURF_MAP_PERIOD, 4},
        {OB_SURF_NEVER, -1e6},
        {OB_SURF_SLOTS, 3},
        {OB_SURF_BUBBLES, 8},
        {OB_SURF_EMPTY, 0},
        {OB_SURF_UNBROKEN, 1},
        {OB_SURF_BREAKING, 2},
        {usual.lanes, 857},
        {usual.rate, 30},
        {usual.sea, OB_SHORE_EAST},
        {usual.reach, 1.5},
        {usual.least_drop, 0.08},
        {usual.breaking_ratio, 0.78},
        {usual.whitewater, 3},
        {usual.swash, 0.5},
    };
    for (int i = 0; i < OB_COUNT(pairs); i++)
        ck_assert_msg(pairs[i][0] == pairs[i][1], "pair %d is %g, not %g", i, pairs[i][0],
                      pairs[i][1]);
}
END_TEST

/* The other tests hold each field to its meaning by its identifier. This one holds the name to the
 * identifier, with the order, the units and the value at the start. */
#define FIELD(identifier, units, empty)                                                            \
    {                                                                                              \
#identifier, units, OB_SURF_##identifier, empty                                            \
    }
#define MAP(identifier)                                                                            \
    FIELD(identifier##_X, "m", 0), FIELD(identifier##_Y, "m", 0), FIELD(identifier##_TURN, "rad", 0)

static const struct {
    const char *name, *units;
    int field, empty;
} fields[OB_SURF_FIELD_COUNT] = {
    FIELD(FOAM_FRESH, "1", 0),
    FIELD(FOAM_FILM, "1", 0),
    FIELD(FOAM_REMNANT, "1", 0),
    MAP(MAP_A),
    MAP(MAP_B),
    FIELD(MAP_WEIGHT, "1", 0),
    FIELD(SAND_MOISTURE, "1", 0),
    FIELD(SAND_FILM, "1", 0),
    FIELD(FOAM_SOURCE, "s-1", 0),
    FIELD(VELOCITY_X, "m s-1", 0),
    FIELD(VELOCITY_Y, "m s-1", 0),
    FIELD(DIVERGENCE, "s-1", 0),
    FIELD(ROTATION, "rad s-1", 0),
    FIELD(STRAIN_1, "s-1", 0),
    FIELD(STRAIN_2, "s-1", 0),
    FIELD(DROP, "m", 0),
    FIELD(CARRIED_FRESH, "1", 0),
    FIELD(CARRIED_FILM, "1", 0),
    FIELD(CARRIED_REMNANT, "1", 0),
    MAP(CARRIED_A),
    MAP(CARRIED_B),
    FIELD(FRONT_STATE, "1", 0),
    FIELD(FRONT_POSITION, "m", 0),
    FIELD(FRONT_HEIGHT, "m", 0),
    FIELD(FRONT_BASE, "m", 0),
    FIELD(FRONT_DEPTH, "m", 0),
    FIELD(FRONT_SPEED, "m s-1", 0),
    FIELD(FRONT_OWN, "s", -1000000),
    FIELD(FRONT_LAST_PHASE, "1", 0),
    FIELD(FRONT_NEXT, "1", -1),
    FIELD(FRONT_COST, "s", 0),
    FIELD(FRONT_ELAPSED, "s", -1000000),
    FIELD(FRONT_PHASE, "1", 0),
    FIELD(BUBBLE_X, "m", 0),
    FIELD(BUBBLE_Y, "m", 0),
    FIELD(BUBBLE_HEIGHT, "m", 0),
    FIELD(BUBBLE_SPEED, "m s-1", 0),
    FIELD(BUBBLE_RADIUS, "m", 0),
};

START_TEST(each_name_stands_for_its_field)
{
    for (int i = 0; i < OB_SURF_FIELD_COUNT; i++) {
        const ob_surf_field_info *row = &ob_surf_fields[i];
        ck_assert_int_eq(fields[i].field, i);
        ck_assert_msg(strcasecmp(row->info.name, fields[i].name) == 0, "%s is named %s",
                      fields[i].name, row->info.name);
        ck_assert_str_eq(row->info.units, fields[i].units);
        ck_assert_double_eq(row->empty, fields[i].empty);
    }
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_constants_and_defaults_are_the_documented_ones);
    tcase_add_test(tests, each_name_stands_for_its_field);
}
