#include "sea/probe/selection.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

enum { ALWAYS_FELT_CASCADES = 2, FELT_HULL_LENGTHS = 5 };

typedef struct {
    float amplitude;
    size_t index;
} rank;

static int stronger_first(const void *left, const void *right)
{
    const rank *a = left, *b = right;
    if (a->amplitude != b->amplitude)
        return a->amplitude > b->amplitude ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void keep(const ob_components *list, size_t index, ob_components *kept)
{
    kept->items[kept->count] = list->items[index];
    kept->expected[kept->count++] = list->expected[index];
}

static ob_status keep_by_strength(const ob_components *list, ob_cheap_model model,
                                  ob_components *kept, ob_error *error)
{
    rank *ranks = NULL;
    OB_TRY(OB_ALLOCATE(ranks, list->count + 1, error));
    for (size_t i = 0; i < list->count; i++)
        ranks[i] = (rank){(float)list->items[i].amplitude, i};
    qsort(ranks, list->count, sizeof *ranks, stronger_first);
    const bool by_count = model.keep == OB_KEEP_STRONGEST;
    const double target = model.limit * (by_count ? 1 : ob_components_variance(list));
    double reached = 0;
    for (size_t i = 0; i < list->count && reached < target; i++) {
        keep(list, ranks[i].index, kept);
        reached += by_count ? 1 : pow(list->items[ranks[i].index].amplitude, 2) / 2;
    }
    free(ranks);
    return OB_OK;
}

ob_status ob_select_cheap(const ob_components *list, ob_cheap_model model, ob_components *kept,
                          ob_error *error)
{
    OB_TRY(ob_components_allocate(list->count, kept, error));
    kept->count = 0;
    const ob_component *waves = list->items;
    switch (model.keep) {
    case OB_KEEP_STRONGEST:
    case OB_KEEP_VARIANCE:
        return keep_by_strength(list, model, kept, error);
    case OB_KEEP_WAVELENGTHS:
        for (size_t i = 0; i < list->count; i++)
            if (hypot(waves[i].kx, waves[i].ky) <= 2 * M_PI / model.limit * (1 + 0x1p-30))
                keep(list, i, kept);
        break;
    case OB_KEEP_CASCADES:
        for (size_t i = 0; i < list->count; i++)
            if (waves[i].cascade < model.limit)
                keep(list, i, kept);
        break;
    }
    return OB_OK;
}

ob_status ob_select_felt(const ob_sea_params *params, const ob_components *list,
                         const ob_hull_params *hull, ob_components *kept, ob_error *error)
{
    if (list->count > 0 && list->items[0].cascade == OB_NO_CASCADE)
        return ob_select_cheap(list, (ob_cheap_model){OB_KEEP_WAVELENGTHS, hull->beam}, kept,
                               error);
    int felt = ALWAYS_FELT_CASCADES;
    while (felt < params->cascades && params->tiles[felt] > FELT_HULL_LENGTHS * hull->length)
        felt++;
    return ob_select_cheap(list, (ob_cheap_model){OB_KEEP_CASCADES, felt}, kept, error);
}
