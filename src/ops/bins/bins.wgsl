// bins.wgsl: which bin a position is in, and which bins lie within range of it. See bins.h.

struct BinGrid {
    bins: vec3u,
    count: u32,
    scale: vec3f,
    dimensions: u32,
    period: vec3f,
    zero: u32,
    per_period: vec3f,
    reach: vec3f,
}

// A box of bins, which may run on across the seam of an axis that wraps.
struct BinsNear {
    first: vec3u,
    pieces: u32, // of each row: 2 across the seam
    span: vec3u,
    runs: u32,
}

// Bins counted on past the world's edge. It never falls as the position rises. Magnitudes are first
// held within 2^-60 to 2^60, since adapters differ on subnormals, infinities and NaN; what is left is
// one multiplication, on which they agree.
fn bin_unbounded(grid: BinGrid, position: vec3f) -> vec3i {
    let bits = bitcast<vec3u>(position);
    let magnitude = bits & vec3u(0x7fffffffu);
    let counts = (magnitude >= vec3u(0x21800000u)) & (magnitude <= vec3u(0x7f800000u));
    let held = select(vec3u(0u), (bits ^ magnitude) | min(magnitude, vec3u(0x5d800000u)), counts);
    return vec3i(clamp(floor(bitcast<vec3f>(held) * grid.scale), vec3f(-0x1p29f), vec3f(0x1p29f)));
}

fn bin_within(grid: BinGrid, unbounded: vec3i) -> vec3u {
    let below = unbounded < vec3i(0);
    let remainder = vec3u(select(unbounded, -1 - unbounded, below)) % grid.bins;
    let wrapped = select(remainder, grid.bins - 1u - remainder, below);
    let clamped = min(vec3u(max(unbounded, vec3i(0))), grid.bins - 1u);
    return select(clamped, wrapped, grid.period > vec3f(0.0));
}

fn bin_of(grid: BinGrid, position: vec3f) -> u32 {
    let bin = bin_within(grid, bin_unbounded(grid, position));
    return (bin.z * grid.bins.y + bin.y) * grid.bins.x + bin.x;
}

// From the bin at one end of the range to the bin at the other. One bin either side of the
// position's own would miss a neighbour that rounding put just over an edge.
fn bins_near(grid: BinGrid, position: vec3f) -> BinsNear {
    let low = bin_unbounded(grid, position - grid.reach);
    let high = max(low, bin_unbounded(grid, position + grid.reach));
    let start = bin_within(grid, low);
    let further = select(bin_within(grid, high) - start, vec3u(high - low), grid.period > vec3f(0.0));
    let span = min(further + 1u, grid.bins);
    let first = select(start, vec3u(0u), span == grid.bins);
    let pieces = select(1u, 2u, first.x + span.x > grid.bins.x);
    return BinsNear(first, pieces, span, pieces * span.y * span.z);
}

fn bin_run(grid: BinGrid, near: BinsNear, run: u32) -> vec2u {
    let row = run >> (near.pieces - 1u);
    let onward = near.first.yz + vec2u(row % near.span.y, row / near.span.y);
    let yz = select(onward, onward - grid.bins.yz, onward >= grid.bins.yz);
    let end = near.first.x + near.span.x;
    let past_seam = (run & (near.pieces - 1u)) != 0u;
    let along = select(vec2u(near.first.x, min(end, grid.bins.x)), vec2u(0u, end - grid.bins.x), past_seam);
    return (yz.y * grid.bins.y + yz.x) * grid.bins.x + along;
}

fn bin_fenced(grid: BinGrid, value: vec3f) -> vec3f {
    return bitcast<vec3f>(bitcast<vec3u>(value) ^ vec3u(grid.zero));
}

fn bin_offset(grid: BinGrid, here: vec3f, there: vec3f) -> vec3f {
    let direct = bin_fenced(grid, there - here);
    return bin_fenced(grid, direct - grid.period * round(direct * grid.per_period));
}
