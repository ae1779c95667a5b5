// radix_count.wgsl: a workgroup counts the digits of one stripe. Needs radix.wgsl and group.wgsl.

@group(0) @binding(3) var<storage, read_write> plans: array<vec2u>;

const LOADS = 8u; // in flight for each thread

var<workgroup> counts: array<atomic<u32>, 256>;
var<workgroup> differing: array<atomic<u32>, 2>;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let local = thread.local;
    let row = group_index(thread) / params.stripes;
    let stripe = group_index(thread) % params.stripes;
    let byte = planned_byte(row);
    atomicStore(&counts[local], 0u);
    atomicStore(&differing[local % 2u], 0u);
    workgroupBarrier();

    if byte != IDLE {
        let start = params.first_key + row * params.row_length;
        let end = min((stripe + 1u) * params.stripe_length, params.row_length);
        let first_rank = rank_of(vec2u(keys[start]));
        var differs = vec2u();
        for (var at = stripe * params.stripe_length + local; at < end; at += LOADS * THREADS) {
            var loaded = array<Key, LOADS>();
            for (var i = 0u; i < LOADS; i++) { // unroll
                loaded[i] = keys[start + min(at + i * THREADS, end - 1u)];
            }
            for (var i = 0u; i < LOADS; i++) { // unroll
                differs |= rank_of(vec2u(loaded[i])) ^ first_rank;
                if at + i * THREADS < end {
                    atomicAdd(&counts[digit_of(loaded[i], byte)], 1u);
                }
            }
        }
        if params.pass_number == 0u {
            atomicOr(&differing[0], differs.x);
            atomicOr(&differing[1], differs.y);
        }
    }
    workgroupBarrier();

    let count = atomicLoad(&counts[local]);
    let lower = group_prefix(local, vec2u(count, 0u)).before.x;
    if byte != IDLE {
        table[table_index(row, local, stripe)] = vec2u(count, lower);
        if local == 0u && params.pass_number == 0u {
            plans[plan_index(row) + 1u + stripe] = vec2u(atomicLoad(&differing[0]), atomicLoad(&differing[1]));
        }
    }
}
