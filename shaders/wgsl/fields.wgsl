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

const HEIGHT = 0u;
const SLOPE_X = 1u;
const DISP_XX = 2u;
const DISP_X = 3u;
const DISP_XY = 4u;
const DISP_Y = 5u;
const DISP_YY = 6u;
const SLOPE_Y = 7u;
const FIELD_COUNT = 8u;

// Pair p is the fields 2 p and 2 p + 1, and comes from plane p.
const PAIR_HEIGHT = 0u;
const PAIR_XX = 1u;
const PAIR_XY = 2u;
const PAIR_YY = 3u;
const PAIR_COUNT = 4u;
const PLANE_YY_WEST = 4u;
const PLANE_COUNT = 5u;

// Energies are summed from amplitudes times 2^BOOST, so that a calm sea does not underflow.
const BOOST = 20;

// The planes are [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole sectors.
// The rows below N/2 and the rest have a buffer each, as WebGPU binds no more than 128 MiB.
const PLANE_STRIDE = N / 2u * TILE;

// For y below N/2.
fn row_start(cascade: u32, y: u32) -> u32 {
    return (cascade * (N / 2) + y) / TILE * (PLANE_COUNT * PLANE_STRIDE) + y % TILE;
}
