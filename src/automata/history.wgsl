// history.wgsl: keeps each generation of a 1D world as a row of a picture.

@group(0) @binding(4) var<storage, read_write> history: array<u32>;

fn remember(place: Place, generation: u32, row: Row) {
    let start = (params.history_row + generation) % params.history_rows * params.row_words + place.column;
    for (var w = 0u; w < WORDS; w++) { // unroll
        if place.owned[w] != 0u {
            history[start + w] = row[w] & place.owned[w];
        }
    }
}
