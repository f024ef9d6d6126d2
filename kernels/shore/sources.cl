/* What acts on a cell alone, after the fluxes. */
#include "shore/grid.cl"

/* Implicit, so that it cannot reverse the flow in a thin film. */
INLINE water after_friction(water w, strip friction, real dt)
{
    const strip h = max(w.h, (strip)DRY_DEPTH);
    const strip weight = h * h * cbrt(h);
    const strip kept = weight / (weight + dt * friction * sqrt(w.qx * w.qx + w.qy * w.qy));
    w.qx *= kept;
    w.qy *= kept;
    return w;
}

/* The water that stays keeps its velocity. */
INLINE water after_loss(water w, strip bed, strip loss)
{
    const strip h = w.h - loss;
    const strip kept = loss > 0 ? h * per_depth(w.h) : (strip)1;
    w.h = h;
    w.qx *= kept;
    w.qy *= kept;
    return settled(w, bed);
}

INLINE strip next_wetness(strip wetness, strip h, real soak, real dry)
{
    return h > WET_DEPTH ? wetness + (1 - wetness) * soak : wetness - wetness * dry;
}

/* A film gains the speed of its `fall` to the lowest neighbour within one cell. */
INLINE strip courant_rate(water w, strip bed, strip fall, grid_constants constants)
{
    const strip c = sqrt(GRAVITY * (w.h < fall ? fall : w.h)), per_h = per_depth(w.h);
    const strip rate =
        (fabs(w.qx) * per_h + c) * constants.per_dx + (fabs(w.qy) * per_h + c) * constants.per_dy;
    return IS_DRY(w.h, bed) ? ZERO : rate;
}

/* Kahan's sum, for the ledger: a plain fp32 sum of a million small volumes stops growing. */
#define ACCUMULATE(type, sum, lost, amount)                                                        \
    do {                                                                                           \
        const type owed = (amount) + (lost), grown = (sum) + owed;                                 \
        (lost) = owed - (grown - (sum));                                                           \
        (sum) = grown;                                                                             \
    } while (0)
