/* The scheme along one line of cells: faces, hydrostatic reconstruction and HLL. */
#pragma once

#include "params/shore.h"

/* `normal` and `along` are the velocities across and along the interfaces of the line. */
typedef struct {
    double depth, level, normal, along;
} ref_water;

typedef struct {
    ref_water west, east;
    bool is_smooth;
} ref_faces;

typedef struct {
    double share;    /* of HLL's term in the jump between the faces */
    bool is_two_way; /* both signal speeds take the size of the greater */
} ref_damping;

typedef struct {
    double mass, normal, along;
    double left_depth, right_depth;       /* h* */
    double left_pressure, right_pressure; /* non-hydrostatic, as each side feels it */
} ref_flux;

/* The limited faces of the middle one of three cells. */
ref_faces ref_flux_faces(const ob_shore_params *params, const ref_water cells[3],
                         const double beds[3]);

/* Those of the parabola that has the three cells' means, with no limiter. */
ref_faces ref_flux_smooth_faces(const ref_water cells[3]);

/* The flux between two faces if they had these depths. */
ref_flux ref_flux_hll(const ref_water *left, const ref_water *right, double hl, double hr,
                      ref_damping damping);

/* The flux between what each face's water leaves above the higher of their beds. */
ref_flux ref_flux_hydrostatic(const ref_water *left, const ref_water *right, ref_damping damping);
