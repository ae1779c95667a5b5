// emit_totals.wgsl: makes scan.wgsl a scan.

fn value_at(i: u32) -> vec2u {
    return bits_at(i);
}

fn emit(i: u32, before: Total, own: Total) {
    put_bits(i, result_of(select(before, fold(before, own), params.inclusive != 0u)));
}
