/* Where a ray crosses a surface, once two steps of a march enclose it. */
#pragma once

/* Positive before the surface. */
typedef double ref_gap(const void *ray, double range);

typedef struct {
    double range, gap;
} ref_station;

/* The range: three bisections, and then the root of the chord. */
double ref_crossing(ref_gap *gap, const void *ray, ref_station before, ref_station beyond);
