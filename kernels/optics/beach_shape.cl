/* The beach's two surfaces, the bed and the water, and where a ray meets them. The sea is in the
 * east. */
#include "optics/scene.cl"

#define BEACH_RANGE 3000.0f
#define BEACH_CEILING 12.0f

typedef struct {
    ob_beach_grid grid;
    __global const float4 *maps, *layers;
    __global const float *distances;
    __global const float2 *outlines;
} beach;

/* The side walls are mirrors, so the coast goes on beyond them as its own reflection. */
INLINE float2 folded(ob_beach_grid grid, float2 place)
{
    const float wall = grid.origin.y - grid.spacing.y / 2, period = 2 * grid.ny * grid.spacing.y;
    const float turns = (place.y - wall) / period;
    return (float2)(place.x, wall + period * fabs(turns - floor(turns + 0.5f)));
}

static float4 beach_map(const beach *shore, int plane, float2 place)
{
    const ob_beach_grid grid = shore->grid;
    const int2 last = (int2)(grid.nx, grid.ny) - 1;
    const float2 cells =
        clamp((folded(grid, place) - grid.origin) / grid.spacing, (float2)0, convert_float2(last));
    const int2 low = clamp(convert_int2(cells), (int2)0, last), high = min(low + 1, last);
    const float2 f = cells - convert_float2(low);
    __global const float4 *map = shore->maps + (size_t)plane * grid.nx * grid.ny;
    __global const float4 *south = map + low.y * grid.nx, *north = map + high.y * grid.nx;
    return mix(mix(south[low.x], south[high.x], f.x), mix(north[low.x], north[high.x], f.x), f.y);
}

/* Beyond the grid the bed falls on and the surface levels out. */
INLINE float4 ground_at(const beach *shore, float2 place)
{
    const ob_beach_grid grid = shore->grid;
    const float beyond = max(place.x - grid.origin.x - (grid.nx - 1) * grid.spacing.x, 0.0f);
    float4 ground = beach_map(shore, BEACH_GROUND, place);
    ground.xz += (float2)(-0.065f, 0.065f) * beyond;
    ground.y *= 1 - smoothstep(0.0f, 20.0f, beyond);
    return ground;
}

/* A point in the frame of the breaker nearby. */
typedef struct {
    float2 at; /* X and Y */
    float height, base, phase;
    float weight; /* 0 where there is no breaker, and nothing else is set */
} curl;

INLINE curl curl_at(const beach *shore, float3 point, float presence)
{
    curl wave = {.weight = 0};
    const float weight = smoothstep(0.15f, 0.75f, presence);
    if (weight == 0)
        return wave;
    const float4 crest = beach_map(shore, BEACH_CREST, point.xy) / presence;
    /* A bore has no crest of its own, so the section is drawn taller than the bore's step. */
    wave.height = 1.5f * crest.y;
    wave.base = crest.z;
    wave.phase = crest.w;
    wave.at = (float2)(crest.x - point.x, point.z - wave.base) / wave.height;
    wave.weight = weight * (1 - smoothstep(2.0f, 3.0f, fabs(wave.at.x)));
    return wave;
}

/* The node below a coordinate that counts nodes, and the fraction beyond it. */
INLINE int node_below(float nodes, int count, float *fraction)
{
    const uint steps = count - 1;
    const float held = clamp(nodes, 0.0f, (float)steps);
    const int node = min((uint)held, steps - 1);
    *fraction = held - node;
    return node;
}

INLINE float section_distance(const beach *shore, curl wave)
{
    const float2 nodes = (wave.at - TABLE_CORNER) * NODES_PER_UNIT;
    float fx, fy, fp;
    __global const float *early =
        shore->distances + node_below(nodes.x, TABLE_COLUMNS, &fx) +
        TABLE_COLUMNS * node_below(nodes.y, TABLE_ROWS, &fy) +
        TABLE_COLUMNS * TABLE_ROWS * node_below(wave.phase * PHASE_STEPS, TABLE_PHASES, &fp);
    __global const float *late = early + TABLE_COLUMNS * TABLE_ROWS;
    const float2 row = mix(mix(vload2(0, early), vload2(0, early + TABLE_COLUMNS), fy),
                           mix(vload2(0, late), vload2(0, late + TABLE_COLUMNS), fy), fp);
    return mix(row.x, row.y, fx) + wave.at.y - clamp(wave.at.y, -0.25f, 1.25f);
}

