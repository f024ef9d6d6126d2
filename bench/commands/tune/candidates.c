#include "commands/tune/candidates.h"

#include <stdlib.h>

const char *const search_step_names[SEARCH_COUNT] = {"columns", "rows", "tile"};

enum { FEWEST_POINTS = 4, MOST_LINES = 16, WIDEST_TILE = 8 };

static bool shapes_equal(const ob_fft_shape *a, const ob_fft_shape *b)
{
    return a->points == b->points && a->lines == b->lines && a->by_parts == b->by_parts &&
           a->lean == b->lean;
}

bool tunings_equal(const ob_fused_tuning *a, const ob_fused_tuning *b)
{
    return shapes_equal(&a->columns, &b->columns) && shapes_equal(&a->rows, &b->rows) &&
           a->tile == b->tile;
}

static void offer(const ob_fused_tuning *offered, ob_fused_tuning *candidates, int *count)
{
    for (int i = 0; i < *count; i++)
        if (tunings_equal(offered, &candidates[i]))
            return;
    if (*count < MAX_CANDIDATES)
        candidates[(*count)++] = *offered;
}

static bool is_neighbour(int value, int held)
{
    return abs(ob_log2((size_t)value) - ob_log2((size_t)held)) <= 1;
}

static void vary_gpu_pass(int n, const ob_fft_limits *limits, ob_fused_tuning *varied,
                          ob_fft_shape *pass, ob_fused_tuning *candidates, int *count)
{
    const ob_fft_shape held = *pass;
    ob_fft_group fit;
    for (int points = FEWEST_POINTS; points <= OB_FFT_MAX_POINTS; points *= 2) {
        for (int lines = 1; lines <= MOST_LINES; lines *= 2) {
            const bool is_held = points == held.points && lines == held.lines;
            /* The switches are tried one at a time, and the exchange by parts on the held size
             * only.
             */
            for (int change = 0; change < (is_held ? 3 : 2) && is_neighbour(points, held.points) &&
                                 is_neighbour(lines, held.lines);
                 change++) {
                const ob_fft_shape wish = {points, lines, change == 2 && !held.by_parts,
                                           held.lean != (change == 1)};
                if (!ob_fft_plan_group(n, limits, wish, &fit))
                    continue;
                *pass = fit.shape;
                offer(varied, candidates, count);
            }
        }
    }
}

int tune_candidates(search_step step, ob_shape shape, int n, const ob_fft_limits *limits,
                    const ob_fused_tuning *best, ob_fused_tuning candidates[MAX_CANDIDATES])
{
    int count = 0;
    ob_fused_tuning varied = *best;
    ob_fft_shape *pass = step == SEARCH_COLUMNS ? &varied.columns : &varied.rows;
    offer(best, candidates, &count);
    if (step == SEARCH_TILE) {
        for (varied.tile = 1; shape == OB_SHAPE_GPU && varied.tile <= WIDEST_TILE; varied.tile *= 2)
            offer(&varied, candidates, &count);
    } else if (shape == OB_SHAPE_CPU) {
        for (pass->points = FEWEST_POINTS; pass->points <= OB_FFT_MAX_RADIX; pass->points *= 2)
            offer(&varied, candidates, &count);
    } else {
        vary_gpu_pass(n, limits, &varied, pass, candidates, &count);
    }
    return count;
}
