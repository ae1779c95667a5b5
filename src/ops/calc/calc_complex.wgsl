// calc_complex.wgsl: NumPy's functions of c64, a vec2f with the real part first.

fn calc_cequal(a: vec2f, b: vec2f) -> bool {
    return calc_equal(a.x, b.x) & calc_equal(a.y, b.y);
}

fn calc_cmultiply(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Smith's way: b is first divided by its larger part, so that no square overflows.
fn calc_cdivide(a: vec2f, b: vec2f) -> vec2f {
    if calc_size(b.y) == 0u {
        return vec2f(calc_divide(a.x, b.x), calc_divide(a.y, b.x));
    }
    let scaled = b / max(abs(b.x), abs(b.y));
    return calc_cmultiply(a, vec2f(scaled.x, -scaled.y)) / dot(b, scaled);
}

fn calc_csqrt(a: vec2f) -> vec2f {
    let larger = calc_sqrt(0.5 * abs(a.x) + 0.5 * calc_hypot(a.x, a.y));
    let smaller = select(abs(a.y) / (2.0 * larger), 0.0, calc_size(larger) == 0u);
    let root = select(vec2f(larger, smaller), vec2f(smaller, larger), a.x < 0.0);
    return vec2f(root.x, calc_copysign(root.y, a.y));
}

fn calc_cexp(a: vec2f) -> vec2f {
    return calc_exp(a.x) * calc_cis(a.y);
}

fn calc_clog(a: vec2f) -> vec2f {
    return vec2f(calc_log(calc_hypot(a.x, a.y)), calc_arctan2(a.y, a.x));
}

fn calc_csin(a: vec2f) -> vec2f {
    return calc_cis(a.x).yx * vec2f(calc_cosh(a.y), calc_sinh(a.y));
}

fn calc_ccos(a: vec2f) -> vec2f {
    return calc_cis(a.x) * vec2f(calc_cosh(a.y), -calc_sinh(a.y));
}

fn calc_cpower(base: vec2f, exponent: vec2f) -> vec2f {
    if (calc_size(exponent.y) == 0u) & calc_is_small_whole(exponent.x) {
        var result = vec2f(1.0, 0.0);
        var square = base;
        for (var rest = u32(abs(exponent.x)); rest != 0u; rest >>= 1u) {
            result = select(result, calc_cmultiply(result, square), (rest & 1u) != 0u);
            square = calc_cmultiply(square, square);
        }
        return select(result, calc_cdivide(vec2f(1.0, 0.0), result), exponent.x < 0.0);
    }
    let vanishes = calc_cequal(base, vec2f()) & (exponent.x > 0.0);
    return select(calc_cexp(calc_cmultiply(exponent, calc_clog(base))), vec2f(), vanishes);
}
