/* A record cannot tell apart waves whose frequencies are within 1/duration, so they add to one wave
 * of random size. The variance of its energy is the square of its mean, less each member's own
 * square if the amplitudes are fixed. Hs scatters half as much as the total energy. */
#include "sea/probe/scatter.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double bin, variance;
} line;

static int by_bin(const void *left, const void *right)
{
    const line *a = left, *b = right;
    return (a->bin > b->bin) - (a->bin < b->bin);
}

ob_status ob_hs_scatter(const ob_components *list, bool has_fixed_amplitudes, double duration,
                        double *scatter, ob_error *error)
{
    line *lines = NULL;
    OB_TRY(OB_ALLOCATE(lines, list->count + 1, error));
    for (size_t i = 0; i < list->count; i++)
        lines[i] = (line){round(list->items[i].omega / (2 * M_PI) * duration), list->expected[i]};
    qsort(lines, list->count, sizeof *lines, by_bin);
    double total = 0, squares = 0, in_bin = 0;
    for (size_t i = 0; i < list->count; i++) {
        const double own = lines[i].variance;
        if (i > 0 && lines[i].bin != lines[i - 1].bin)
            in_bin = 0;
        squares += own * (2 * in_bin + (has_fixed_amplitudes ? 0 : own));
        in_bin += own;
        total += own;
    }
    free(lines);
    *scatter = total > 0 ? sqrt(squares) / total / 2 : 0;
    return OB_OK;
}
