// rank.wgsl: turns a number's bits into an unsigned one that sorts as it should.
// Constants: KEY_WORDS, SIGNED, FLOAT, DESCENDING, and NAN_RANK, a word of all ones or all zeros.
// Bits are low word first, and the high word of a 32-bit number is ignored.

const SIGN = 0x80000000u;
const INFINITY = select(0x7f800000u, 0x7ff00000u, KEY_WORDS == 2u);

fn rank_of(bits: vec2u) -> vec2u {
    let high = bits[KEY_WORDS - 1u];
    let low = select(0u, bits.x, KEY_WORDS == 2u);
    var rank = vec2u(low, high ^ select(0u, SIGN, SIGNED));
    // Any bit of the low word counts as the lowest bit of the high one.
    let magnitude = (high & ~SIGN) | min(low, 1u);
    if FLOAT {
        let negative = high >= SIGN && magnitude != 0u;
        rank = select(vec2u(low, high | SIGN), ~vec2u(low, high), negative);
    }
    rank = select(rank, ~rank, DESCENDING);
    rank = select(rank, vec2u(NAN_RANK), FLOAT && magnitude > INFINITY);
    return select(vec2u(rank.y, 0u), rank, KEY_WORDS == 2u);
}

// For 32-bit numbers. Every NaN comes back as one and the same.
fn unranked(rank: u32) -> u32 {
    let rising = select(rank, ~rank, DESCENDING);
    if FLOAT {
        return select(select(~rising, rising ^ SIGN, rising >= SIGN), 0x7fc00000u, rank == NAN_RANK);
    }
    return rising ^ select(0u, SIGN, SIGNED);
}
