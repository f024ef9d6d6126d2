/* The waves in the form that the kernels read. What needs double precision is done here, once for
 * each site and epoch; the kernel adds the time since, and offsets. */
#pragma once

#include "sea/probe/design_layout.h"
#include "sea/probe/setup.h"

/* An epoch is 2^32 ticks, or 68 minutes. */
enum { OB_EPOCH_BITS = 32 };

typedef struct {
    ob_instrument_setup setup;
    bool is_double;
    int width;
    ob_components list; /* in the kernel's order; an empty place is all zeros */
    size_t bundles;     /* of `width` places; the last is filled up with zeros */
    double terms;       /* the work of one sample, in waves of `choppy` */

    /* Outside `choppy`. */
    design_shape shape;
    design_sea sea;
} ob_wave_tables;

static inline bool ob_tables_are_choppy(const ob_wave_tables *tables)
{
    return tables->setup.design.theory == OB_THEORY_CHOPPY;
}

static inline size_t ob_tables_real_bytes(const ob_wave_tables *tables)
{
    return tables->is_double ? sizeof(double) : sizeof(float);
}

/* A work-item is long, so a CPU shares them out one by one. */
static inline size_t ob_tables_group(const ob_wave_tables *tables)
{
    return tables->width > 1 ? 1 : 64;
}

size_t ob_tables_wave_bytes(const ob_wave_tables *tables);
size_t ob_tables_arrival_bytes(const ob_wave_tables *tables);

/* Both fill memory that was zeroed once. The second takes `count` sites from `first` on. */
void ob_tables_fill_waves(const ob_wave_tables *tables, void *waves);
void ob_tables_fill_arrivals(const ob_wave_tables *tables, size_t first, size_t count,
                             int64_t epoch, void *arrivals);
