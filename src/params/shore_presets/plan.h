/* A preset before it is laid on cells. */
#pragma once

#include "params/shore_presets/presets.h"

typedef struct {
    double x, y, dx; /* a cell's centre and size */
    const ob_shore_case_options *options;
} ob_case_place;

/* The ground is dry where the level is below the bed. */
typedef struct {
    double bed, level, u, v;
} ob_case_water;

typedef struct {
    int nx, ny; /* before coarsening */
    double west, east, south, north;
    double manning, infiltration;
    ob_case_water (*start)(ob_case_place place); /* NULL where there is no grid */
} ob_case_grid;

typedef struct {
    ob_case_grid grids[OB_SHORE_MAX_GRIDS];
    ob_shore_boundary_kind sides[OB_SHORE_SIDE_COUNT];
    double duration;
} ob_case_plan;

typedef ob_case_plan ob_case_planner(const ob_shore_case_options *options);

ob_case_planner ob_plan_beach, ob_plan_lake, ob_plan_basin, ob_plan_ritter, ob_plan_stoker,
    ob_plan_thacker, ob_plan_uniform_flow, ob_plan_smooth_wave, ob_plan_solitary;
