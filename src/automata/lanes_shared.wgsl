// lanes_shared.wgsl: rings of several threads, which pass their side words by subgroup shuffle.
//
// WGSL does not say how threads map to subgroups, nor how large those are. So every dispatch checks
// that its rings lie within subgroups, in order, and otherwise reports the widest ring that would
// have. The host learns the width by first asking for an impossible one.

@group(0) @binding(3) var<storage, read_write> widths_found: atomic<u32>;

var<private> west_lane: u32;
var<private> east_lane: u32;

fn from_west_lane(word: u32) -> u32 {
    return subgroupShuffle(word, west_lane);
}

fn from_east_lane(word: u32) -> u32 {
    return subgroupShuffle(word, east_lane);
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread, @builtin(subgroup_size) size: u32, @builtin(subgroup_invocation_id) lane: u32) {
    let leader = subgroupShuffle(thread.local, 0u);
    let in_order = lane == thread.local % size && leader == thread.local - lane;
    let widest = select(1u, min(size, THREADS), in_order);
    if widest < params.lanes {
        atomicOr(&widths_found, widest);
    }
    west_lane = blend(lane, lane - 1u, params.lanes - 1u);
    east_lane = blend(lane, lane + 1u, params.lanes - 1u);
    step_cells(thread);
}
