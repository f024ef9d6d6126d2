#include "reference/optics/filtered.h"

#include "core/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The levels before the one of n x n samples, which is a geometric series. */
static size_t level_start(const ref_filtered *map, int n)
{
    return 4 * ((size_t)map->n * map->n - (size_t)n * n) / 3;
}

static size_t total_size(const ref_filtered *map)
{
    return level_start(map, 1) + 1;
}

static double wrapped(const double *level, int n, int64_t i, int64_t j)
{
    return level[(j & (n - 1)) * n + (i & (n - 1))];
}

static void halve(const double *fine, int n, double *coarse)
{
    static const double weights[] = {1.0 / 8, 3.0 / 8, 3.0 / 8, 1.0 / 8};
    for (int j = 0; j < n / 2; j++)
        for (int i = 0; i < n / 2; i++) {
            double sum = 0;
            for (int b = 0; b < 4; b++)
                for (int a = 0; a < 4; a++)
                    sum += weights[a] * weights[b] * wrapped(fine, n, 2 * i - 1 + a, 2 * j - 1 + b);
            coarse[j * (n / 2) + i] = sum;
        }
}

static ob_status allocate(ref_filtered *map, int n, double side, ob_error *error)
{
    *map = (ref_filtered){.n = n, .side = side};
    return OB_ALLOCATE(map->values, total_size(map), error);
}

static void fill_levels(ref_filtered *map)
{
    for (int n = map->n; n > 1; n /= 2)
        halve(map->values + level_start(map, n), n, map->values + level_start(map, n / 2));
}

ob_status ref_filtered_init(ref_filtered *map, int n, double side, const double *values,
                            ob_error *error)
{
    OB_TRY(allocate(map, n, side, error));
    memcpy(map->values, values, (size_t)n * n * sizeof *values);
    fill_levels(map);
    return OB_OK;
}

/* The losses of successive levels add up to the filtered square less the square of the filtered. */
ob_status ref_filtered_init_variance(ref_filtered *map, const ref_filtered *x,
                                     const ref_filtered *y, ob_error *error)
{
    OB_TRY(allocate(map, x->n, x->side, error));
    for (size_t k = 0; k < (size_t)map->n * map->n; k++)
        map->values[k] = ref_square(x->values[k]) + ref_square(y->values[k]);
    fill_levels(map);
    for (size_t k = 0; k < total_size(map); k++)
        map->values[k] -= ref_square(x->values[k]) + ref_square(y->values[k]);
    return OB_OK;
}

void ref_filtered_release(ref_filtered *map)
{
    free(map->values);
    *map = (ref_filtered){0};
}

static double read_level(const ref_filtered *map, int level, ref_vec3 at)
{
    const int n = map->n >> level;
    const double *values = map->values + level_start(map, n);
    const double u = (at.x * map->n / map->side + 0.5) / (1 << level) - 0.5;
    const double v = (at.y * map->n / map->side + 0.5) / (1 << level) - 0.5;
    const int64_t i = (int64_t)floor(u), j = (int64_t)floor(v);
    const double east = u - (double)i, north = v - (double)j;
    return ref_mix(ref_mix(wrapped(values, n, i, j), wrapped(values, n, i + 1, j), east),
                   ref_mix(wrapped(values, n, i, j + 1), wrapped(values, n, i + 1, j + 1), east),
                   north);
}

double ref_filtered_read(const ref_filtered *map, ref_vec3 at, double width)
{
    const double level = log2(ref_clamp(width * map->n / map->side, 1, map->n));
    const int finer = (int)level;
    const double value = read_level(map, finer, at);
    return level > finer ? ref_mix(value, read_level(map, finer + 1, at), level - finer) : value;
}
