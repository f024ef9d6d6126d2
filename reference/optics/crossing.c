#include "reference/optics/crossing.h"

#include "reference/scalar.h"

double ref_crossing(ref_gap *gap, const void *ray, ref_station before, ref_station beyond)
{
    for (int k = 0; k < 3; k++) {
        const double range = (before.range + beyond.range) / 2;
        const ref_station middle = {range, gap(ray, range)};
        *(middle.gap > 0 ? &before : &beyond) = middle;
    }
    return ref_mix(before.range, beyond.range, before.gap / (before.gap - beyond.gap));
}
