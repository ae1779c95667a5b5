// calc.wgsl: stores a program's values. A thread takes ELEMENTS of them, in strides so that
// neighbours touch adjacent words, and loads them all before it stores any.

struct Params {
    operands: Operands,
}

@group(0) @binding(0) var<uniform> params: Params;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let first = group_index(thread) * THREADS * ELEMENTS + thread.local;
    let count = params.operands.count;
    if first >= count {
        return;
    }
    var values: array<vec2u, ELEMENTS>;
    for (var k = 0u; k < ELEMENTS; k++) { // unroll
        // Past the end, the first element is computed again: a branch would hold up the loads.
        let i = first + k * THREADS;
        values[k] = bits_at(select(first, i, i < count));
    }
    for (var k = 0u; k < ELEMENTS; k++) { // unroll
        if first + k * THREADS < count {
            put_bits(first + k * THREADS, values[k]);
        }
    }
}
