/* A small sea on the default device, for one test. Any failure fails that test. */
#pragma once

#include "sea/surface/surface.h"
#include "support/test.h"

typedef struct {
    ob_sea_params params;
    ob_device *device;
    ob_sea *sea;
} fixture;

/* The default sea at N = 64. */
ob_sea_params fixture_params(void);

/* `edit` may be NULL. */
fixture fixture_open(ob_sea_params params, ob_source_edit *edit);
void fixture_close(fixture *opened);

int64_t fixture_ticks(double seconds);

/* A window's fields, each [row][column]. */
enum { SIDE = 64, SAMPLES = SIDE * SIDE };
typedef struct {
    float of[OB_SURFACE_FIELD_COUNT][SAMPLES];
} window_fields;

/* All fields but the foam on a square window, for free(). */
window_fields *fixture_window(const fixture *opened, double east, double north, double side,
                              double seconds);
