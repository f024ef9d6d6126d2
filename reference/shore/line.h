/* One row or column of a stage's input, and what crosses its interfaces. */
#pragma once

#include "reference/shore/flux.h"
#include "reference/shore/grid.h"

typedef struct {
    const ob_shore_params *params;
    const ref_grid *grid;
    const ref_primitive *cells; /* cell k is at k * stride, and the ghosts lie beyond both ends */
    ptrdiff_t stride;
    int axis;
} ref_line;

ref_line ref_line_of(const ref_grid *grid, const ob_shore_params *params, int axis, int number);

static inline const ref_primitive *ref_line_cell(const ref_line *line, int k)
{
    return &line->cells[k * line->stride];
}

ref_faces ref_line_faces(const ref_line *line, int k);

/* Between cells k and k + 1, which have these faces. */
ref_flux ref_line_flux(const ref_line *line, int k, const ref_faces *left, const ref_faces *right);
