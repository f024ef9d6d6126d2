/* Surf on water that a test prescribes. */
#pragma once

#include "reference/surf/lattice.h"
#include "reference/surf/surf.h"
#include "support/test.h"

typedef struct {
    double bed, level;
    ref_pair velocity;
} water_column;

typedef water_column water_shape(ref_pair at, double time);

/* The defaults on a grid that is centred on the origin, with the sea in the west and a lane for
 * each row. */
ob_surf_params patch_of(int nx, int ny, double dx, double dy);

ref_surf surf_on(const ob_surf_params *params);

ref_pair centre_of(const ref_surf *surf, int cell);

/* The steps between two times. */
void run_surf(ref_surf *surf, water_shape *shape, double from, double to);
