// The fields, and how they share the transforms.
//
// Each transform along x carries an even field as its real part and an odd field as its imaginary
// part. The odd spectrum's own i then makes the pair a real multiple of H. With the mode numbers
// (n, m), and reach = coth(k d)/|(n, m)|:
//
//     pair             planes, gains aside               their factor along x
//     height, slope_x  H                                 1 - n
//     disp_xx, disp_x  n reach H                         -n - 1
//     disp_xy, disp_y  m reach H                         -n - 1
//     disp_yy, slope_y (-m^2 reach - m) H, and with + m  1
//
// n is constant in a column, so a derivative along x waits for the second pass, and five planes
// serve eight fields. Only columns n >= 0 exist; the rest are their conjugates. FIELDS has a bit for
// each field that is wanted. The others are zero, and PLANES counts the planes that remain.
#ifndef OCEAN_FIELDS_GLSL
#define OCEAN_FIELDS_GLSL

const uint HEIGHT = 0u, SLOPE_X = 1u, DISP_XX = 2u, DISP_X = 3u;
const uint DISP_XY = 4u, DISP_Y = 5u, DISP_YY = 6u, SLOPE_Y = 7u, FIELD_COUNT = 8u;

// Pair p is the fields 2 p and 2 p + 1. The last has a second plane if both are wanted.
const uint PAIR_HEIGHT = 0u, PAIR_XX = 1u, PAIR_XY = 2u, PAIR_YY = 3u, YY_WEST = 4u;
#define WANTS(field) ((FIELDS >> (field) & 1) != 0)
#define WANTS_PAIR(pair) ((FIELDS >> 2u * (pair) & 3) != 0)
const bool HAS_YY_WEST = WANTS(DISP_YY) && WANTS(SLOPE_Y);
const uint PAIR_COUNT = PLANES - uint(HAS_YY_WEST);

uint pair_of(uint plane)
{
    for (uint pair = 0u; pair < PAIR_YY; pair++)
        plane += uint(!WANTS_PAIR(pair) && plane >= pair);
    return plane;
}

// No plane exceeds 362 times its fields' rms, so this overflows no half. It keeps the faint columns,
// which a derivative magnifies, clear of the subnormals.
const float PLANE_SCALE = 128.0;

// Energies are summed from amplitudes times 2^BOOST, so that a calm sea does not underflow.
const int BOOST = 20;

// The planes are [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole sectors.
// The rows below N/2 and the rest have a buffer each, as WebGPU binds no more than 128 MiB.
const uint PLANE_STRIDE = N / 2 * TILE;

// For y below N/2.
uint row_start(uint cascade, uint y)
{
    return (cascade * (N / 2) + y) / TILE * (PLANES * PLANE_STRIDE) + y % TILE;
}

#endif
