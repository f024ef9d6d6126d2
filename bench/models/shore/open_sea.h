/* An open sea as the waves that enter a shore. The grid's x and y are the sea's east and north. */
#pragma once

#include "models/shore/scene.h"

/* Sets the scene's `incident.waves`: those of --incident-sea that travel in through its side. */
ob_status shore_list_sea_waves(const shore_request *request, ob_device *device, shore_scene *scene,
                               ob_error *error);

/* Brings those waves in through the hydrostatic model's open sides, up to the scene's end. */
ob_status shore_tabulate_sea_waves(const shore_request *request, shore_scene *scene,
                                   ob_error *error);
