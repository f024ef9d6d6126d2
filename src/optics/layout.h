/* What the optics' host code and their kernels both read. */
#ifndef OB_OPTICS_LAYOUT_H
#define OB_OPTICS_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/optics.h>
#include <params/params.h>
#endif

enum { LOBE_GGX, LOBE_BLINN_PHONG };
enum { MOST_CASCADES = 8 };
OB_SAME_VALUE(LOBE_GGX, OB_LOBE_GGX);
OB_SAME_VALUE(LOBE_BLINN_PHONG, OB_LOBE_BLINN_PHONG);
OB_SAME_VALUE(MOST_CASCADES, OB_MAX_CASCADES);

typedef struct {
    cl_float4 right, up, forward;
    cl_float focal; /* in pixels */
    cl_int width, height, unused;
} ob_pinhole;

typedef struct {
    ob_pinhole lens; /* with one pixel for each ray */
    cl_float4 eye, sun;
    cl_float turbidity, roughness, exposure;
    cl_int lobe, samples, unused[3];
} ob_scene;

typedef struct {
    cl_float per_metre[MOST_CASCADES];      /* 1/L */
    cl_float level_of_metre[MOST_CASCADES]; /* log2(N/L) */
    cl_float2 foam_corner;
    cl_float foam_per_metre, hs, depth;
    cl_int foam_n;
} ob_sea_scales;

/* A cascade's pyramids of float4: (Dx, Dy, h), (hx, hy, Dxy) and (Dxx, Dyy, Dxy). */
enum { MAP_SHAPE, MAP_SLOPE, MAP_STRETCH, MAP_COUNT };

typedef struct {
    cl_int nx, ny;
    cl_float2 origin, spacing;
} ob_beach_grid;

/* The beach's maps: planes of one float4 for each cell of the shore's grid. */
enum {
    BEACH_GROUND, /* the bed, the surface, the water's depth, and the presence of a breaker */
    BEACH_CREST,  /* a breaker's position, height, base and phase, each times its presence */
    BEACH_FROTH,  /* the three stages of foam, and the weight of map a */
    BEACH_FLOW_A, /* map a's offset and turn, and the sand's moisture */
    BEACH_FLOW_B, /* map b's, and the sand's film */
    BEACH_PLANES,
};

/* The breaker's section is tabulated over phases from 0 to 1, X from -3 to 3 and Y from -1/4 to
 * 5/4: its signed distance, and for each X its layers. */
enum { PHASE_STEPS = 64, NODES_PER_UNIT = 24, OUTLINE_STEPS = 200 };
enum { TABLE_COLUMNS = 6 * NODES_PER_UNIT + 1, TABLE_ROWS = 3 * NODES_PER_UNIT / 2 + 1 };
enum { TABLE_PHASES = PHASE_STEPS + 1, TIP_STEP = 61 * OUTLINE_STEPS / 100 };
#define TABLE_CORNER ((float2)(-3, -0.25f))

/* kernels/optics/points.cl says how each function reads its arguments from here. */
typedef struct {
    cl_float normal[4], view[4], sun[4]; /* unit vectors, with room to spare */
    cl_float x, y, width, unused;
    cl_float column, sheet, residual, contact;
    cl_float share, roughness, variance, turbidity;
    cl_float tones[4];
} ob_optics_point;

/* Densities are over their peak, and highlights times a2, so that narrow lobes do not outweigh the
 * rest. */
typedef enum {
    OB_OPTICS_SCHLICK,
    OB_OPTICS_FRESNEL_FROM_AIR,
    OB_OPTICS_FRESNEL_FROM_WATER,
    OB_OPTICS_REFRACTED,
    OB_OPTICS_REFLECTED,
    OB_OPTICS_TRANSMISSION,
    OB_OPTICS_THROUGH_WATER,
    OB_OPTICS_LAYERED_PATH,
    OB_OPTICS_BACKLIGHT,
    OB_OPTICS_PIXEL_VARIANCE,
    OB_OPTICS_GGX_DENSITY,
    OB_OPTICS_BLINN_PHONG_DENSITY,
    OB_OPTICS_GGX_HIGHLIGHT,
    OB_OPTICS_BLINN_PHONG_HIGHLIGHT,
    OB_OPTICS_GLINT,
    OB_OPTICS_SKY,
    OB_OPTICS_AIR,
    OB_OPTICS_BODY,
    OB_OPTICS_FOAM_LIGHT,
    OB_OPTICS_MOTTLE,
    OB_OPTICS_FOAM_SHARE,
    OB_OPTICS_TONE_MAP,
    OB_OPTICS_BYTES,
    OB_OPTICS_FUNCTION_COUNT,
} ob_optics_function;

typedef struct {
    cl_float entry[3]; /* relative to the camera */
    cl_float column;   /* the depth of the water below it */
    cl_float ray[4];
} ob_search_query;

/* Both are -1 after a miss. */
typedef struct {
    cl_float distance; /* along the ray */
    cl_int pixel;
} ob_search_hit;

#endif