INLINE float4 section_layers(const beach *shore, curl wave)
{
    float fx, fp;
    __global const float4 *early =
        shore->layers +
        node_below((wave.at.x - TABLE_CORNER.x) * NODES_PER_UNIT, TABLE_COLUMNS, &fx) +
        TABLE_COLUMNS * node_below(wave.phase * PHASE_STEPS, TABLE_PHASES, &fp);
    __global const float4 *late = early + TABLE_COLUMNS;
    return mix(mix(early[0], early[1], fx), mix(late[0], late[1], fx), fp);
}

INLINE float2 section_tip(const beach *shore, curl wave)
{
    float fp;
    __global const float2 *early =
        shore->outlines + TIP_STEP +
        (OUTLINE_STEPS + 1) * node_below(wave.phase * PHASE_STEPS, TABLE_PHASES, &fp);
    return mix(early[0], early[OUTLINE_STEPS + 1], fp);
}

/* Roughly the distance from a point down to the bed or the water. The solver's bore would fill the
 * breaker's tunnel, so it is cut back before the section is joined to it. */
static float height_above(const beach *shore, float3 point, bool is_water)
{
    const float4 ground = ground_at(shore, point.xy);
    if (!is_water)
        return point.z - ground.x;
    const float plain = point.z - ground.y;
    const curl wave = curl_at(shore, point, ground.w);
    if (wave.weight == 0)
        return plain;
    const float cut =
        point.z - mix(ground.y, max(wave.base, ground.x), smoothstep(-0.8f, 0.2f, wave.at.x));
    /* The lip frays as it falls, and boils once it has landed. */
    const float churn =
        saturate(3 * wave.at.y) * smoothstep(-0.5f, 0.7f, wave.at.x) *
        (0.06f * smoothstep(0.35f, 0.6f, wave.phase) + 0.3f * smoothstep(0.72f, 0.85f, wave.phase));
    const float lumps = mottle(4 * (point.xy + (float2)(point.z, 0)), 0, 2, 90);
    const float curled = wave.height * (section_distance(shore, wave) - churn * (lumps + 0.3f));
    const float fillet = 0.2f * wave.height;
    const float joined =
        min(cut, curled) - square(max(fillet - fabs(cut - curled), 0.0f)) / (4 * fillet);
    return mix(plain, joined, wave.weight);
}

/* The range of the first crossing, or -1. */
INLINE float meet_beach(const beach *shore, float3 eye, float3 ray, bool is_water)
{
    float near, near_gap, far = 0, far_gap = height_above(shore, eye, is_water);
    if (far_gap <= 0)
        return far;
    ROLLED
    do {
        if (far > BEACH_RANGE || (ray.z >= 0 && eye.z + far * ray.z > BEACH_CEILING))
            return -1;
        near = far;
        near_gap = far_gap;
        far += max(0.9f * near_gap, (far + 1) / 128);
        far_gap = height_above(shore, eye + far * ray, is_water);
    } while (far_gap > 0);
    crossing span = {near, near_gap, far, far_gap};
    ROLLED
    for (int halving = 0; halving < 3; halving++)
        span = narrowed(span, middle_of(span),
                        height_above(shore, eye + middle_of(span) * ray, is_water));
    return root_of(span);
}

INLINE float3 beach_normal(const beach *shore, float3 point, float step, bool is_water)
{
    float3 gradient = 0, way = UP;
    ROLLED
    for (int side = 0; side < 6; side++) {
        gradient += way * height_above(shore, point + step * way, is_water);
        way = -way.zxy; /* visits both ends of each axis */
    }
    return normalize(gradient);
}
