/* The combined surface, foam, point queries and a frame's statistics: docs/models/surface.md. */
#pragma once

#include "params/fields.h"

#include <stdint.h>

typedef enum { OB_CATMULL_ROM, OB_BILINEAR } ob_interpolation;

/* Users' names for the values above, ending in NULL. */
extern const char *const ob_interpolation_names[];

/* Sample [j][i] rests at (east + i width/columns, north + j height/rows), in m. */
typedef struct {
    double east, north;
    double width, height;
    int columns, rows;
} ob_window;

typedef struct {
    double threshold; /* Jt */
    double width;     /* Jw, above 0 */
    double rate;      /* R, 1/s */
    double lifetime;  /* tau, s, above 0 */
    double step_hz;   /* the least number of steps a second */
} ob_foam_params;

enum { OB_FOAM_SPIN_UP_LIFETIMES = 4 };

/* Pictures have a threshold and a rate of steps of their own. */
#define OB_FOAM_DEFAULT_LAW .width = 0.3, .rate = 4, .lifetime = 2
#define OB_FOAM_PARAMS_DEFAULT                                                                     \
    {                                                                                              \
        .threshold = 0.7, OB_FOAM_DEFAULT_LAW, .step_hz = 60                                       \
    }

ob_foam_params ob_foam_params_default(void);

typedef enum {
    OB_SURFACE_HEIGHT,
    OB_SURFACE_DISP_X,
    OB_SURFACE_DISP_Y,
    OB_SURFACE_NORMAL_X,
    OB_SURFACE_NORMAL_Y,
    OB_SURFACE_NORMAL_Z,
    OB_SURFACE_JACOBIAN,
    OB_SURFACE_MIN_STRETCH,
    OB_SURFACE_VELOCITY_Z,
    OB_SURFACE_JACOBIAN_FD,
    OB_SURFACE_FOAM,
    OB_SURFACE_FIELD_COUNT,
} ob_surface_field;

/* Sets of fields. */
#define OB_SURFACE_BIT(field) (1U << (field))
#define OB_SURFACE_ALL (OB_SURFACE_BIT(OB_SURFACE_FIELD_COUNT) - 1)

extern const ob_field_info ob_surface_fields[OB_SURFACE_FIELD_COUNT];

/* A query is folded where its least stretch is negative. */
typedef enum {
    OB_QUERY_HEIGHT,
    OB_QUERY_NORMAL_X,
    OB_QUERY_NORMAL_Y,
    OB_QUERY_NORMAL_Z,
    OB_QUERY_MIN_STRETCH,
    OB_QUERY_FIELD_COUNT,
    OB_QUERY_VELOCITY_X = OB_QUERY_FIELD_COUNT, /* only on request: they take a second sea */
    OB_QUERY_VELOCITY_Y,
    OB_QUERY_VELOCITY_Z,
    OB_QUERY_COUNT_WITH_VELOCITY,
} ob_query_field;

extern const ob_field_info ob_query_fields[OB_QUERY_COUNT_WITH_VELOCITY];

enum { OB_QUERY_ITERATIONS = 3, OB_MAX_POINTS = 100000000 };

/* In m: a shorter step of the iteration says little about folds. */
#define OB_QUERY_SHORT_STEP 0.01

/* Bins are an eighth of a standard deviation wide. */
enum { OB_BINS_PER_SIGMA = 8, OB_ELEVATION_BINS = 128, OB_CREST_BINS = 64, OB_MOMENTS = 4 };

typedef enum { OB_ALONG_X, OB_ALONG_Y } ob_crest_axis;

typedef struct {
    double elevation_moments[OB_MOMENTS]; /* the means of h, h^2, h^3 and h^4, h in m */
    double crest_moments[OB_MOMENTS];     /* the same over crests; 0 if there are none */
    uint64_t crest_count;
    uint64_t elevation_bins[OB_ELEVATION_BINS]; /* from -8 to 8 sigma */
    uint64_t crest_bins[OB_CREST_BINS];         /* from 0 to 8 sigma */
} ob_frame_statistics;
