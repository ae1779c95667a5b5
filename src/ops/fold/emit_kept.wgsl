// emit_kept.wgsl: makes scan.wgsl a compaction. The count of those kept before an element is its
// new place. The host defines `item_word`, which gives an input's words or an index.

fn value_at(i: u32) -> vec2u {
    return vec2u(u32(any((bits_at(i) & vec2u(TRUTH_BITS)) != vec2u())), 0u);
}

fn outcome(before: Total, own: Total) -> Total {
    return select(params.room, before, own != 0u);
}

fn cargo_at(i: u32) -> vec2u {
    return vec2u(item_word(i, 0u), item_word(i, ITEM_WORDS - 1u));
}

fn emit(i: u32, place: Total, cargo: vec2u) {
    if place < params.room {
        for (var w = 0u; w < ITEM_WORDS; w++) { // unroll
            results[(params.first_result + place) * ITEM_WORDS + w] = cargo[w];
        }
    }
}
