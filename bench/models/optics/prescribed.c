#include "models/optics/prescribed.h"

#include "core/memory.h"

#include <math.h>

#define LENGTH 30.0 /* m, along the shore */

static double bell(double distance, double width)
{
    return exp(-distance * distance / (width * width));
}

static double crest_at(double y)
{
    return 5 + 0.3 * sin(0.4 * y);
}

/* A slope with a rock in the breaker's way, and a cliff that is higher than rays are followed. */
static void fill_cell(prescribed_beach *beach, int cell, double x, double y)
{
    const double behind = x - crest_at(y), bore = 1 / (1 + exp(-(behind + 0.5) / 0.25));
    const double bed = -0.11 * x + 0.03 * sin(1.1 * x + 0.7 * y) +
                       0.55 * bell(hypot(x - 3.2, y - 9), 0.9) + 15 * bell(x + 10, 1.5);
    const double level = 0.04 * sin(0.6 * y + x) + 0.45 * bore * exp(-fmax(behind, 0) / 7);
    beach->bed[cell] = bed;
    beach->depth[cell] = fmax(level - bed, 0) + 0.004 * bell(x + 0.8, 0.5) * (x > -1.5);
    const double values[] = {
        [OB_SURF_FOAM_FRESH] = 2.4 * bell(behind + 0.8, 1.4) * bell(y - 3, 3),
        [OB_SURF_FOAM_FILM] = 0.4 * bell(x - 1, 1) * bell(y - 16, 5) + 0.3 * bell(behind - 3, 1),
        [OB_SURF_FOAM_REMNANT] = 0.25 * bell(x + 0.6, 0.6),
        [OB_SURF_MAP_A_X] = 0.6 * sin(0.5 * y),
        [OB_SURF_MAP_A_Y] = 0.4 * cos(0.7 * x),
        [OB_SURF_MAP_A_TURN] = 0.8 * sin(0.3 * (x + y)),
        [OB_SURF_MAP_B_X] = 0.1 * x,
        [OB_SURF_MAP_B_Y] = -0.5 * sin(0.4 * (x - y)),
        [OB_SURF_MAP_B_TURN] = cos(0.25 * y),
        [OB_SURF_MAP_WEIGHT] = 0.5 + 0.45 * sin(0.6 * y + 0.3 * x),
        [OB_SURF_SAND_MOISTURE] = 1 / (1 + exp(-2 * (x + 2.5))),
        [OB_SURF_SAND_FILM] = 1 / (1 + exp(-3 * (x + 1.7))),
    };
    for (int field = 0; field < OB_COUNT(values); field++)
        beach->fields[field][cell] = values[field];
}

static void put_front(prescribed_beach *beach, int front, double position, double y, double phase)
{
    beach->fields[OB_SURF_FRONT_POSITION][front] = position;
    beach->fields[OB_SURF_FRONT_HEIGHT][front] = 0.75 - 0.48 * bell(y - 16, 2);
    beach->fields[OB_SURF_FRONT_BASE][front] = 0.03 + 0.55 * bell(y - 20, 2);
    beach->fields[OB_SURF_FRONT_PHASE][front] = fmin(fmax(phase, 0), 1);
}

ob_status prescribed_beach_create(int lanes, prescribed_beach **created, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*created, 1, error));
    prescribed_beach *beach = *created;
    const double dx = 0.52, dy = LENGTH / PRESCRIBED_ROWS, west = -10;
    beach->shore = ob_shore_defaults;
    beach->shore.grids[OB_SHORE_PARENT] = (ob_shore_grid){
        PRESCRIBED_COLUMNS, PRESCRIBED_ROWS, dx, dy, west, dy / 2, .bed = beach->bed};
    beach->surf = ob_surf_defaults(&beach->shore);
    beach->surf.lanes = lanes;
    for (int row = 0; row < PRESCRIBED_ROWS; row++)
        for (int column = 0; column < PRESCRIBED_COLUMNS; column++)
            fill_cell(beach, row * PRESCRIBED_COLUMNS + column, west + column * dx,
                      (row + 0.5) * dy);
    /* The crest changes its slot from lane to lane, and has a second one behind it at both walls.
     */
    for (int lane = 0; lane < lanes; lane++) {
        const double y = (lane + 0.5) * LENGTH / lanes;
        const int first = lane * OB_SURF_SLOTS;
        put_front(beach, first + lane % OB_SURF_SLOTS, crest_at(y), y, 1.06 - y / 26);
        if (y < 3 || y > LENGTH - 3)
            put_front(beach, first + (lane + 1) % OB_SURF_SLOTS, 13, y, 0.45);
    }
    return OB_OK;
}
