// canvas.wgsl: what the drawing kernels share. A thread makes one word of the picture, four pixels,
// from the kernel's own `shade`. The kernel's Params begin with a Canvas.

struct Canvas {
    size: vec3u, // of the cells
    first_word: u32,
    pixels: vec2u,
    planes: u32,
    first_pixel_word: u32, // a large picture takes several dispatches
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;

const THREADS = 64u;

// `at` is in words along x, and inside the cells.
fn plane_word(at: vec3u, plane: u32) -> u32 {
    let size = params.canvas.size;
    return cells[params.canvas.first_word + ((plane * size.z + at.z) * size.y + at.y) * ((size.x + 31u) / 32u) + at.x];
}

fn state_at(cell: vec3i) -> u32 {
    let at = vec3u(cell);
    if any(at >= params.canvas.size) {
        return 0u;
    }
    var state = 0u;
    for (var plane = 0u; plane < params.canvas.planes; plane++) {
        state |= ((plane_word(vec3u(at.x / 32u, at.yz), plane) >> (at.x % 32u)) & 1u) << plane;
    }
    return state;
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = params.canvas.first_pixel_word + thread_index(thread, THREADS);
    let row_words = (params.canvas.pixels.x + 3u) / 4u;
    let first = vec2u(index % row_words * 4u, index / row_words);
    if first.y >= params.canvas.pixels.y {
        return;
    }
    var word = 0u;
    for (var i = 0u; i < min(4u, params.canvas.pixels.x - first.x); i++) {
        word |= shade(first + vec2u(i, 0u)) << (8u * i);
    }
    picture[index] = word;
}
