// bin_keys.wgsl: a thread finds one agent's bin, the key that it is sorted by.

struct Params {
    grid: BinGrid,
    agents: u32,
    stride: u32,
    first_position: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> positions: array<f32>;
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let agent = thread_index(thread, THREADS);
    if agent >= params.agents {
        return;
    }
    let at = params.first_position + agent * params.stride;
    var position = vec3f(positions[at], positions[at + 1u], 0.0);
    if params.grid.dimensions == 3u {
        position.z = positions[at + 2u];
    }
    keys[agent] = bin_of(params.grid, position);
}
