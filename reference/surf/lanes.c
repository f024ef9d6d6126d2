#include "reference/surf/lanes.h"

#include <math.h>

ref_lanes ref_lanes_of(const ob_surf_params *params)
{
    ref_lanes lanes = {
        .exchanged = params->sea == OB_SHORE_SOUTH || params->sea == OB_SHORE_NORTH,
        .landward = params->sea == OB_SHORE_EAST || params->sea == OB_SHORE_NORTH ? -1 : 1,
        .count = params->lanes,
    };
    const ref_pair size = ref_lanes_turn(&lanes, (ref_pair){params->nx, params->ny});
    const ref_pair cell = ref_lanes_turn(&lanes, (ref_pair){params->dx, params->dy});
    const ref_pair origin = ref_lanes_turn(&lanes, (ref_pair){params->x0, params->y0});
    lanes.columns = (int)size.x;
    lanes.start = origin.x;
    lanes.cell = cell.x;
    lanes.reach = (int)fmax(1, floor(params->reach / cell.x + 0.5));
    lanes.spacing = size.y * cell.y / params->lanes;
    lanes.first = origin.y + (lanes.spacing - cell.y) / 2;
    return lanes;
}
