/* Whole seas, as mode arrays and as lists, for the tests of surfaces, probes and direct sums. */
#pragma once

#include "fixtures.h"
#include "reference/sea/probe.h"
#include "reference/sea/surface.h"
#include "reference/sea/wave.h"

typedef struct {
    ob_sea_params params;
    double complex *modes[OB_MAX_CASCADES];
    const double complex *h0[OB_MAX_CASCADES]; /* the same arrays */
    ref_components list;
} test_sea;

/* The default sea, with few samples. */
ob_sea_params small_params(int n);

/* Each of these is for sea_free(). The first is the sea that `params->waves` names. */
test_sea sea_drawn(const ob_sea_params *params);

/* a cos(k.x - omega t) at mode (n, m) of cascade 0. */
test_sea sea_of_one_wave(const ob_sea_params *params, int n, int m, double amplitude);

void sea_free(test_sea *sea);

int64_t ticks_of(double seconds);

/* For ref_surface_destroy(). It borrows the sea's mode arrays. */
ref_surface *surface_at(const test_sea *sea, ob_interpolation interpolation, double seconds);

double surface_value(ref_surface *surface, ob_surface_field field, double x, double y);

typedef struct {
    double field[OB_FIELD_COUNT];
} exact_sum;

exact_sum sum_at(const test_sea *sea, double x, double y, double seconds);

typedef struct {
    double field[OB_PROBE_FIELD_COUNT];
} reading;

reading probe_at(const test_sea *sea, ob_probe probe, double seconds);
