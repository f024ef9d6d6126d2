/* A user's grid file as heights above still water. */
#pragma once

#include "io/grid_file.h"
#include "models/shore/scene.h"

/* Turns the file's values, which lie on `grid`, into m above still water, rounded to fp32. A gap in
 * a bed is filled or refused. With `bed`, the values are a surface, which may have gaps on land. */
ob_status shore_take_elevations(const shore_request *request, const char *name,
                                const ob_shore_grid *grid, const double *bed, ob_grid_file *file,
                                ob_error *error);
