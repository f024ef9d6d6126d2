#version 450
// Each mode's frequency and depth factor, for n >= 0 and m >= 0.
#include "sea.glsl"
#include "wide.glsl"

layout(local_size_x = 32) in;
layout(std430, binding = 1) writeonly buffer Rates { uvec2 rates[]; };
layout(std430, binding = 2) writeonly buffer Reaches { float reaches[]; };

void main()
{
    uint m = gl_GlobalInvocationID.x, n = gl_GlobalInvocationID.y;
    uint cascade = gl_GlobalInvocationID.z, slot = (cascade * (N / 2) + n) * (N / 2 + 1) + m;
    if (m > N / 2)
        return;
    if (n + m == 0u) {
        rates[slot] = uvec2(0u);
        reaches[slot] = 0.0;
        return;
    }

    // omega^2 = g k (1 + sigma k^2/(rho g)) tanh(k d)
    Wide r2 = wide_whole(n * n + m * m), r = wide_root(r2);
    Wide kd = wide_product(r, wide_from_double(sea.cascades[cascade].unit_kd));
    Wide r_tanh = wide_product(r, wide_tanh(kd));
    Wide capillary = wide_product(r2, wide_from_double(sea.cascades[cascade].unit_stiffness));
    Wide restoring = wide_product(r_tanh, wide_sum(wide_whole(1u), capillary));
    Wide hertz =
        wide_root(wide_product(restoring, wide_from_double(sea.cascades[cascade].unit_f2)));

    if (sea.loop_period.y != 0u) {
        Wide period = wide_from_double(sea.loop_period);
        Wide cycles = wide(wide_rounded(wide_product(hertz, period)), 0);
        hertz = wide_product(cycles, wide_inverse(period));
    }
    rates[slot] = wide_rounded(wide_scaled(hertz, 52));
    reaches[slot] = wide_to_float(wide_inverse(r_tanh));
}
