/* The shore's presets: beds and initial states, the input of both solvers. Every value is rounded
 * to fp32, so that a device starts from the very numbers that the reference has. */
#pragma once

#include "params/shore.h"

/* What the closed forms need, in SI units. Each dam and the bowl's centre are at the origin. */
#define OB_RITTER_DEPTH 0.005    /* where x + y < 0 */
#define OB_RITTER_SQUARE 7.07106 /* the side of the judged square, half that of the grid */
#define OB_STOKER_UPSTREAM 1.0
#define OB_STOKER_DOWNSTREAM 0.1
#define OB_THACKER_DEPTH 0.1
#define OB_THACKER_RADIUS 1.0
#define OB_THACKER_OFFSET 0.5
#define OB_UNIFORM_DEPTH 0.5
#define OB_UNIFORM_U 1.5
#define OB_UNIFORM_V (-0.625)
#define OB_UNIFORM_MANNING 0.03

#define OB_SOLITARY_LEAST_HEIGHT 1e-3 /* over the depth */
#define OB_SOLITARY_GREATEST_HEIGHT 0.8

typedef enum {
    OB_SHORE_BEACH,
    OB_SHORE_LAKE,
    OB_SHORE_BASIN,
    OB_SHORE_RITTER,
    OB_SHORE_STOKER,
    OB_SHORE_THACKER,
    OB_SHORE_UNIFORM_FLOW,
    OB_SHORE_SMOOTH_WAVE,
    OB_SHORE_SOLITARY,
    OB_SHORE_PRESET_COUNT,
} ob_shore_preset;

/* Ends with NULL. */
extern const char *const ob_shore_preset_names[OB_SHORE_PRESET_COUNT + 1];

typedef struct {
    double coarsen;     /* divides the number of cells along each axis; below 1 it refines */
    double wave_height; /* solitary: H/d, with d = 1 m */
    double manning;     /* solitary */
    int cell_bytes;     /* of host memory that the caller will need for each cell, to refuse a case
                           early */
} ob_shore_case_options;

extern const ob_shore_case_options ob_shore_case_defaults;

typedef struct {
    ob_shore_params params; /* may be edited; its arrays point into `storage` */
    double duration;        /* s: the time at which the case is usually judged */
    double *storage[OB_SHORE_MAX_GRIDS];
} ob_shore_case;

/* After a failure there is nothing to release. */
ob_status ob_shore_case_create(ob_shore_preset preset, const ob_shore_case_options *options,
                               ob_shore_case *created, ob_error *error);
void ob_shore_case_destroy(ob_shore_case *shore_case);
