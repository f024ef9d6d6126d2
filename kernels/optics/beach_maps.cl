/* From the section, the shore and the surf to the maps of optics/layout.h. */
#include "optics/layout.h"
#include "optics/noise.cl"
#include "surf/fields.cl"
#include "surf/section.cl"

__kernel void trace_outlines(__global float2 *outlines)
{
    const int step = get_global_id(0), phase = get_global_id(1);
    if (step <= OUTLINE_STEPS)
        outlines[phase * (OUTLINE_STEPS + 1) + step] =
            section_point(section_at((float)phase / PHASE_STEPS), (float)step / OUTLINE_STEPS).at;
}

/* Negative in the water, where the outline passes over the node an odd number of times. */
__kernel void tabulate_distances(__global const float2 *outlines, __global float *distances)
{
    const int node = get_global_id(0), phase = get_global_id(1);
    if (node >= TABLE_ROWS * TABLE_COLUMNS)
        return;
    const float2 place =
        TABLE_CORNER + (float2)(node % TABLE_COLUMNS, node / TABLE_COLUMNS) / NODES_PER_UNIT;
    const float inside_x = clamp(place.x, -2.999f, 2.999f);
    __global const float2 *outline = outlines + phase * (OUTLINE_STEPS + 1);
    float least = INFINITY;
    bool is_wet = false;
    for (int step = 0; step < OUTLINE_STEPS; step++) {
        const float2 from = outline[step], to = outline[step + 1];
        const float2 along = to - from, off = place - from;
        const float2 gap =
            off - saturate(dot(off, along) / max(dot(along, along), FLT_MIN)) * along;
        least = min(least, dot(gap, gap));
        if ((from.x < inside_x) != (to.x < inside_x))
            is_wet ^= (inside_x - from.x) / along.x * along.y > off.y;
    }
    distances[phase * TABLE_ROWS * TABLE_COLUMNS + node] = is_wet ? -sqrt(least) : sqrt(least);
}

/* Y of the back, the underside and the floor, and 1 under the lip. */
__kernel void tabulate_layers(__global float4 *layers)
{
    const int column = get_global_id(0), phase = get_global_id(1);
    if (column >= TABLE_COLUMNS)
        return;
    const section shape = section_at((float)phase / PHASE_STEPS);
    const float x = TABLE_CORNER.x + (float)column / NODES_PER_UNIT;
    const float wall = knot_point(shape, WALL_KNOT).x, tip = knot_point(shape, TIP_KNOT).x;
    float4 found = 0;
    if (tip - wall > 0.05f) {
        /* The section is vertical at both ends, where X says little about Y. */
        const float inside = clamp(x, wall + 0.02f, tip - 0.02f);
        ROLLED
        for (int branch = 0; branch < 3; branch++)
            found.xyz =
                (float3)(found.yz,
                         section_point(shape, section_inverse(shape, branch, inside, 6)).at.y);
        found.w = smoothstep(0.0f, 0.15f, min(x - wall, tip + 0.15f - x));
    }
    layers[phase * TABLE_COLUMNS + column] = found;
}

#define CREST_SMOOTHING 1.5f /* m to either side */
#define CREST_REACH 6.0f     /* m */

/* Weighted sums over the fronts nearby, so that a crest neither jitters nor ends abruptly. */
INLINE float gather_crest(__global const float *fronts, int lanes, ob_beach_grid grid, int2 cell,
                          float4 *crest)
{
    const float pitch = grid.ny * grid.spacing.y / lanes,
                reach = max(CREST_SMOOTHING / pitch, 1.0f);
    const float middle = (cell.y + 0.5f) * lanes / grid.ny - 0.5f;
    const float x = grid.origin.x + cell.x * grid.spacing.x;
    const int plane = lanes * SURF_SLOTS, last = min((int)(middle + reach), lanes - 1);
    float presence = 0, total = 0;
    *crest = 0;
    for (int lane = max((int)(middle - reach), 0); lane <= last; lane++) {
        const float tent = max(1 - fabs(lane - middle) / reach, 0.0f);
        total += tent;
        for (int slot = 0; slot < SURF_SLOTS; slot++) {
            __global const float *front = fronts + lane * SURF_SLOTS + slot;
            const float phase = front[FRONT_PHASE * plane],
                        position = front[FRONT_POSITION * plane];
            if (phase <= 0)
                continue;
            const float weight = tent * smoothstep(0.0f, 0.2f, phase) *
                                 (1 - smoothstep(0.85f, 1.0f, phase)) *
                                 square(max(1 - square((x - position) / CREST_REACH), 0.0f));
            presence += weight;
            *crest += weight * (float4)(position, front[FRONT_HEIGHT * plane],
                                        front[FRONT_BASE * plane], phase);
        }
    }
    *crest /= total;
    return presence / total;
}

/* `water` is (the depth's offset, the bed's offset, the pitch) in the shore's cells. */
__kernel void pack_beach(ob_beach_grid grid, __global const float *shore, int4 water,
                         __global const float *surf, int surf_plane, __global const float *fronts,
                         int lanes, __global float4 *maps)
{
    const int2 cell = (int2)(get_global_id(0), get_global_id(1));
    if (cell.x >= grid.nx)
        return;
    const size_t plane = (size_t)grid.nx * grid.ny, at = (size_t)cell.y * grid.nx + cell.x;
#define SURF(field) surf[(size_t)(field)*surf_plane + at]
    const float depth = shore[water.x + cell.y * water.z + cell.x];
    const float bed = shore[water.y + cell.y * water.z + cell.x];
    const float2 place = grid.origin + convert_float2(cell) * grid.spacing;
    /* Fresh whitewater stands in heaps. */
    const float heaps = saturate(SURF(SURF_FOAM_FRESH)) * min(depth, 0.35f) *
                        (0.3f + mottle(1.3f * place, 0, 3, 60));
    float4 crest;
    const float presence = gather_crest(fronts, lanes, grid, cell, &crest);
    maps[BEACH_GROUND * plane + at] = (float4)(bed, bed + depth + heaps, depth, presence);
    maps[BEACH_CREST * plane + at] = crest;
    maps[BEACH_FROTH * plane + at] = (float4)(SURF(SURF_FOAM_FRESH), SURF(SURF_FOAM_FILM),
                                              SURF(SURF_FOAM_REMNANT), SURF(SURF_MAP_WEIGHT));
    maps[BEACH_FLOW_A * plane + at] = (float4)(SURF(SURF_MAP_A), SURF(SURF_MAP_A + 1),
                                               SURF(SURF_MAP_A + 2), SURF(SURF_SAND_MOISTURE));
    maps[BEACH_FLOW_B * plane + at] = (float4)(SURF(SURF_MAP_B), SURF(SURF_MAP_B + 1),
                                               SURF(SURF_MAP_B + 2), SURF(SURF_SAND_FILM));
}
