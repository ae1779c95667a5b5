// fold_sum.wgsl: sums, kept as bits. RESULT_WORDS tells wide and complex sums from the others.
// Every fold defines Total, `identity`, `lifted`, `fold` and `result_of`; the host names the Total.

fn identity() -> Total {
    return Total();
}

// An XOR with a zero that the compiler cannot see keeps it from regrouping or fusing floats.
fn fenced(bits: vec2u) -> vec2u {
    return select(bits, bits ^ vec2u(params.zero), FLOAT);
}

fn lifted(bits: vec2u, tile: u32, offset: u32) -> Total {
    let sign_bits = select(0u, u32(i32(bits.x) >> 31u), SIGNED);
    return total_from(fenced(vec2u(bits.x, bits.y | sign_bits)));
}

fn fold(a: Total, b: Total) -> Total {
    let first = result_of(a);
    let second = result_of(b);
    if FLOAT {
        return total_from(fenced(bitcast<vec2u>(bitcast<vec2f>(first) + bitcast<vec2f>(second))));
    }
    return total_from(wide_sum(first, second));
}

fn result_of(total: Total) -> vec2u {
    return vec2u(total);
}
