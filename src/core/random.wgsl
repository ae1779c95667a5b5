// random.wgsl: Threefry-4x32-13 over (seed, stream) and (id, block, step). See random.h.
// CPU twin: orr_random_u32(). Threefry needs no wide multiply, which WGSL lacks.

struct RandomKey {
    seed: vec2u,
    stream: u32,
    step: vec2u,
}

// One round: words 0 and 2 add their partners, which are then rotated, mixed and exchanged.
fn threefry_round(x: vec4u, turn: vec2u) -> vec4u {
    let sum = x.xz + x.yw;
    let mixed = ((x.yw << turn) | (x.yw >> (vec2u(32u) - turn))) ^ sum;
    return vec4u(sum.x, mixed.y, sum.y, mixed.x);
}

fn threefry_early_rounds(start: vec4u) -> vec4u {
    let x = threefry_round(threefry_round(start, vec2u(10u, 26u)), vec2u(11u, 21u));
    return threefry_round(threefry_round(x, vec2u(13u, 27u)), vec2u(23u, 5u));
}

fn threefry_late_rounds(start: vec4u) -> vec4u {
    let x = threefry_round(threefry_round(start, vec2u(6u, 20u)), vec2u(17u, 11u));
    return threefry_round(threefry_round(x, vec2u(25u, 10u)), vec2u(18u, 20u));
}

fn threefry(key: vec4u, counter: vec4u) -> vec4u {
    let parity = 0x1bd11bdau ^ key.x ^ key.y ^ key.z ^ key.w;
    var x = threefry_early_rounds(counter + key) + vec4u(key.yzw, parity + 1u);
    x = threefry_late_rounds(x) + vec4u(key.zw, parity, key.x + 2u);
    x = threefry_early_rounds(x) + vec4u(key.w, parity, key.x, key.y + 3u);
    return threefry_round(x, vec2u(6u, 20u)).xwzy;
}

fn random_block(key: RandomKey, id: u32, block: u32) -> vec4u {
    return threefry(vec4u(key.seed, key.stream, 0u), vec4u(id, block, key.step));
}

fn random_u32(key: RandomKey, id: u32, draw: u32) -> u32 {
    return random_block(key, id, draw / 4u)[draw % 4u];
}

fn random_f32(key: RandomKey, id: u32, draw: u32) -> f32 {
    return f32(random_u32(key, id, draw) >> 8u) * 0x1p-24f;
}

// Bit i is set if the 24-bit number made of bit i of draws 0 to 23, highest first, is below
// `chance`. All 32 are compared a digit at a time, and two blocks usually decide them.
fn random_bits(key: RandomKey, id: u32, chance: u32) -> u32 {
    if chance >= 0x1000000u {
        return 0xffffffffu;
    }
    var below = 0u;
    var undecided = 0xffffffffu;
    var digits = chance << 8u;
    for (var block = 0u; undecided != 0u && digits != 0u; block++) {
        let drawn = random_block(key, id, block);
        for (var i = 0u; i < 4u; i++) { // unroll
            let digit = 0u - (digits >> 31u);
            below |= undecided & digit & ~drawn[i];
            undecided &= ~(digit ^ drawn[i]);
            digits <<= 1u;
        }
    }
    return below;
}
