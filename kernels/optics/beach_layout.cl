/* The maps from which the beach is drawn. Mirrors src/optics/beach.c. */

/* Planes of one float4 for each cell of the shore's grid. */
enum {
    GROUND, /* the bed, the surface, the water's depth, and the presence of a breaker */
    CREST,  /* a breaker's position, height, base and phase, each times its presence */
    FROTH,  /* the three stages of foam, and the weight of map a */
    FLOW_A, /* map a's offset and turn, and the sand's moisture */
    FLOW_B, /* map b's, and the sand's film */
};

typedef struct {
    int nx, ny;
    float2 origin, spacing;
} beach_grid;

/* The breaker's section is tabulated over phases from 0 to 1, X from -3 to 3 and Y from -1/4 to
 * 5/4: its signed distance, and for each X its layers. */
enum { PHASE_STEPS = 64, NODES_PER_UNIT = 24, OUTLINE_STEPS = 200 };
enum { TABLE_COLUMNS = 6 * NODES_PER_UNIT + 1, TABLE_ROWS = 3 * NODES_PER_UNIT / 2 + 1 };
enum { TIP_STEP = 61 * OUTLINE_STEPS / 100 };
#define TABLE_CORNER ((float2)(-3, -0.25f))
