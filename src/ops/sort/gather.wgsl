// gather.wgsl: a thread fetches one element of the output, of one word or two.

struct Params {
    count: u32,
    words: u32,
    row_length: u32, // of the output
    input_row_length: u32,
    first_input: u32,
    first_index: u32,
    first_output: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> input: array<u32>;
@group(0) @binding(2) var<storage, read> indices: array<u32>;
@group(0) @binding(3) var<storage, read_write> output: array<u32>;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let i = thread_index(thread, THREADS);
    if i >= params.count {
        return;
    }
    let index = indices[params.first_index + i];
    let origin = i - i % params.row_length + min(index, params.input_row_length - 1u);
    for (var w = 0u; w < params.words; w++) {
        let word = input[(params.first_input + origin) * params.words + w];
        output[(params.first_output + i) * params.words + w] = select(0u, word, index < params.input_row_length);
    }
}
