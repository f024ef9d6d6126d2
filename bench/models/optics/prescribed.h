/* A small beach whose water and surf are given by formulas, so that both sides can start from it.
 * One crest runs through every phase of breaking, from north to south. */
#pragma once

#include "params/surf.h"

enum { PRESCRIBED_COLUMNS = 48, PRESCRIBED_ROWS = 50 };
enum { PRESCRIBED_CELLS = PRESCRIBED_COLUMNS * PRESCRIBED_ROWS, PRESCRIBED_LANES = 37 };

typedef struct {
    ob_shore_params shore;
    ob_surf_params surf;
    double bed[PRESCRIBED_CELLS], depth[PRESCRIBED_CELLS];
    double fields[OB_SURF_FIELD_COUNT][PRESCRIBED_CELLS];
} prescribed_beach;

/* For free(). There may be up to 100 lanes. */
ob_status prescribed_beach_create(int lanes, prescribed_beach **created, ob_error *error);
