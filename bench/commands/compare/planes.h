/* Measuring one plane of a variable in two dumps, in blocks of a fixed size. */
#pragma once

#include "io/hdf5/reader.h"
#include "norms/norms.h"
#include "params/surface.h"

enum { OLD, NEW, SIDES };

typedef enum {
    QUANTITY_COORDINATE, /* one plane, whatever its shape */
    QUANTITY_FIELD,
    QUANTITY_SURFACE,  /* one plane a frame */
    QUANTITY_TABLE,    /* one plane as a coordinate is, but a result */
    QUANTITY_H0,       /* two variables, measured as complex numbers */
    QUANTITY_VARIANCE, /* measured by its root, which is an amplitude as h0 is */
} quantity_kind;

typedef struct {
    quantity_kind kind;
    char name[OB_H5_NAME_SIZE];
    const ob_h5_variable *parts[2]; /* the second only for h0 */
    double rest_value;              /* where not 0, each side's rounding is forgiven */
    ob_format formats[SIDES];       /* what each side was rounded to */
    ob_surface_field surface_field; /* of QUANTITY_SURFACE */
    const ob_h5_variable
        *length_parts[2];   /* of a normal: J and normal_z, if both files have them */
    ob_tolerance tolerance; /* in a file of another model than the sea */
} quantity;

static inline bool quantity_has_time(const quantity *asked)
{
    return asked->kind == QUANTITY_FIELD || asked->kind == QUANTITY_SURFACE;
}

static inline bool quantity_has_cascades(const quantity *asked)
{
    return asked->kind != QUANTITY_COORDINATE && asked->kind != QUANTITY_TABLE &&
           asked->kind != QUANTITY_SURFACE;
}

typedef struct {
    ob_norms norms;
    size_t worst;            /* within the plane */
    double values[SIDES][2]; /* of the worst sample, as stored */
} plane_measure;

enum { BLOCK = 1 << 17 };

typedef struct {
    ob_h5_reader *const *files; /* OLD and NEW */
    bool exact; /* values are taken as stored, and any differing bit gives an error above 0 */
    double part[BLOCK], values[SIDES][2 * BLOCK];
} plane_meter;

ob_status plane_meter_run(plane_meter *meter, const quantity *measured, ob_h5_span plane,
                          plane_measure *result, ob_error *error);

ob_format quantity_coarser_format(const quantity *measured);
