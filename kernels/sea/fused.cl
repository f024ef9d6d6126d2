/* The arithmetic of the fused plan, shared by its GPU and CPU shapes.
 *
 * Each transform along x carries an even field as its real part and an odd field as its imaginary
 * part. The odd spectrum's own i then makes the pair a real multiple of H. Only columns n >= 0 are
 * transformed along y, into planes; the rest are their conjugates.
 *
 * n is constant in a column, so a derivative along x can wait for the second pass, and one plane
 * serves a field and that derivative. Any other pair takes two: its difference for n >= 0, in the
 * east, and its sum for the west. src/sea/pairing.c chooses them. All eight fields need five:
 *
 *     pair             planes                 their factor in the second pass
 *     height, slope_x  height                 1 - n
 *     disp_xx, disp_x  disp_x                 -n - 1
 *     disp_yy, slope_y disp_yy -+ slope_y     1
 *     disp_xy, disp_y  disp_y                 -n - 1
 *
 * Needs N, PLANES, FP16_PLANES, SPILLS and CONSTANTS_BYTES, and PAIRS in the second pass. */
#include "sea/evolve.cl"
#include "sea/fields.cl"

#define COLUMNS (N / 2)

/* A launch costs the driver more for each buffer among its arguments, and a small frame costs
 * little else. So the constants share one, and the spill is there only when it is used. */
typedef struct {
    fused_terms terms[MAX_CASCADES];
    real2 twiddles[2][N]; /* of the rows, then of the columns */
    field_pair pairs[MAX_PAIRS];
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

/* A plane's weight as a polynomial in m and the reach. With coefficients rather than branches, one
 * loop body serves every plane. */
typedef struct {
    bundle one, m, reach, m_reach, mm_reach;
} column_terms;

/* The sum of share times field_weight(), over the fields. */
INLINE column_terms terms_of_plane(__global const real *shares, bundle n)
{
    column_terms terms;
    terms.one = shares[HEIGHT] + shares[SLOPE_X] * n;
    terms.m = shares[SLOPE_Y];
    terms.reach = (shares[DISP_X] - shares[DISP_XX] * n) * n;
    terms.m_reach = shares[DISP_Y] - shares[DISP_XY] * n;
    terms.mm_reach = -shares[DISP_YY];
    return terms;
}

INLINE bundle column_weight(column_terms terms, real m, bundle reach)
{
    return (terms.one + terms.m * m) +
           (terms.reach + (terms.m_reach + terms.mm_reach * m) * m) * reach;
}

/* The pair's spectrum at n, from its plane's value in column |n|. */
INLINE cplx row_element(row_terms terms, real n, bool is_west, cplx value)
{
    if (is_west)
        return c_scale(c_make(value.re, -value.im),
                       terms.one * terms.west_sign + terms.n * terms.west_sign * n);
    return c_scale(value, terms.one + terms.n * n);
}

/* Whether a part of a pair is stored, known when compiling if all fields are. */
INLINE bool is_kept(int field)
{
    return (STORED_FIELDS | 1 << JACOBIAN) == (1 << FIELD_COUNT) - 1 || is_stored(field);
}

/* Builds J - 1 = a + b + a b - c^2 as the even fields arrive, so that only one value a sample is
 * kept. The 1 is added last, so that a calm sea keeps its digits. */
INLINE bundle jacobian_excess(int field, bundle so_far, bundle value)
{
    const real stretches = field == DISP_XX || field == DISP_YY, shears = field == DISP_XY;
    return so_far + value * (stretches + stretches * so_far - shears * value);
}
