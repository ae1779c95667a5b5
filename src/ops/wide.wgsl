// wide.wgsl: 64-bit totals, of which WGSL has none, as pairs of words with the low one first.

@group(0) @binding(15) var<storage, read_write> totals: array<atomic<u32>>;

fn wide_sum(a: vec2u, b: vec2u) -> vec2u {
    let low = a.x + b.x;
    return vec2u(low, a.y + b.y + u32(low < a.x));
}

// Whoever wraps the low word carries, so the total is exact in any order of arrival.
fn add_to_total(index: u32, amount: vec2u) {
    let high = wide_sum(vec2u(atomicAdd(&totals[2u * index], amount.x), 0u), amount).y;
    if high != 0u {
        atomicAdd(&totals[2u * index + 1u], high);
    }
}
