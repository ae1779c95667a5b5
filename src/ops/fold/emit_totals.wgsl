// emit_totals.wgsl: makes scan.wgsl a scan.

fn value_at(i: u32) -> vec2u {
    return bits_at(i);
}

fn outcome(before: Total, own: Total) -> Total {
    return select(before, fold(before, own), params.inclusive != 0u);
}

fn cargo_at(i: u32) -> vec2u {
    return vec2u();
}

fn emit(i: u32, total: Total, cargo: vec2u) {
    put_bits(i, result_of(total));
}
