// fold_params.wgsl: what the kernels that fold values share. CPU side: orr_fold_params.

struct Params {
    operands: Operands,
    zero: u32,
    rows: u32,
    row_length: u32, // within the bound range
    tile_length: u32,
    tiles: u32,          // a row, within the bound range
    first_tile: u32,     // of the bound range, in its row
    partials_a_row: u32, // the tiles of a whole row
    first_result: u32,
    inclusive: u32, // this and the rest are for scan.wgsl
    first_item: u32,
    room: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(9) var<storage, read_write> partials: array<Total>;
@group(0) @binding(10) var<storage, read_write> results: array<u32>;

fn put_result(row: u32, total: Total) {
    for (var w = 0u; w < RESULT_WORDS; w++) { // unroll
        results[(params.first_result + row) * RESULT_WORDS + w] = result_of(total)[w];
    }
}
