/* Interpolation over wet cells, for the child's rim and for gauges. */
#include "shore/grid.cl"

#define LEAST_WEIGHT REAL(0x1p-10)

INLINE blend sample_around(global const real *cells, grid_layout grid,
                           global const grid_place *place)
{
    blend sum = {0, 0, 0, 0, 0};
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const int east = corner & 1, north = corner >> 1;
        const int i = min((int)place->column + east, grid.nx - 1);
        const int j = min((int)place->row + north, grid.ny - 1);
        const real weight =
            (east ? place->east : 1 - place->east) * (north ? place->north : 1 - place->north);
        const real h = cells[cell_at(grid, DEPTH, i, j)];
        const real eta = h + cells[cell_at(grid, BED, i, j)];
        const real wet_weight = h > WET_DEPTH ? weight : 0;
        const real per_h = wet_weight / max(h, WET_DEPTH);
        sum.wet_weight += wet_weight;
        sum.wet_level += wet_weight * eta;
        sum.wet_u += per_h * cells[cell_at(grid, DISCHARGE_X, i, j)];
        sum.wet_v += per_h * cells[cell_at(grid, DISCHARGE_Y, i, j)];
        sum.level += weight * eta;
    }
    return sum;
}

/* Depth and discharges over `bed`, a fraction f through the parent's step. The level is carried
 * over, not the depth, which would disturb still water where the two beds differ. */
INLINE real4 rim_water(blend before, blend after, real f, real bed)
{
    const real weight = (1 - f) * before.wet_weight + f * after.wet_weight;
    real eta = min(REAL(0.0), (1 - f) * before.level + f * after.level), u = 0, v = 0;
    if (weight > LEAST_WEIGHT) {
        eta = ((1 - f) * before.wet_level + f * after.wet_level) / weight;
        u = ((1 - f) * before.wet_u + f * after.wet_u) / weight;
        v = ((1 - f) * before.wet_v + f * after.wet_v) / weight;
    }
    const real h = max(REAL(0.0), eta - bed);
    return IS_DRY(h, bed) ? (real4)(h, 0, 0, 0) : (real4)(h, h * u, h * v, 0);
}

kernel void read_gauges(global const real *cells, grid_layout grid, global gauge_record *gauges,
                        int count)
{
    if (get_global_id(0) >= count)
        return;
    global gauge_record *gauge = gauges + get_global_id(0);
    const blend sum = sample_around(cells, grid, &gauge->place);
    gauge->level = sum.wet_weight > LEAST_WEIGHT ? sum.wet_level / sum.wet_weight : sum.level;
    gauge->u = sum.wet_weight > LEAST_WEIGHT ? sum.wet_u / sum.wet_weight : 0;
    gauge->v = sum.wet_weight > LEAST_WEIGHT ? sum.wet_v / sum.wet_weight : 0;
}
