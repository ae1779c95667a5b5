// fill_cells.wgsl: puts strips of cells in one state. A workgroup takes a strip, and a thread a word
// at a time. Strips may share words.

struct Params {
    size: vec3u, // of the window
    state: u32,
    corner: vec3i, // of the strips, in the window
    planes: u32,
    first: u32, // word of the replica
    strips: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> strips: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> cells: array<atomic<u32>>;

const THREADS = 64u;

// Of the word that begins at cell `start`, the bits for the cells before `x`.
fn bits_before(x: i32, start: i32) -> u32 {
    return select((1u << u32(clamp(x - start, 0, 31))) - 1u, 0xffffffffu, x - start >= 32);
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    if group_index(thread) >= params.strips {
        return;
    }
    let strip = strips[group_index(thread)];
    let at = params.corner + vec3i(strip.xyz);
    if any(vec2u(at.yz) >= params.size.yz) | (at.x >= i32(params.size.x)) {
        return;
    }
    let end = min(at.x + i32(strip.w), i32(params.size.x));
    let row_words = (params.size.x + 31u) / 32u;
    let row = params.first + (u32(at.z) * params.size.y + u32(at.y)) * row_words;
    for (var word = u32(max(at.x, 0)) / 32u + thread.local; i32(32u * word) < end; word += THREADS) {
        let bits = bits_before(end, i32(32u * word)) & ~bits_before(at.x, i32(32u * word));
        for (var plane = 0u; plane < params.planes; plane++) {
            let index = row + plane * row_words * params.size.y * params.size.z + word;
            if ((params.state >> plane) & 1u) == 1u {
                atomicOr(&cells[index], bits);
            } else {
                atomicAnd(&cells[index], ~bits);
            }
        }
    }
}
