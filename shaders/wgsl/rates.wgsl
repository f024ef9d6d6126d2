// Each mode's frequency and depth factor, for n >= 0 and m >= 0.
#include "sea.wgsl"
#include "wide.wgsl"

@group(0) @binding(1) var<storage, read_write> rates: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> reaches: array<f32>;

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let m = id.x;
    let n = id.y;
    let cascade = sea.cascades[id.z];
    let slot = (id.z * (N / 2) + n) * (N / 2 + 1) + m;
    if m > N / 2 {
        return;
    }
    if n + m == 0u {
        rates[slot] = vec2(0u);
        reaches[slot] = 0.0;
        return;
    }

    // omega^2 = g k (1 + sigma k^2/(rho g)) tanh(k d)
    let r2 = wide_whole(n * n + m * m);
    let r = wide_root(r2);
    let r_tanh = wide_product(r, wide_tanh(wide_product(r, wide_from_double(cascade.unit_kd))));
    let capillary = wide_product(r2, wide_from_double(cascade.unit_stiffness));
    let restoring = wide_product(r_tanh, wide_sum(wide_whole(1u), capillary));
    var hertz = wide_root(wide_product(restoring, wide_from_double(cascade.unit_f2)));

    if sea.loop_period.y != 0u {
        let period = wide_from_double(sea.loop_period);
        let cycles = wide(wide_rounded(wide_product(hertz, period)), 0);
        hertz = wide_product(cycles, wide_inverse(period));
    }
    rates[slot] = wide_rounded(wide_scaled(hertz, 52));
    reaches[slot] = wide_to_float(wide_inverse(r_tanh));
}
