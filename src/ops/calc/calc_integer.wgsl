// calc_integer.wgsl: NumPy's integer arithmetic. An i64 is a vec2u with the low word first.

// The quotient rounded down, and the remainder, which has the divisor's sign. By zero, both are 0.
fn calc_divmod32(a: i32, b: i32) -> vec2i {
    let size = u32(abs(a)) / max(u32(abs(b)), 1u);
    let opposed = (a ^ b) < 0;
    let towards_zero = select(i32(size), -i32(size), opposed);
    let quotient = towards_zero - i32(opposed & (towards_zero * b != a));
    return select(vec2i(quotient, a - quotient * b), vec2i(), b == 0);
}

fn calc_upower(base: u32, exponent: u32) -> u32 {
    var result = 1u;
    var square = base;
    for (var rest = exponent; rest != 0u; rest >>= 1u) {
        result *= select(1u, square, (rest & 1u) != 0u);
        square *= square;
    }
    return result;
}

fn calc_ipower(base: i32, exponent: i32) -> i32 {
    let is_fraction = (exponent < 0) & (abs(base) != 1);
    return select(i32(calc_upower(u32(base), u32(abs(exponent)))), 0, is_fraction);
}

fn calc_add64(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn calc_negate64(a: vec2u) -> vec2u {
    return calc_add64(~a, vec2u(1u, 0u));
}

fn calc_negative64(a: vec2u) -> bool {
    return i32(a.y) < 0;
}

fn calc_abs64(a: vec2u) -> vec2u {
    return select(a, calc_negate64(a), calc_negative64(a));
}

fn calc_less64(a: vec2u, b: vec2u) -> bool {
    return select(i32(a.y) < i32(b.y), a.x < b.x, a.y == b.y);
}

fn calc_multiply64(a: vec2u, b: vec2u) -> vec2u {
    let p = vec2u(a.x & 0xffffu, a.x >> 16u);
    let q = vec2u(b.x & 0xffffu, b.x >> 16u);
    let middle = p.y * q.x + ((p.x * q.x) >> 16u);
    let carried = (middle >> 16u) + ((p.x * q.y + (middle & 0xffffu)) >> 16u);
    return vec2u(a.x * b.x, p.y * q.y + carried + a.x * b.y + a.y * b.x);
}

// WGSL takes a shift's count modulo 32.
fn calc_left64(a: vec2u, count: vec2u) -> vec2u {
    let n = count.x;
    let near = vec2u(a.x << n, (a.y << n) | ((a.x >> 1u) >> ~n));
    return select(vec2u(), select(vec2u(0u, near.x), near, n < 32u), (count.y == 0u) & (n < 64u));
}

fn calc_right64(a: vec2u, count: vec2u) -> vec2u {
    let n = select(63u, min(count.x, 63u), count.y == 0u);
    let near = vec2u((a.x >> n) | ((a.y << 1u) << ~n), u32(i32(a.y) >> n));
    return select(vec2u(near.y, u32(i32(a.y) >> 31u)), near, n < 32u);
}

// As calc_divmod32, by long division.
fn calc_divmod64(a: vec2u, b: vec2u) -> vec4u {
    let less_divisor = calc_negate64(calc_abs64(b));
    var size = calc_abs64(a); // the dividend leaves at the top as the quotient enters below
    var rest = vec2u();
    for (var bit = 0u; bit < 64u; bit++) {
        rest = vec2u((rest.x << 1u) | (size.y >> 31u), (rest.y << 1u) | (rest.x >> 31u));
        let reduced = calc_add64(rest, less_divisor);
        let goes = !calc_negative64(reduced);
        rest = select(rest, reduced, goes);
        size = vec2u((size.x << 1u) | u32(goes), (size.y << 1u) | (size.x >> 31u));
    }
    let negative = select(calc_negate64(size), ~size, any(rest != vec2u()));
    let quotient = select(size, negative, calc_negative64(a ^ b));
    let remainder = calc_add64(a, calc_negate64(calc_multiply64(quotient, b)));
    return select(vec4u(quotient, remainder), vec4u(), all(b == vec2u()));
}

// The top 32 bits, with a last one that stands for all below, so that it is rounded once.
fn calc_float_of64(a: vec2u) -> f32 {
    let size = calc_abs64(a);
    let spare = countLeadingZeros(size.y);
    let top = calc_left64(size, vec2u(spare, 0u));
    let value = ldexp(f32(top.y | u32(top.x != 0u)), 32 - i32(spare));
    return select(value, -value, calc_negative64(a));
}

// Towards zero and modulo 2^64, which makes NaN and the infinities 0.
fn calc_whole64(a: f32) -> vec2u {
    let parts = calc_parts(a);
    let size = select(vec2u(parts.x >> min(150u - parts.y, 31u), 0u),
                      calc_left64(vec2u(parts.x, 0u), vec2u(parts.y - 150u, 0u)), parts.y > 150u);
    return select(size, calc_negate64(size), calc_signbit(a));
}
