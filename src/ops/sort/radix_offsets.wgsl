// radix_offsets.wgsl: a workgroup finds where each stripe's keys with one digit go: after all keys
// with a lower digit, and after that digit's keys in earlier stripes. Needs radix.wgsl and group.wgsl.

@group(0) @binding(3) var<storage, read_write> plans: array<vec2u>;

var<workgroup> differing: array<atomic<u32>, 2>;

// Passes go back and forth between the keys and a copy, so they must be even in number. Sorting by
// the same byte twice changes nothing.
fn plan_for(differs: vec2u) -> u32 {
    var plan = 0u;
    var passes = 1u;
    var last = 0u;
    for (var byte = 1u; byte < 8u; byte++) {
        if ((differs[byte / 4u] >> (8u * (byte % 4u))) & 255u) != 0u {
            plan |= byte << (4u * passes);
            passes++;
            last = byte;
        }
    }
    for (var slot = passes; slot < 8u; slot++) {
        plan |= select(IDLE, last, slot == passes && passes % 2u == 1u) << (4u * slot);
    }
    return plan;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) local: u32) {
    let row = (id.y * grid.x + id.x) / 256u;
    let digit = (id.y * grid.x + id.x) % 256u;
    let stripes = select(params.stripes, 0u, planned_byte(row) == IDLE);
    let share = (stripes + THREADS - 1u) / THREADS;
    let first = local * share;
    let plans_row = params.pass_number == 0u && digit == 0u;
    atomicStore(&differing[local % 2u], 0u);

    var counts = array<u32, MOST_STRIPES / THREADS>();
    var total = vec2u();
    for (var i = 0u; i < MOST_STRIPES / THREADS; i++) { // unroll
        if i < share && first + i < stripes {
            let entry = table[table_index(row, digit, first + i)];
            counts[i] = entry.x;
            total += entry;
        }
    }
    let prefix = group_prefix(local, total);
    var place = prefix.whole.y + prefix.before.x;
    for (var i = 0u; i < MOST_STRIPES / THREADS; i++) { // unroll
        if i < share && first + i < stripes {
            table[table_index(row, digit, first + i)].x = place;
            place += counts[i];
        }
    }

    if plans_row {
        var differs = vec2u();
        for (var stripe = local; stripe < stripes; stripe += THREADS) {
            differs |= plans[plan_index(row) + 1u + stripe] & params.compared;
        }
        atomicOr(&differing[0], differs.x);
        atomicOr(&differing[1], differs.y);
        workgroupBarrier();
        if local == 0u && row < params.rows {
            plans[plan_index(row)].x = plan_for(vec2u(atomicLoad(&differing[0]), atomicLoad(&differing[1])));
        }
    }
}
