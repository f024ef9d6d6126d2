// The fields, and how they share the transforms.
//
// Each transform along x carries an even field as its real part and an odd field as its imaginary
// part. The odd spectrum's own i then makes the pair a real multiple of H. With the mode numbers
// (n, m), and reach = coth(k d)/|(n, m)|:
//
//     pair             multiple of H, gains aside     planes
//     height, slope_x  1 - n                          H
//     disp_xx, disp_x  (-n^2 - n) reach               reach H
//     disp_xy, disp_y  (-n - 1) m reach               m reach H
//     disp_yy, slope_y -m^2 reach - m                 that, and the same with + m
//
// n is constant in a column, so its factors wait for the second pass, and five planes transformed
// along y serve eight fields. Only columns n >= 0 exist; the rest are their conjugates.
#ifndef OCEAN_FIELDS_GLSL
#define OCEAN_FIELDS_GLSL

const uint HEIGHT = 0u, SLOPE_X = 1u, DISP_XX = 2u, DISP_X = 3u;
const uint DISP_XY = 4u, DISP_Y = 5u, DISP_YY = 6u, SLOPE_Y = 7u, FIELD_COUNT = 8u;

// Pair p is the fields 2 p and 2 p + 1, and comes from plane p.
const uint PAIR_HEIGHT = 0u, PAIR_XX = 1u, PAIR_XY = 2u, PAIR_YY = 3u, PAIR_COUNT = 4u;
const uint PLANE_YY_WEST = 4u, PLANE_COUNT = 5u;

// Energies are summed from amplitudes times 2^BOOST, so that a calm sea does not underflow.
const int BOOST = 20;

// The planes are [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole sectors.
// The rows below N/2 and the rest have a buffer each, as WebGPU binds no more than 128 MiB.
const uint PLANE_STRIDE = N / 2 * TILE;

// For y below N/2.
uint row_start(uint cascade, uint y)
{
    return (cascade * (N / 2) + y) / TILE * (PLANE_COUNT * PLANE_STRIDE) + y % TILE;
}

#endif
