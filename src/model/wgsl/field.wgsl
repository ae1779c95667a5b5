// field.wgsl: reads a field.

// PICK takes its word from among those of other fields, if it is interleaved with any.
fn word_FIELD(index: u32) -> u32 {
    let words = CELLS[index];
    return words PICK;
}

fn orr_at_FIELD(cell: Cell) -> VALUE {
    return bitcast<VALUE>(select(0u, word_FIELD(cell_index(cell)), (hidden_fields & OWN_BIT) == 0u));
}
