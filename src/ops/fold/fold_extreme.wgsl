// fold_extreme.wgsl: the least value, or with DESCENDING the greatest, kept as its rank.

fn identity() -> Total {
    return select(0xffffffffu, 0xff800000u, FLOAT); // a float's is an infinity
}

fn lifted(bits: vec2u, tile: u32, offset: u32) -> Total {
    return rank_of(bits).x;
}

fn fold(a: Total, b: Total) -> Total {
    return min(a, b);
}

fn result_of(total: Total) -> vec2u {
    let bits = unranked(total);
    return vec2u(bits, select(0u, u32(i32(bits) >> 31u), SIGNED));
}
