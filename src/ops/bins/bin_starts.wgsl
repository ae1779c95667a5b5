// bin_starts.wgsl: a thread finds where one bin starts among the sorted keys. Bisection costs the
// same however the agents crowd, where counting them would queue on one atomic, and marking the
// changes of key would leave one thread to fill every empty bin.

struct Params {
    bins: u32,
    agents: u32,
    first_start: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> starts: array<u32>;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let bin = thread_index(thread, THREADS);
    if bin > params.bins {
        return;
    }
    var low = 0u;
    var high = params.agents;
    while low < high {
        let middle = (low + high) / 2u;
        if keys[middle] < bin {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    starts[params.first_start + bin] = low;
}
