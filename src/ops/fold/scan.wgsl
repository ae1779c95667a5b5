// scan.wgsl: the second half of a scan, after reduce.wgsl has folded each tile. A workgroup folds
// the tiles before its own, and then goes through that in blocks, calling `emit` for each value.
//
// That reads the values twice, where a look-back reads them once. In return it needs no workgroup
// to wait for another, works in place, and adds floats in a fixed order.

// A block is read and written in strides, but each thread folds ITEMS neighbours. ITEMS is odd, so
// that those threads use different memory banks.
const BLOCK = THREADS * ITEMS;

var<workgroup> block: array<Total, BLOCK>;

@compute @workgroup_size(THREADS)
fn scan(thread: Thread) {
    let local = thread.local;
    let begin = thread.group.x * params.tile_length;
    let end = min(begin + params.tile_length, params.row_length);
    var carry = fold_partials(local, 0u, thread.group.x);

    for (var start = begin; start < end; start += BLOCK) {
        var own = array<Total, ITEMS>();
        for (var i = 0u; i < ITEMS; i++) { // unroll
            let at = start + i * THREADS + local;
            own[i] = select(identity(), lifted(value_at(min(at, end - 1u)), 0u, 0u), at < end);
        }
        for (var i = 0u; i < ITEMS; i++) { // unroll
            block[i * THREADS + local] = own[i];
        }
        workgroupBarrier();

        var total = identity();
        for (var i = 0u; i < ITEMS; i++) { // unroll
            total = fold(total, block[local * ITEMS + i]);
        }
        let prefix = group_prefix(local, total);
        total = fold(carry, prefix.before);
        carry = fold(carry, prefix.whole);
        for (var i = 0u; i < ITEMS; i++) { // unroll
            let next = block[local * ITEMS + i];
            block[local * ITEMS + i] = total;
            total = fold(total, next);
        }
        workgroupBarrier();

        for (var i = 0u; i < ITEMS; i++) { // unroll
            let at = start + i * THREADS + local;
            if at < end {
                emit(at, block[i * THREADS + local], own[i]);
            }
        }
    }
}
