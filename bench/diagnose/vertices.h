/* What a mesh has that a texture has not. */
#pragma once

#include "diagnose/input.h"

/* Takes the rest positions off channels that hold a vertex's position for its displacement. Then
 * cuts off a last row or column that repeats the first, if `n` samples are left or `n` is 0. */
void dg_undo_vertex_grid(dg_input *input, int n);
