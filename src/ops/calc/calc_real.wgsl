// calc_real.wgsl: NumPy's functions of f32. WGSL lets a driver assume that there is no NaN or
// infinity, and its own sin, log and atan2 may be far off, so special values are told by their bits
// and those functions are computed here, from Taylor series on a reduced range.

const calc_PI = 3.14159265358979;
const calc_LN_2 = 0.693147180559945;
const calc_LOG2_E = 1.44269504088896;
const calc_LOG10_E = 0.434294481903252;
const calc_INFINITY = 0x7f800000u;

// A float that the compiler cannot see into, so that it neither folds nor rejects it.
fn calc_float(bits: u32) -> f32 {
    return bitcast<f32>(bits ^ params.operands.zero);
}

fn calc_fenced(a: f32) -> f32 {
    return calc_float(bitcast<u32>(a));
}

fn calc_size(a: f32) -> u32 {
    return bitcast<u32>(a) & 0x7fffffffu;
}

// The size of a is x * 2^(y - 150).
fn calc_parts(a: f32) -> vec2u {
    let exponent = max(calc_size(a) >> 23u, 1u);
    return vec2u(calc_size(a) - ((exponent - 1u) << 23u), exponent);
}

fn calc_signbit(a: f32) -> bool {
    return bitcast<i32>(a) < 0;
}

fn calc_copysign(size: f32, model: f32) -> f32 {
    return bitcast<f32>(calc_size(size) | (bitcast<u32>(model) & 0x80000000u));
}

fn calc_isnan(a: f32) -> bool {
    return calc_size(a) > calc_INFINITY;
}

fn calc_isinf(a: f32) -> bool {
    return calc_size(a) == calc_INFINITY;
}

fn calc_isfinite(a: f32) -> bool {
    return calc_size(a) < calc_INFINITY;
}

fn calc_ordered(a: f32, b: f32) -> bool {
    return max(calc_size(a), calc_size(b)) <= calc_INFINITY;
}

fn calc_equal(a: f32, b: f32) -> bool {
    return (a == b) & calc_ordered(a, b);
}

fn calc_is_below_zero(a: f32) -> bool {
    return bitcast<u32>(a) > 0x80000000u;
}

fn calc_nan_unless(defined: bool, a: f32) -> f32 {
    return select(calc_float(0x7fc00000u), a, defined);
}

// GPUs divide and take roots to within a few ULP. One Newton step makes 6 / 3 exactly 2.
fn calc_divide(a: f32, b: f32) -> f32 {
    let guess = calc_fenced(a / calc_fenced(b));
    let better = guess + fma(-guess, b, a) / b;
    return select(guess, better, calc_isfinite(better) & (calc_size(guess) != 0u));
}

fn calc_sqrt(a: f32) -> f32 {
    let guess = calc_fenced(sqrt(a));
    let better = guess + fma(-guess, guess, a) / (2.0 * guess);
    return calc_nan_unless(!calc_is_below_zero(a), select(guess, better, calc_isfinite(better)));
}

fn calc_hypot(a: f32, b: f32) -> f32 {
    // Scaling by a power of two is exact, and keeps the squares within range.
    let exponent = clamp(max(calc_size(a), calc_size(b)) >> 23u, 1u, 253u);
    let scale = bitcast<f32>((254u - exponent) << 23u);
    let legs = vec2f(calc_fenced(a * scale), calc_fenced(b * scale));
    let size = calc_sqrt(dot(legs, legs)) * bitcast<f32>(exponent << 23u);
    return select(size, calc_float(calc_INFINITY), calc_isinf(a) | calc_isinf(b));
}

// C's fmod, which is exact: long division of the significands, 8 bits at a time.
fn calc_fmod(a: f32, b: f32) -> f32 {
    let dividend = calc_parts(a);
    let divisor = calc_parts(b);
    var rest = dividend.x % divisor.x;
    for (var left = i32(dividend.y) - i32(divisor.y); left > 0; left -= 8) {
        rest = (rest << u32(min(left, 8))) % divisor.x;
    }
    let size = calc_fenced(f32(rest) * 0x1p-23f) * bitcast<f32>(divisor.y << 23u);
    let remainder = select(calc_copysign(size, a), a, calc_size(a) < calc_size(b));
    return calc_nan_unless(calc_isfinite(a) & !calc_isnan(b) & (calc_size(b) != 0u), remainder);
}

