// reduce.wgsl: a workgroup folds one tile of a row, reading it in strides so that neighbours read
// adjacent words. Rows of one tile are then done; longer ones go on to `finish`.
// A thread has LOADS loads in flight, which does not change the order in which it folds them.

// Last tile first: the end of the values may still be in the cache from whoever wrote them, and
// their start then is for a scan's second pass.
fn tile_of(thread: Thread) -> u32 {
    return params.tiles - 1u - group_index(thread) % params.tiles;
}

fn fold_tile(thread: Thread) -> Total {
    let row = group_index(thread) / params.tiles;
    let tile = tile_of(thread);
    let start = row * params.row_length + tile * params.tile_length;
    let length = select(0u, min(params.tile_length, params.row_length - tile * params.tile_length), row < params.rows);
    var total = identity();
    var at = thread.local;
    for (; at + (LOADS - 1u) * THREADS < length; at += LOADS * THREADS) {
        for (var i = 0u; i < LOADS; i++) { // unroll
            total = fold(total, lifted(value_at(start + at + i * THREADS), params.first_tile + tile, at + i * THREADS));
        }
    }
    for (; at < length; at += THREADS) {
        total = fold(total, lifted(value_at(start + at), params.first_tile + tile, at));
    }
    return group_prefix(thread.local, total).whole;
}

@compute @workgroup_size(THREADS)
fn whole_rows(thread: Thread) {
    let total = fold_tile(thread);
    if thread.local == 0u && group_index(thread) < params.rows {
        put_result(group_index(thread), total);
    }
}

@compute @workgroup_size(THREADS)
fn tiles(thread: Thread) {
    let total = fold_tile(thread);
    let row = group_index(thread) / params.tiles;
    if thread.local == 0u && row < params.rows {
        partials[row * params.partials_a_row + params.first_tile + tile_of(thread)] = total;
    }
}

fn fold_partials(local: u32, first: u32, count: u32) -> Total {
    var total = identity();
    for (var at = local; at < count; at += LOADS * THREADS) {
        for (var i = 0u; i < LOADS; i++) { // unroll
            let next = at + i * THREADS;
            total = select(total, fold(total, partials[first + min(next, count - 1u)]), next < count);
        }
    }
    return group_prefix(local, total).whole;
}

@compute @workgroup_size(THREADS)
fn finish(thread: Thread) {
    let row = group_index(thread);
    let total = fold_partials(thread.local, row * params.partials_a_row, select(0u, params.partials_a_row, row < params.rows));
    if thread.local == 0u && row < params.rows {
        put_result(row, total);
    }
}
