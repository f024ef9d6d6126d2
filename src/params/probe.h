/* Gauges, buoys and hulls: docs/models/probe.md. */
#pragma once

#include "params/design.h"
#include "params/fields.h"

typedef enum { OB_SYNTHESIS_TILES, OB_SYNTHESIS_RECORD } ob_synthesis;

/* Users' names for the values above, ending in NULL. */
extern const char *const ob_synthesis_names[];

typedef struct {
    double x, y; /* m: a gauge's place, or where a buoy's water rests */
    double z;    /* m: the level of velocity and pressure, negative below still water */
    bool follow; /* a buoy, not a gauge */
} ob_probe;

typedef enum {
    OB_PROBE_HEIGHT,
    OB_PROBE_DISP_X,
    OB_PROBE_DISP_Y,
    OB_PROBE_NORMAL_X,
    OB_PROBE_NORMAL_Y,
    OB_PROBE_NORMAL_Z,
    OB_PROBE_VELOCITY_X,
    OB_PROBE_VELOCITY_Y,
    OB_PROBE_VELOCITY_Z,
    OB_PROBE_PRESSURE,
    OB_PROBE_FOLDED,
    OB_PROBE_ACCELERATION_X,
    OB_PROBE_ACCELERATION_Y,
    OB_PROBE_ACCELERATION_Z,
    OB_PROBE_WET,
    OB_PROBE_HEIGHT_SECOND, /* last, since only `second-order` has it */
    OB_PROBE_FIELD_COUNT,
} ob_probe_field;

extern const ob_field_info ob_probe_fields[OB_PROBE_FIELD_COUNT];

static inline int ob_probe_field_count(ob_theory theory)
{
    return theory == OB_THEORY_SECOND_ORDER ? OB_PROBE_FIELD_COUNT : OB_PROBE_HEIGHT_SECOND;
}

typedef struct {
    double length, beam; /* m, above 0 */
    double heading;      /* where the bow points, degrees clockwise from north */
    double damping;      /* tau, s; 0 for none */
    double step_hz;      /* the least number of steps a second */
    ob_hull_model model;
} ob_hull_params;

enum { OB_HULL_SPIN_UP_DAMPINGS = 10 };

#define OB_DEFAULT_HULL_HEADING 270
#define OB_DEFAULT_HULL_DAMPING 0.3
#define OB_DEFAULT_HULL_STEP_HZ 10

ob_hull_params ob_hull_params_default(void);

typedef enum { OB_HULL_HEAVE, OB_HULL_PITCH, OB_HULL_ROLL, OB_HULL_FIELD_COUNT } ob_hull_field;

extern const ob_field_info ob_hull_fields[OB_HULL_FIELD_COUNT];

/* The cheap models that games float things on. Each keeps some of the waves. */
typedef enum {
    OB_KEEP_STRONGEST,   /* the limit is how many waves */
    OB_KEEP_VARIANCE,    /* a share of the variance, 0 to 1 */
    OB_KEEP_WAVELENGTHS, /* the shortest wavelength, m */
    OB_KEEP_CASCADES,    /* how many cascades */
} ob_keep;

typedef struct {
    ob_keep keep;
    double limit;
} ob_cheap_model;

enum { OB_DEFAULT_STRONGEST = 40, OB_DEFAULT_SHORTEST_WAVELENGTH = 18 };
#define OB_DEFAULT_VARIANCE_TARGET 0.95
