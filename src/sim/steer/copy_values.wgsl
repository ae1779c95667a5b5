// copy_values.wgsl: a rectangle of a field, or an agents' column as one row, as floats.

struct Params {
    size: vec2u,   // of the source's layer
    corner: vec2u, // of the rectangle in it, modulo 2^32
    wraps: vec2u,
    width: u32, // of the rectangle
    count: u32,
    first: u32,  // word of the layer
    stride: u32, // words from one cell to the next, or from one bit plane to the next
    planes: u32, // 0: a word a cell
    scalar: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> words: array<u32>;
@group(0) @binding(2) var<storage, read_write> values: array<u32>;

const THREADS = 256u;
const SCALAR_F32 = 0u;
const SCALAR_I32 = 1u;

fn word_at(cell: vec2u) -> u32 {
    if params.planes == 0u {
        return words[params.first + (cell.y * params.size.x + cell.x) * params.stride];
    }
    let index = params.first + cell.y * ((params.size.x + 31u) / 32u) + cell.x / 32u;
    var state = 0u;
    for (var plane = 0u; plane < params.planes; plane++) {
        state |= ((words[index + plane * params.stride] >> (cell.x % 32u)) & 1u) << plane;
    }
    return state;
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if index >= params.count {
        return;
    }
    let unfolded = params.corner + vec2u(index % params.width, index / params.width);
    let cell = select(unfolded, unfolded % params.size, params.wraps != vec2u());
    var word = 0u;
    if all(cell < params.size) {
        word = word_at(cell);
    }
    let number = select(f32(word), f32(i32(word)), params.scalar == SCALAR_I32);
    values[index] = select(bitcast<u32>(number), word, params.scalar == SCALAR_F32);
}
