// radix.wgsl: what the three kernels of a radix pass share. CPU side: radix.c.
//
// A pass sorts each row by one byte of its keys' ranks. A row is cut into stripes of a few tiles.
// radix_count counts each stripe's digits, radix_offsets turns the counts into places, and
// radix_scatter moves the keys there. No workgroup ever waits for another.
//
// The first pass takes byte 0, and also finds the bytes in which keys differ. The row's plan then
// gives each later pass one of those, or nothing to do.

struct Params {
    compared: vec2u, // the bits of a rank that count
    pass_number: u32,
    rows: u32,
    row_length: u32,
    stripes: u32, // a row
    tiles_a_stripe: u32,
    tiles: u32, // a row
    makes_order: u32, // the values to move are the keys' own places
    first_key: u32,
    first_sorted_key: u32,
    first_value: u32,
    first_sorted_value: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<Key>;
// [row][digit][stripe]: the keys with that digit, and those with a lower one; then their place.
@group(0) @binding(2) var<storage, read_write> table: array<vec2u>;
// [row][tile][digit]: the keys with that digit in the stripe's earlier tiles.
@group(0) @binding(7) var<storage, read_write> earlier: array<u32>;
// Each kernel declares `plans`, at binding 3. For each row it has the plan, four bits a pass, and
// then for each stripe the bits that differ.

const IDLE = 15u;
const TILE = 256u * ITEMS;

alias Total = vec2u;

fn identity() -> Total {
    return Total();
}

fn fold(a: Total, b: Total) -> Total {
    return a + b;
}

fn plan_index(row: u32) -> u32 {
    return row * (params.stripes + 1u);
}

fn table_index(row: u32, digit: u32, stripe: u32) -> u32 {
    return (row * 256u + digit) * params.stripes + stripe;
}

fn planned_byte(row: u32) -> u32 {
    if row >= params.rows {
        return IDLE;
    }
    return select((plans[plan_index(row)].x >> (4u * params.pass_number)) & 15u, 0u, params.pass_number == 0u);
}

fn digit_of(key: Key, byte: u32) -> u32 {
    let rank = rank_of(vec2u(key));
    let high = KEY_WORDS == 2u && byte >= 4u;
    let shift = 8u * (byte % 4u);
    return (select(rank.x, rank.y, high) >> shift) & (select(params.compared.x, params.compared.y, high) >> shift) & 255u;
}