// The quotient rounded down, and the remainder, which has the divisor's sign.
fn calc_divmod(a: f32, b: f32) -> vec2f {
    let rest = calc_fmod(a, b);
    let overshot = (calc_size(rest) != 0u) & (calc_signbit(rest) != calc_signbit(b));
    let quotient = round(calc_divide(a - rest, b)) - f32(overshot);
    return vec2f(select(quotient, a / b, calc_size(b) == 0u),
                 calc_copysign(select(rest, rest + b, overshot), b));
}

fn calc_exp2(a: f32) -> f32 {
    let value = select(exp2(a), calc_float(calc_INFINITY), a >= 128.0);
    return calc_nan_unless(!calc_isnan(a), select(value, 0.0, a < -150.0));
}

fn calc_exp(a: f32) -> f32 {
    return calc_exp2(a * calc_LOG2_E);
}

// The logarithm of a is x * ln 2 + y. Where there is no finite one, y tells so.
fn calc_log_parts(a: f32) -> vec2f {
    let subnormal = calc_size(a) < 0x800000u;
    let bits = select(calc_size(a), bitcast<u32>(f32(calc_size(a))), subnormal);
    let exponent = i32(bits - 0x3f3504f3u) >> 23u; // leaves from sqrt(1/2) to sqrt(2)
    let near_one = bitcast<f32>(bits - u32(exponent << 23u));
    let s = (near_one - 1.0) / (near_one + 1.0);
    let t = s * s;
    var rest = 2.0 * s * (1.0 + t * (1.0 / 3.0 + t * (0.2 + t * (1.0 / 7.0 + t * (1.0 / 9.0)))));
    rest = select(a, rest, calc_isfinite(a));
    rest = select(rest, -calc_float(calc_INFINITY), bits == 0u);
    return vec2f(f32(exponent - select(0, 149, subnormal)),
                 calc_nan_unless(!calc_is_below_zero(a), rest));
}

fn calc_log(a: f32) -> f32 {
    return dot(calc_log_parts(a), vec2f(calc_LN_2, 1.0));
}

fn calc_log2(a: f32) -> f32 {
    return dot(calc_log_parts(a), vec2f(1.0, calc_LOG2_E));
}

fn calc_log10(a: f32) -> f32 {
    return dot(calc_log_parts(a), vec2f(calc_LN_2 * calc_LOG10_E, calc_LOG10_E));
}

// Powers that repeated squaring gives better than a logarithm does.
fn calc_is_small_whole(exponent: f32) -> bool {
    return calc_equal(exponent, trunc(exponent)) & (abs(exponent) <= 64.0);
}

fn calc_power(base: f32, exponent: f32) -> f32 {
    if calc_is_small_whole(exponent) {
        var result = 1.0;
        var square = base;
        for (var rest = u32(abs(exponent)); rest != 0u; rest >>= 1u) {
            result *= select(1.0, square, (rest & 1u) != 0u);
            square *= square;
        }
        return select(result, calc_divide(1.0, result), exponent < 0.0);
    }
    let whole = calc_equal(exponent, trunc(exponent));
    let odd = whole & ((calc_whole64(exponent).x & 1u) != 0u);
    let is_one = calc_equal(select(base, abs(base), whole), 1.0);
    let size = select(calc_exp2(exponent * calc_log2(abs(base))), 1.0, is_one);
    return calc_nan_unless(whole | !calc_is_below_zero(base) | calc_isinf(base),
                           select(size, calc_copysign(size, base), odd));
}

