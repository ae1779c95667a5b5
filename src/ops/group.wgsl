// group.wgsl: folds one Total from each of a workgroup's 256 threads, in a fixed order.
// Needs Total, `identity` and `fold`. Sixteen threads each run along sixteen Totals, and then every
// thread along their results: two barriers, and no subgroup operation.

const THREADS = 256u;

// A run's Totals, and after them its own. The 17th also spreads the runs over memory banks.
var<workgroup> runs: array<array<Total, 17>, 16>;

struct Prefix {
    before: Total, // this thread
    whole: Total,
}

// Put a barrier between two calls.
fn group_prefix(local: u32, mine: Total) -> Prefix {
    runs[local / 16u][local % 16u] = mine;
    workgroupBarrier();
    if local < 16u {
        var total = identity();
        for (var i = 0u; i < 16u; i++) { // unroll
            let next = runs[local][i];
            runs[local][i] = total;
            total = fold(total, next);
        }
        runs[local][16] = total;
    }
    workgroupBarrier();
    var prefix = Prefix(identity(), identity());
    for (var run = 0u; run < 16u; run++) { // unroll
        prefix.before = select(prefix.before, prefix.whole, run == local / 16u);
        prefix.whole = fold(prefix.whole, runs[run][16]);
    }
    prefix.before = fold(prefix.before, runs[local / 16u][local % 16u]);
    return prefix;
}
