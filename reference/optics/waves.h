/* A frame of the sea as pictures see it: its cascades summed, at any level of detail. */
#pragma once

#include "params/fields.h"
#include "params/params.h"
#include "reference/optics/filtered.h"
#include "reference/optics/shading.h"

typedef struct {
    int n, cascade_count;
    double tiles[OB_MAX_CASCADES];                                /* m */
    const double *fields[OB_MAX_CASCADES][OB_LINEAR_FIELD_COUNT]; /* each [y][x] */
} ref_wave_fields;

typedef struct {
    int cascade_count;
    ref_filtered fields[OB_LINEAR_FIELD_COUNT][OB_MAX_CASCADES];
    ref_filtered variance[OB_MAX_CASCADES];
} ref_waves;

/* Copies the fields. Release after a failure too. */
ob_status ref_waves_init(ref_waves *waves, const ref_wave_fields *given, ob_error *error);
void ref_waves_release(ref_waves *waves);

double ref_waves_read(const ref_waves *waves, ob_field field, ref_vec3 at, double width);

/* With z = 0. */
ref_vec3 ref_waves_slope(const ref_waves *waves, ref_vec3 at, double width);

/* What a ray that is `width` m wide sees of the water that rests at `rest`. */
ref_facet ref_waves_facet(const ref_waves *waves, ref_vec3 rest, ref_vec3 ray, double width);
