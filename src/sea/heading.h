#pragma once

#include "sea/spectrum_layout.h"

#include <math.h>
#include <stdbool.h>

/* Where waves go that come from that many degrees clockwise of north. */
static inline ob_heading ob_heading_from(double degrees, bool is_double)
{
    const double x = -sin(degrees * M_PI / 180), y = -cos(degrees * M_PI / 180);
    /* Volatile, because gcc 12 can vectorise the rounding away. */
    const volatile float rounded_x = (float)x, rounded_y = (float)y;
    return (ob_heading){x, y, is_double ? 0 : x - rounded_x, is_double ? 0 : y - rounded_y};
}
