// radix_scatter.wgsl: a workgroup moves one tile's keys to their places. It sorts the tile in
// workgroup memory first, so that neighbouring threads write neighbouring words.
//
// To be stable, a key must know how many before it have its digit. Sixteen teams of sixteen threads
// each take a run of the tile, and have a word for each digit: the high half counts the team's
// earlier keys with it, and in the low half each thread sets its own bit for the key in hand. That
// finds the peers of a key as a subgroup's ballots would, on any hardware.

// Read-only, so that leaving early on its word counts as uniform.
@group(0) @binding(3) var<storage, read> plans: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> sorted_keys: array<Key>;
@group(0) @binding(5) var<storage, read> values: array<u32>;
@group(0) @binding(6) var<storage, read_write> sorted_values: array<u32>;

const THREADS = 256u;

// In turn: [team][digit]; a scan's workspace; and the sorted tile, with each digit's shift after it.
var<workgroup> memory: array<atomic<u32>, max(16u * 256u, TILE + 256u)>;

// The sum of `mine` over lower threads. Leaves the memory free.
fn sum_before(local: u32, mine: u32) -> u32 {
    atomicStore(&memory[local], mine);
    workgroupBarrier();
    var sum = 0u;
    for (var i = 0u; i < 15u; i++) { // unroll
        sum += select(0u, atomicLoad(&memory[local / 16u * 16u + i]), i < local % 16u);
    }
    if local % 16u == 15u {
        atomicStore(&memory[256u + local / 16u], sum + mine);
    }
    workgroupBarrier();
    for (var i = 0u; i < 15u; i++) { // unroll
        sum += select(0u, atomicLoad(&memory[256u + i]), i < local / 16u);
    }
    workgroupBarrier();
    return sum;
}

// Puts each thread's words at their places in the tile, and takes the tile back in strides.
fn exchanged(local: u32, words: array<u32, ITEMS>, places: array<u32, ITEMS>) -> array<u32, ITEMS> {
    var given = words;
    var to = places;
    workgroupBarrier();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        atomicStore(&memory[to[i]], given[i]);
    }
    workgroupBarrier();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        given[i] = atomicLoad(&memory[i * THREADS + local]);
    }
    return given;
}

// `start` is the row's, `tile` counts keys from there, and `next_place` is where this thread's digit goes.
fn scatter_tile(local: u32, start: u32, tile: u32, byte: u32, next_place: u32) {
    let length = min(params.row_length - tile, TILE);
    let first = local / 16u * 16u * ITEMS + local % 16u;
    let team_words = local / 16u * 256u;
    let own_bit = 1u << (local % 16u);

    var words = array<array<u32, ITEMS>, KEY_WORDS>();
    var slots = array<u32, ITEMS>();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        let key = keys[params.first_key + start + tile + min(first + 16u * i, length - 1u)];
        for (var w = 0u; w < KEY_WORDS; w++) { // unroll
            words[w][i] = vec2u(key)[w];
        }
        // Past the end are keys with the last digit, which stay behind all others.
        slots[i] = team_words + select(255u, digit_of(key, byte), first + 16u * i < length);
    }
    for (var team = 0u; team < 16u; team++) { // unroll
        atomicStore(&memory[team * 256u + local], 0u);
    }
    workgroupBarrier();

    var places = array<u32, ITEMS>();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        atomicAdd(&memory[slots[i]], own_bit);
        workgroupBarrier();
        let seen = atomicLoad(&memory[slots[i]]);
        places[i] = (seen >> 16u) + countOneBits(seen & (own_bit - 1u));
        workgroupBarrier();
        atomicAdd(&memory[slots[i]], 0x10000u - own_bit);
    }
    workgroupBarrier();

    // From here a thread also stands for one digit, and finds where each team's keys with it start.
    var team_starts = array<u32, 16>();
    var count = 0u;
    for (var team = 0u; team < 16u; team++) { // unroll
        team_starts[team] = count;
        count += atomicLoad(&memory[team * 256u + local]) >> 16u;
    }
    workgroupBarrier();
    let digit_start = sum_before(local, count);
    for (var team = 0u; team < 16u; team++) { // unroll
        atomicStore(&memory[team * 256u + local], digit_start + team_starts[team]);
    }
    workgroupBarrier();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        places[i] += atomicLoad(&memory[slots[i]]);
    }
    workgroupBarrier();
    atomicStore(&memory[TILE + local], next_place - digit_start);

    for (var w = 0u; w < KEY_WORDS; w++) { // unroll
        words[w] = exchanged(local, words[w], places);
    }
    var goals = array<u32, ITEMS>();
    for (var i = 0u; i < ITEMS; i++) { // unroll
        let key = key_from(vec2u(words[0][i], words[KEY_WORDS - 1u][i]));
        goals[i] = start + atomicLoad(&memory[TILE + digit_of(key, byte)]) + i * THREADS + local;
        if i * THREADS + local < length {
            sorted_keys[params.first_sorted_key + goals[i]] = key;
        }
    }

    if HAS_VALUES {
        var moved = array<u32, ITEMS>();
        for (var i = 0u; i < ITEMS; i++) { // unroll
            let at = tile + min(first + 16u * i, length - 1u);
            moved[i] = select(values[params.first_value + start + at], at, params.makes_order != 0u);
        }
        moved = exchanged(local, moved, places);
        for (var i = 0u; i < ITEMS; i++) { // unroll
            if i * THREADS + local < length {
                sorted_values[params.first_sorted_value + goals[i]] = moved[i];
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u, @builtin(local_invocation_index) local: u32) {
    let row = (id.y * grid.x + id.x) / params.tiles;
    let tile = (id.y * grid.x + id.x) % params.tiles;
    let byte = planned_byte(row);
    if byte == IDLE {
        return;
    }
    let stripe_place = table[table_index(row, local, tile / params.tiles_a_stripe)].x;
    let next_place = stripe_place + earlier[(row * params.tiles + tile) * 256u + local];
    scatter_tile(local, row * params.row_length, tile * TILE, byte, next_place);
}
