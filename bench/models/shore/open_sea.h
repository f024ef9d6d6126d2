/* An open sea's surface along one side of a shore, as an incident series. */
#pragma once

#include "models/shore/scene.h"

/* Fills the scene's series, with a level for each cell along the side, up to the scene's end. The
 * grid's x and y are the sea's east and north. */
ob_status shore_sample_open_sea(const shore_request *request, ob_device *device, ob_shore_side side,
                                shore_scene *scene, ob_error *error);