// A size as quarter turns, modulo 4, and the angle that is left.
fn calc_quarter_turns(size: f32) -> vec2f {
    if size < 8192.0 {
        // Cody and Waite: pi / 2 in pieces so short that their multiples are exact.
        let turns = round(size * (2.0 / calc_PI));
        let coarse = calc_fenced(calc_fenced(size - turns * 0x1.92p0f) - turns * 0x1.fb4p-12f);
        return vec2f(turns, coarse - turns * 7.54978995489188e-8);
    }
    // Payne and Hanek: of the bits of 2 / pi, those before these 64 add only whole turns.
    var bits = array(0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u);
    let parts = calc_parts(size);
    let word = (parts.y - 120u) / 32u;
    let shift = vec2u((parts.y - 120u) % 32u, 0u);
    let window = vec2u(calc_left64(vec2u(bits[word + 2u], bits[word + 1u]), shift).y,
                       calc_left64(vec2u(bits[word + 1u], bits[word]), shift).y);
    let turns = calc_multiply64(window, vec2u(parts.x, 0u)); // with 62 bits after the point
    let left = f32(i32(turns.y << 2u)) * 0x1p-32f + f32(turns.x) * 0x1p-62f;
    return vec2f(f32((turns.y + 0x20000000u) >> 30u), left * (calc_PI / 2.0));
}

// The cosine and the sine.
fn calc_cis(angle: f32) -> vec2f {
    let reduced = calc_quarter_turns(abs(angle));
    let r = reduced.y;
    let t = r * r;
    var point = vec2f(
        1.0 + t * (-0.5 + t * (1.0 / 24.0 + t * (-1.0 / 720.0 + t * (1.0 / 40320.0)))),
        r + r * t * (-1.0 / 6.0 + t * (1.0 / 120.0 + t * (-1.0 / 5040.0 + t * (1.0 / 362880.0)))));
    point = select(point, vec2f(-point.y, point.x), (u32(reduced.x) & 1u) != 0u);
    point = select(point, -point, (u32(reduced.x) & 2u) != 0u);
    return vec2f(calc_nan_unless(calc_isfinite(angle), point.x),
                 calc_nan_unless(calc_isfinite(angle), select(point.y, -point.y, calc_signbit(angle))));
}

fn calc_tan(angle: f32) -> f32 {
    let point = calc_cis(angle);
    return point.y / point.x;
}

fn calc_arctan2(y: f32, x: f32) -> f32 {
    let steep = calc_size(y) > calc_size(x);
    var slope = select(abs(y) / abs(x), abs(x) / abs(y), steep);
    slope = select(slope, f32(calc_size(x) != 0u), calc_size(y) == calc_size(x));
    let turned = slope > 0.41421356; // past a sixteenth of a turn, measure from the diagonal
    let s = select(slope, (slope - 1.0) / (slope + 1.0), turned);
    let t = s * s;
    let tail = 1.0 / 9.0 + t * (-1.0 / 11.0 + t * (1.0 / 13.0 + t * (-1.0 / 15.0)));
    var angle = s + s * t * (-1.0 / 3.0 + t * (0.2 + t * (-1.0 / 7.0 + t * tail)));
    angle += select(0.0, calc_PI / 4.0, turned);
    angle = select(angle, calc_PI / 2.0 - angle, steep);
    angle = select(angle, calc_PI - angle, calc_signbit(x));
    return calc_nan_unless(calc_ordered(x, y), calc_copysign(angle, y));
}

// Of a right triangle whose hypotenuse is 1.
fn calc_other_leg(leg: f32) -> f32 {
    return calc_sqrt(calc_fenced(1.0 - leg) * calc_fenced(1.0 + leg));
}

fn calc_half_exp(a: f32) -> f32 {
    return calc_exp2(a * calc_LOG2_E - 1.0);
}

fn calc_cosh(a: f32) -> f32 {
    return calc_half_exp(a) + calc_half_exp(-a);
}

fn calc_sinh(a: f32) -> f32 {
    let t = a * a;
    let series = a + a * t * (1.0 / 6.0 + t * (1.0 / 120.0 + t * (1.0 / 5040.0 + t * (1.0 / 362880.0))));
    return select(calc_half_exp(a) - calc_half_exp(-a), series, abs(a) < 1.0);
}

fn calc_tanh(a: f32) -> f32 {
    let value = select(calc_copysign(1.0, a), calc_sinh(a) / calc_cosh(a), abs(a) < 10.0);
    return calc_nan_unless(!calc_isnan(a), value);
}
