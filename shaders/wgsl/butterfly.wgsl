// Short inverse transforms in registers: x[k] becomes the sum of x[j] exp(+2 pi i j k/radix).

// There is room for the largest radix. What a smaller one leaves unused costs nothing.
alias Points = array<vec2f, 16>;

fn rotated(a: vec2f, by: vec2f) -> vec2f {
    return vec2(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x);
}

fn times_i(a: vec2f) -> vec2f {
    return vec2(-a.y, a.x);
}

fn eighth_turn(a: vec2f) -> vec2f {
    return vec2(a.x - a.y, a.x + a.y) * 0.70710678118654752;
}

fn four(a: vec2f, b: vec2f, c: vec2f, d: vec2f) -> mat4x2f {
    let odd_gap = times_i(b - d);
    return mat4x2((a + c) + (b + d), (a - c) + odd_gap, (a + c) - (b + d), (a - c) - odd_gap);
}

fn eight(a: mat4x2f, b: mat4x2f) -> Points {
    let o = vec2f();
    return Points(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], o, o, o, o, o, o, o, o);
}

fn butterfly8(x: Points) -> Points {
    let even = four(x[0], x[2], x[4], x[6]);
    let odd = four(x[1], x[3], x[5], x[7]);
    let turned = mat4x2(odd[0], eighth_turn(odd[1]), times_i(odd[2]), times_i(eighth_turn(odd[3])));
    return eight(even + turned, even - turned);
}

// Four by four: element k of the first layer's transform j is turned by j k sixteenths.
fn butterfly16(x: Points) -> Points {
    const SIXTEENTH = vec2f(0.92387953251128676, 0.38268343236508977);
    let a = four(x[0], x[4], x[8], x[12]);
    let b = four(x[1], x[5], x[9], x[13]);
    let c = four(x[2], x[6], x[10], x[14]);
    let d = four(x[3], x[7], x[11], x[15]);
    let p = four(a[0], b[0], c[0], d[0]);
    let q = four(a[1], rotated(b[1], SIXTEENTH), eighth_turn(c[1]), rotated(d[1], SIXTEENTH.yx));
    let r = four(a[2], eighth_turn(b[2]), times_i(c[2]), times_i(eighth_turn(d[2])));
    let s = four(a[3], rotated(b[3], SIXTEENTH.yx), times_i(eighth_turn(c[3])),
                 rotated(d[3], -SIXTEENTH));
    return Points(p[0], q[0], r[0], s[0], p[1], q[1], r[1], s[1],
                  p[2], q[2], r[2], s[2], p[3], q[3], r[3], s[3]);
}

// The radix is known when the shader is compiled, so only one branch remains.
fn butterfly(x: Points, radix: u32) -> Points {
    var y: Points;
    if radix == 2u {
        y[0] = x[0] + x[1];
        y[1] = x[0] - x[1];
    } else if radix == 4u {
        y = eight(four(x[0], x[1], x[2], x[3]), mat4x2f());
    } else if radix == 8u {
        y = butterfly8(x);
    } else {
        y = butterfly16(x);
    }
    return y;
}
