// radix_count.wgsl: a workgroup counts the digits of one stripe. Needs radix.wgsl and group.wgsl.

@group(0) @binding(3) var<storage, read_write> plans: array<vec2u>;

var<workgroup> counts: array<atomic<u32>, 256>;
var<workgroup> differing: array<atomic<u32>, 2>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) local: u32) {
    let row = (id.y * grid.x + id.x) / params.stripes;
    let stripe = (id.y * grid.x + id.x) % params.stripes;
    let byte = planned_byte(row);
    let start = params.first_key + min(row, params.rows - 1u) * params.row_length;
    let first_rank = rank_of(vec2u(keys[start]));
    var differs = vec2u();
    atomicStore(&counts[local], 0u);
    atomicStore(&differing[local % 2u], 0u);

    let first_tile = stripe * params.tiles_a_stripe;
    for (var tile = first_tile; tile < min(first_tile + params.tiles_a_stripe, params.tiles); tile++) {
        var loaded = array<Key, ITEMS>();
        if byte != IDLE {
            for (var i = 0u; i < ITEMS; i++) { // unroll
                loaded[i] = keys[start + min(tile * TILE + i * THREADS + local, params.row_length - 1u)];
            }
            earlier[(row * params.tiles + tile) * 256u + local] = atomicLoad(&counts[local]);
        }
        workgroupBarrier();
        if byte != IDLE {
            for (var i = 0u; i < ITEMS; i++) { // unroll
                differs |= rank_of(vec2u(loaded[i])) ^ first_rank;
                atomicAdd(&counts[digit_of(loaded[i], byte)], u32(tile * TILE + i * THREADS + local < params.row_length));
            }
        }
        workgroupBarrier();
    }
    if params.pass_number == 0u {
        atomicOr(&differing[0], differs.x);
        atomicOr(&differing[1], differs.y);
    }

    let count = atomicLoad(&counts[local]);
    let lower = group_prefix(local, vec2u(count, 0u)).before.x;
    if byte != IDLE {
        table[table_index(row, local, stripe)] = vec2u(count, lower);
        if local == 0u && params.pass_number == 0u {
            plans[plan_index(row) + 1u + stripe] = vec2u(atomicLoad(&differing[0]), atomicLoad(&differing[1]));
        }
    }
}
