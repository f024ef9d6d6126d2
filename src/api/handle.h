/* The inside of an oceanbench_sea. */
#pragma once

#include "api/boundary.h"
#include "sea/surface/points.h"

struct oceanbench_sea {
    ob_api_description description;
    ob_scenario *scenario; /* owns the spectrum tables that the sea borrows */
    ob_device *device;
    ob_sea *sea;
    ob_points *points; /* of the latest query, or NULL */
    size_t point_count;
    bool has_frame; /* of the present state */
};
