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

const HEIGHT = 0u;
const SLOPE_X = 1u;
const DISP_XX = 2u;
const DISP_X = 3u;
const DISP_XY = 4u;
const DISP_Y = 5u;
const DISP_YY = 6u;
const SLOPE_Y = 7u;
const FIELD_COUNT = 8u;

// Pair p is the fields 2 p and 2 p + 1. The last has a second plane if both are wanted.
const PAIR_HEIGHT = 0u;
const PAIR_XX = 1u;
const PAIR_XY = 2u;
const PAIR_YY = 3u;
const YY_WEST = 4u;
const WANTED = u32(FIELDS);
const HAS_YY_WEST = (WANTED >> DISP_YY) == 3u;
const PAIR_COUNT = u32(PLANES) - u32(HAS_YY_WEST);

fn wants(field: u32) -> bool {
    return ((WANTED >> field) & 1u) != 0u;
}

fn wants_pair(pair: u32) -> bool {
    return ((WANTED >> (2u * pair)) & 3u) != 0u;
}

fn pair_of(plane: u32) -> u32 {
    var pair = plane + u32(!wants_pair(PAIR_HEIGHT));
    pair += u32(!wants_pair(PAIR_XX) && pair >= PAIR_XX);
    return pair + u32(!wants_pair(PAIR_XY) && pair >= PAIR_XY);
}

// No plane exceeds 362 times its fields' rms, so this overflows no half. It keeps the faint columns,
// which a derivative magnifies, clear of the subnormals.
const PLANE_SCALE = 128.0;

// Energies are summed from amplitudes times 2^BOOST, so that a calm sea does not underflow.
const BOOST = 20;

// The planes are [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole sectors.
// The rows below N/2 and the rest have a buffer each, as WebGPU binds no more than 128 MiB.
const PLANE_STRIDE = N / 2u * TILE;

// For y below N/2.
fn row_start(cascade: u32, y: u32) -> u32 {
    return (cascade * (N / 2) + y) / TILE * (PLANES * PLANE_STRIDE) + y % TILE;
}
