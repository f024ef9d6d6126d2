/* The short lists that games float things on. */
#include "core/memory.h"
#include "reference/sea/probe.h"
#include "reference/sea/wave.h"

#include <stdlib.h>

typedef struct {
    float strength;
    size_t index;
} rank;

static int compare_ranks(const void *left, const void *right)
{
    const rank *a = left, *b = right;
    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static ob_status sort_by_strength(const ref_components *list, ob_component *sorted, ob_error *error)
{
    rank *ranks = NULL;
    OB_TRY(OB_ALLOCATE(ranks, list->count + 1, error));
    for (size_t i = 0; i < list->count; i++)
        ranks[i] = (rank){(float)list->items[i].amplitude, i};
    qsort(ranks, list->count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < list->count; i++)
        sorted[i] = list->items[ranks[i].index];
    free(ranks);
    return OB_OK;
}

/* Counted from the weak end, where sums lose nothing, so that a share of 1 keeps every wave. */
static size_t count_for_share(const ref_components *sorted, double share)
{
    if (share <= 0)
        return 0;
    const double spare = (1 - share) * ref_components_variance(sorted);
    double dropped = 0;
    size_t count = sorted->count;
    for (; count > 0; count--) {
        const double amplitude = sorted->items[count - 1].amplitude;
        dropped += amplitude * amplitude / 2;
        if (dropped > spare)
            break;
    }
    return count;
}

static void keep_long_waves(const ref_components *list, ob_cheap_model model, ref_components *kept)
{
    kept->count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const ob_component *wave = &list->items[i];
        if (model.keep == OB_KEEP_CASCADES ? wave->cascade < model.limit
                                           : ref_wave_is_as_long_as(wave, model.limit))
            kept->items[kept->count++] = *wave;
    }
}

ob_status ref_cheap_components(const ref_components *list, ob_cheap_model model,
                               ref_components *kept, ob_error *error)
{
    OB_TRY(ref_components_create(list->count, kept, error));
    switch (model.keep) {
    case OB_KEEP_WAVELENGTHS:
    case OB_KEEP_CASCADES:
        keep_long_waves(list, model, kept);
        return OB_OK;
    case OB_KEEP_STRONGEST:
    case OB_KEEP_VARIANCE:
        break;
    }
    const ob_status status = sort_by_strength(list, kept->items, error);
    if (status != OB_OK)
        ref_components_free(kept);
    else if (model.keep == OB_KEEP_VARIANCE)
        kept->count = count_for_share(kept, model.limit);
    else if (model.limit < (double)kept->count)
        kept->count = (size_t)model.limit;
    return status;
}
