// reduce.wgsl: folds each row of u32 into its 64-bit total. Needs threads.wgsl and wide.wgsl.
// A workgroup takes one tile of one row: its threads read it in strides, fold their results in a
// tree, and the first merges the outcome atomically. Integer folds need no fixed order.

struct Params {
    op: u32,
    first: u32, // element of `input`
    row_length: u32,
    rows: u32,
    tiles_a_row: u32,
    first_total: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> input: array<u32>;

const SUM = 0u;
const MIN = 1u;
const THREADS = 64u;
const TILE = 8192u;

var<workgroup> partial: array<vec2u, THREADS>;

fn identity() -> vec2u {
    return vec2u(select(0u, 0xffffffffu, params.op == MIN), 0u);
}

fn fold(a: vec2u, b: vec2u) -> vec2u {
    return select(select(max(a, b), min(a, b), params.op == MIN), wide_sum(a, b), params.op == SUM);
}

@compute @workgroup_size(THREADS)
fn start(thread: Thread) {
    let row = thread_index(thread, THREADS);
    if row < params.rows {
        atomicStore(&totals[2u * (params.first_total + row)], identity().x);
        atomicStore(&totals[2u * (params.first_total + row) + 1u], 0u);
    }
}

@compute @workgroup_size(THREADS)
fn accumulate(thread: Thread) {
    let row = group_index(thread) / params.tiles_a_row;
    let begin = group_index(thread) % params.tiles_a_row * TILE;
    let end = select(0u, min(begin + TILE, params.row_length), row < params.rows);
    var result = identity();
    for (var i = begin + thread.local; i < end; i += THREADS) {
        result = fold(result, vec2u(input[params.first + row * params.row_length + i], 0u));
    }
    partial[thread.local] = result;
    for (var half = THREADS / 2u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if thread.local < half {
            result = fold(result, partial[thread.local + half]);
            partial[thread.local] = result;
        }
    }
    if thread.local != 0u || row >= params.rows {
        return;
    }
    let total = params.first_total + row;
    if params.op == SUM {
        add_to_total(total, result);
    } else if params.op == MIN {
        atomicMin(&totals[2u * total], result.x);
    } else {
        atomicMax(&totals[2u * total], result.x);
    }
}
