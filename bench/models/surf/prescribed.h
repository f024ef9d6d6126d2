/* A surf on water that a formula prescribes, so that no solver stands between it and an oracle. */
#pragma once

#include "surf/surf.h"

/* In the waves' own axes, whichever side the sea is on: d from the sea towards the land, and a
 * along the shore, both in m from the corner. */
typedef struct {
    double bed, level;      /* the ground is dry where the level is below the bed */
    double landward, along; /* velocity */
} surf_water;

/* The bed must not depend on the time. */
typedef surf_water surf_formula(double d, double a, double time);

typedef struct {
    surf_formula *water;
    int columns, rows; /* along d and along a */
    double length, width;
    ob_shore_side sea;
    int lanes, rate;
    int64_t first_second; /* of the clock, where the formula's time is 0 */
} surf_prescription;

typedef struct {
    surf_prescription plan;
    ob_shore *shore;
    ob_surf *surf;
    double *bed, *depth, *discharge_x, *discharge_y;
} surf_prescribed;

/* The first cell's corner is at (0, 0). Close also follows a failure. */
ob_status surf_prescribed_open(surf_prescribed *prescribed, ob_device *device,
                               const ob_shore_config *config, const surf_prescription *plan,
                               ob_error *error);
void surf_prescribed_close(surf_prescribed *prescribed);

/* Gives the shore the water of the surf's next step, and sets its clock. */
ob_status surf_prescribed_pour(surf_prescribed *prescribed, int64_t ticks, ob_error *error);

/* Pours, and queues that step. */
ob_status surf_prescribed_step(surf_prescribed *prescribed, ob_error *error);

/* Five bores that cross, merge and break off, with eddies and an island, on 24 m by 16 m. */
surf_formula surf_bores;

/* A confused sea on as much, whose crowded fronts and violent currents reach every limit. Its
 * gradients are too steep for the tolerances of fp32. */
surf_formula surf_chop;
