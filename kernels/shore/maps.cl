/* The maps of greatest speed and of Hs. */
#include "shore/grid.cl"

/* `share` is the step's part of the time over which Hs has been taken. The mean and the variance
 * are updated in place, since sums of squares would lose small waves. Returns something positive
 * where a later step could change them even without water. */
INLINE strip update_maps(global real *cells, grid_layout grid, int i, int j, water w, strip bed,
                         real share)
{
    global real *fastest = cells + cell_at(grid, MAX_SPEED, i, j);
    const strip speed = sqrt(w.qx * w.qx + w.qy * w.qy) / max(w.h, WET_DEPTH);
    STORE(max(LOAD(fastest), speed), fastest);

    global real *mean = cells + cell_at(grid, MEAN_ELEVATION, i, j);
    global real *variance = cells + cell_at(grid, ELEVATION_VARIANCE, i, j);
    const strip departure = w.h + min(bed, ZERO) - LOAD(mean);
    const strip new_mean = LOAD(mean) + share * departure;
    const strip new_variance =
        LOAD(variance) + share * ((1 - share) * departure * departure - LOAD(variance));
    STORE(new_mean, mean);
    STORE(new_variance, variance);
    return fabs(departure) + fabs(new_mean) + new_variance;
}
