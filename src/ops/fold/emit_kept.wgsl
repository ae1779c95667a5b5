// emit_kept.wgsl: makes scan.wgsl a compaction. The count of those kept before an element is its
// new place. The host defines `item_word`, which gives an input's words or an index.

fn value_at(i: u32) -> vec2u {
    return vec2u(u32(any((bits_at(i) & vec2u(TRUTH_BITS)) != vec2u())), 0u);
}

fn emit(i: u32, before: Total, own: Total) {
    if own != 0u && before < params.room {
        for (var w = 0u; w < ITEM_WORDS; w++) { // unroll
            results[(params.first_result + before) * ITEM_WORDS + w] = item_word(i, w);
        }
    }
}
