// tally.wgsl: adds each thread's population counts, one a generation, to its replica's totals.
// Needs wide.wgsl. Generation `first_counted` and every `count_every` after it has a row of totals.

var<workgroup> group_counts: array<atomic<u32>, GENERATIONS>;
var<workgroup> group_replica: u32;

fn publish(generation: u32, replica: u32, count: u32) {
    let since = generation - params.first_counted;
    if count != 0u && generation >= params.first_counted && since % params.count_every == 0u {
        let row = since / params.count_every;
        add_to_total(params.first_total + row * params.replicas + replica, vec2u(count, 0u));
    }
}

fn tally(local: u32, replica: u32, thread_counts: array<u32, GENERATIONS>) {
    if local < GENERATIONS {
        atomicStore(&group_counts[local], 0u);
    }
    if local == 0u {
        group_replica = replica;
    }
    // Threads of the first thread's replica, which in a large world is all, pool their counts.
    let pooled = workgroupUniformLoad(&group_replica) == replica;
    var counts = thread_counts;
    for (var g = 0u; g < GENERATIONS; g++) {
        if pooled {
            atomicAdd(&group_counts[g], counts[g]);
        } else {
            publish(g, replica, counts[g]);
        }
    }
    workgroupBarrier();
    if local < GENERATIONS {
        publish(local, group_replica, atomicLoad(&group_counts[local]));
    }
}
