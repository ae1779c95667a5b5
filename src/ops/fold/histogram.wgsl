// histogram.wgsl: a workgroup counts one tile. Where the bins fit in workgroup memory it counts
// there first, since a few busy counters in global memory would have every thread queue for them.

struct Params {
    operands: Operands,
    length: u32,
    bins: u32,
    first_count: u32,
    low: f32,
    high: f32,
    bins_a_unit: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(9) var<storage, read_write> counts: array<atomic<u32>>;

const THREADS = 256u;
const NEAR_BINS = 4096u;
const LOADS = 4u;

var<workgroup> near: array<atomic<u32>, NEAR_BINS>;

// Past the last bin if it has none, as is a negative integer.
fn bin_of(bits: u32) -> u32 {
    if !FLOAT {
        return bits;
    }
    let value = bitcast<f32>(bits);
    let inside = (bits & 0x7fffffffu) < 0x7f800000u && value >= params.low && value <= params.high;
    return select(params.bins, min(u32((value - params.low) * params.bins_a_unit), params.bins - 1u), inside);
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let near_bins = select(0u, params.bins, params.bins <= NEAR_BINS);
    for (var bin = thread.local; bin < near_bins; bin += THREADS) {
        atomicStore(&near[bin], 0u);
    }
    workgroupBarrier();
    let end = min((group_index(thread) + 1u) * TILE, params.length);
    for (var at = group_index(thread) * TILE + thread.local; at < end; at += LOADS * THREADS) {
        var bins = array<u32, LOADS>();
        for (var i = 0u; i < LOADS; i++) { // unroll
            let next = at + i * THREADS;
            bins[i] = select(params.bins, bin_of(bits_at(min(next, end - 1u)).x), next < end);
        }
        for (var i = 0u; i < LOADS; i++) { // unroll
            if bins[i] < near_bins {
                atomicAdd(&near[bins[i]], 1u);
            } else if bins[i] < params.bins {
                atomicAdd(&counts[params.first_count + bins[i]], 1u);
            }
        }
    }
    workgroupBarrier();
    for (var bin = thread.local; bin < near_bins; bin += THREADS) {
        let count = atomicLoad(&near[bin]);
        if count != 0u {
            atomicAdd(&counts[params.first_count + bin], count);
        }
    }
}
