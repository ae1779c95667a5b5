// fill_field.wgsl: stores one value for each block of cells that a strip meets. For a field's values
// a block is a cell, and for its flags a tile. A workgroup takes a strip.

struct Params {
    sides: vec3u,
    value: u32,
    block: vec3u,
    strips: u32,
    first: u32,  // of the words
    stride: u32, // from one block to the next
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> strips: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> words: array<atomic<u32>>;

const THREADS = 64u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    if group_index(thread) >= params.strips {
        return;
    }
    let strip = strips[group_index(thread)];
    if any(strip.xyz >= params.sides) | (strip.w == 0u) {
        return;
    }
    let block = params.block;
    let blocks = (params.sides + block - 1u) / block;
    let at = strip.xyz / block;
    let last = (min(strip.x + strip.w, params.sides.x) - 1u) / block.x;
    let row = (at.z * blocks.y + at.y) * blocks.x;
    for (var x = at.x + thread.local; x <= last; x += THREADS) {
        atomicStore(&words[params.first + (row + x) * params.stride], params.value);
    }
}
