// scan.wgsl: the second half of a scan, after reduce.wgsl has folded each tile. A workgroup folds
// the tiles before its own, and then goes through that in blocks. `outcome` and `emit` say what
// becomes of each value's prefix.
//
// That reads the values twice, where a look-back reads them once. In return no workgroup waits for
// another, it works in place, and floats are added in a fixed order.

// A block is read and written in strides, but each thread folds ITEMS neighbours. ITEMS is odd, so
// that those threads use different memory banks.
const BLOCK = THREADS * ITEMS;

alias Items = array<Total, ITEMS>;

var<workgroup> block: array<Total, BLOCK>;

// A whole block is moved with no check or branch for each element; only the last is not whole.
fn fetch_block(local: u32, start: u32, end: u32) -> Items {
    var items = Items();
    if start + BLOCK <= end {
        for (var i = 0u; i < ITEMS; i++) { // unroll
            items[i] = lifted(value_at(start + local + i * THREADS), 0u, 0u);
        }
    } else if start < end {
        for (var i = 0u; i < ITEMS; i++) { // unroll
            let at = start + local + i * THREADS;
            items[i] = select(identity(), lifted(value_at(min(at, end - 1u)), 0u, 0u), at < end);
        }
    }
    return items;
}

fn emit_block(local: u32, start: u32, end: u32, block_cargo: array<vec2u, ITEMS>) {
    var cargo = block_cargo;
    var items = Items();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        items[i] = block[i * THREADS + local];
    }
    if start + BLOCK <= end {
        for (var i = 0u; i < ITEMS; i++) { // unroll
            emit(start + local + i * THREADS, items[i], cargo[i]);
        }
    } else {
        for (var i = 0u; i < ITEMS; i++) { // unroll
            if start + local + i * THREADS < end {
                emit(start + local + i * THREADS, items[i], cargo[i]);
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn scan(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let begin = id.x * params.tile_length;
    let end = min(begin + params.tile_length, params.row_length);
    var ahead = fetch_block(local, begin, end);
    var carry = fold_partials(local, 0u, id.x);

    for (var start = begin; start < end; start += BLOCK) {
        for (var i = 0u; i < ITEMS; i++) { // unroll
            block[i * THREADS + local] = ahead[i];
        }
        // The next block, and what `emit` will move, are on their way while this one is scanned.
        var cargo = array<vec2u, ITEMS>();
        for (var i = 0u; i < ITEMS; i++) { // unroll
            cargo[i] = cargo_at(min(start + local + i * THREADS, end - 1u));
        }
        ahead = fetch_block(local, start + BLOCK, end);
        workgroupBarrier();

        var own = Items();
        var total = identity();
        for (var i = 0u; i < ITEMS; i++) { // unroll
            own[i] = block[local * ITEMS + i];
            total = fold(total, own[i]);
        }
        let prefix = group_prefix(local, total);
        total = fold(carry, prefix.before);
        carry = fold(carry, prefix.whole);
        for (var i = 0u; i < ITEMS; i++) { // unroll
            block[local * ITEMS + i] = outcome(total, own[i]);
            total = fold(total, own[i]);
        }
        workgroupBarrier();
        emit_block(local, start, end, cargo);
    }
}
