/* The arithmetic of the fused plan, shared by its GPU and CPU shapes.
 *
 * Each transform along x carries an even field as its real part and an odd field as its imaginary
 * part. The odd spectrum's own i then makes the pair a real multiple of H:
 *
 *     pair             multiple of H, gains aside     planes
 *     height, slope_x  1 - n                          H
 *     disp_xx, disp_x  (-n^2 - n) reach               reach H
 *     disp_yy, slope_y -m^2 reach - m                 that, and the same with + m
 *     disp_xy, disp_y  (-n - 1) m reach               m reach H
 *
 * n is constant in a column, so its factors wait for the second pass, and five planes transformed
 * along y serve eight fields. Only columns n >= 0 exist; the rest are their conjugates.
 * Needs N, SPILLS and CONSTANTS_BYTES. */
#include "sea/evolve.cl"
#include "sea/fields.cl"

enum { PAIR_HEIGHT, PAIR_XX, PAIR_YY, PAIR_XY, PAIR_COUNT };

#define COLUMNS (N / 2)

/* A launch costs the driver more for each buffer among its arguments, and a small frame costs
 * little else. So the constants share one, and the spill is there only when it is used. */
typedef struct {
    ob_field_gains gains[MAX_CASCADES];
    real2 twiddles[2][N]; /* of the rows, then of the columns */
} frame_constants;
OB_CHECK_SIZE(frame_constants, CONSTANTS_BYTES);

#if SPILLS
#define AND_SPILL , __global real *spill
#else
#define AND_SPILL
#endif

/* Finds a block's cascade, and makes the block's number count from that cascade's first. */
INLINE int cascade_of_block(int *block, const band_extents *extents)
{
    int cascade = 0, first = 0;
    UNROLL
    for (int i = 0; i < MAX_CASCADES - 1; i++) {
        const int end = extents->end_block[i];
        cascade += *block >= end;
        first = *block >= end ? end : first;
    }
    *block -= first;
    return cascade;
}

/* Not an indexed load, which would copy the argument to memory. */
INLINE int live_columns(int cascade, const band_extents *extents)
{
    int live = 0;
    UNROLL
    for (int i = 0; i < MAX_CASCADES; i++)
        live += i == cascade ? extents->live_columns[i] : 0;
    return live;
}

/* Coefficients rather than branches, so that one loop body serves every plane and every pair. */
typedef struct {
    real one, m, reach, m_reach, mm_reach;
} column_terms;

INLINE column_terms terms_of_plane(int plane, __global const ob_field_gains *gains)
{
    const bool is_y = plane == PLANE_Y_EAST || plane == PLANE_Y_WEST;
    column_terms terms;
    terms.one = plane == PLANE_HEIGHT;
    terms.reach = plane == PLANE_REACH;
    terms.m_reach = plane == PLANE_M_REACH;
    terms.mm_reach = is_y ? -gains->in[DISP_YY] : 0;
    terms.m = is_y ? gains->in[SLOPE_Y] * (plane == PLANE_Y_EAST ? -1 : 1) : 0;
    return terms;
}

INLINE bundle column_weight(column_terms terms, real m, bundle reach)
{
    return (terms.one + terms.m * m) +
           (terms.reach + (terms.m_reach + terms.mm_reach * m) * m) * reach;
}

typedef struct {
    int even_field, odd_field, east_plane, west_plane;
    real one, n, nn;
    real west_sign; /* a plane that is odd in m changes sign in the mirror */
} row_terms;

INLINE row_terms terms_of_pair(int pair, __global const ob_field_gains *gains)
{
    __global const real *in = gains->in;
    switch (pair) {
    case PAIR_HEIGHT:
        return (row_terms){HEIGHT, SLOPE_X, PLANE_HEIGHT, PLANE_HEIGHT, in[HEIGHT], -in[SLOPE_X],
                           0,      1};
    case PAIR_XX:
        return (row_terms){DISP_XX, DISP_X,      PLANE_REACH,  PLANE_REACH,
                           0,       -in[DISP_X], -in[DISP_XX], 1};
    case PAIR_YY:
        return (row_terms){DISP_YY, SLOPE_Y, PLANE_Y_EAST, PLANE_Y_WEST, 1, 0, 0, 1};
    default:
        return (row_terms){DISP_XY, DISP_Y, PLANE_M_REACH, PLANE_M_REACH, -in[DISP_Y], -in[DISP_XY],
                           0,       -1};
    }
}

/* The pair's spectrum at n, from its plane's value in column |n|. */
INLINE cplx row_element(row_terms terms, real n, bool is_west, cplx value)
{
    const real weight = terms.one + (terms.n + terms.nn * n) * n;
    if (is_west)
        return c_scale(c_make(value.re, -value.im), weight * terms.west_sign);
    return c_scale(value, weight);
}

/* Builds J - 1 = a + b + a b - c^2 as the derivatives arrive, so that only one value a sample is
 * kept. The 1 is added last, so that a calm sea keeps its digits. */
INLINE bundle jacobian_excess(int pair, bundle so_far, bundle derivative)
{
    /* Choices between ready values: PoCL 7.1 aborts on a branch here, after the loop's barriers. */
    const bundle after_yy = so_far + derivative + so_far * derivative;
    const bundle after_xy = so_far - derivative * derivative;
    const bundle unless_xy = pair == PAIR_YY ? after_yy : derivative;
    return pair == PAIR_XY ? after_xy : unless_xy;
}
