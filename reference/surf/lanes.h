/* The surf's own axes, whichever side the sea is on: across the shore, as lanes run, and along it.
 * Coordinates on them are the world's x and y, perhaps exchanged. */
#pragma once

#include "params/surf.h"
#include "reference/surf/lattice.h"

typedef struct {
    bool exchanged; /* lanes run along y */
    int landward;   /* the sign of the direction across the shore in which the land lies */
    int columns;    /* cells across the shore */
    double start;   /* the first column's centre */
    double cell;    /* between columns */
    int reach;      /* in columns */
    int count;      /* of lanes */
    double first;   /* where lane 0 lies along the shore */
    double spacing; /* between lanes */
} ref_lanes;

ref_lanes ref_lanes_of(const ob_surf_params *params);

/* (across, along) to the world's (x, y), and back. */
static inline ref_pair ref_lanes_turn(const ref_lanes *lanes, ref_pair at)
{
    return lanes->exchanged ? (ref_pair){at.y, at.x} : at;
}

static inline double ref_lanes_along(const ref_lanes *lanes, int lane)
{
    return lanes->first + lane * lanes->spacing;
}

/* The world's point at `across` in a lane. */
static inline ref_pair ref_lanes_point(const ref_lanes *lanes, int lane, double across)
{
    return ref_lanes_turn(lanes, (ref_pair){across, ref_lanes_along(lanes, lane)});
}
