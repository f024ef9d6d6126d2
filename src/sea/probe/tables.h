/* The waves in the form that kernels/probe/sums.cl reads. What needs double precision is done
 * here, once for each site and epoch; the kernel adds the time since, and offsets. */
#pragma once

#include "sea/probe/sampler.h"

/* An epoch is 2^32 ticks, or 68 minutes. */
enum { OB_EPOCH_BITS = 32 };

typedef struct {
    ob_sea_params params;
    ob_components list; /* without waves of no amplitude */
    bool is_double;
    int width;
    size_t bundles; /* of `width` waves; the last is filled up with zeros */
} ob_wave_tables;

size_t ob_tables_wave_bytes(const ob_wave_tables *tables);
size_t ob_tables_arrival_bytes(const ob_wave_tables *tables);

/* Both fill memory that was zeroed once. */
void ob_tables_fill_waves(const ob_wave_tables *tables, void *waves);
void ob_tables_fill_arrivals(const ob_wave_tables *tables, const ob_site *site, int64_t epoch,
                             void *arrivals);
