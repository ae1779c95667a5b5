// bitonic.wgsl: sorts short rows whole in workgroup memory, as many to a workgroup as fit.
//
// A network is not stable, so each entry is a key's rank with its index below it, and no two are
// equal. Together they take ENTRY_WORDS: one word where they fit, else two, or three for the widest
// keys. A row is padded to a power of two, its span, with entries that sort last.

struct Params {
    compared: vec2u, // the bits of a rank that count
    rows: u32,
    row_length: u32,
    span_bits: u32,
    rows_a_group: u32,
    moves_keys: u32,
    makes_order: u32,
    first_key: u32,
    first_value: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> keys: array<Key>;
@group(0) @binding(2) var<storage, read_write> values: array<u32>;

const THREADS = 256u;

var<workgroup> entries: array<array<u32, CAPACITY>, ENTRY_WORDS>;

// Low word first.
fn entry_at(i: u32) -> vec3u {
    var entry = vec3u();
    for (var w = 0u; w < ENTRY_WORDS; w++) { // unroll
        entry[w] = entries[w][i];
    }
    return entry;
}

fn set_entry(i: u32, entry: vec3u) {
    for (var w = 0u; w < ENTRY_WORDS; w++) { // unroll
        entries[w][i] = entry[w];
    }
}

fn put_in_order(low: u32, high: u32) {
    let a = entry_at(low);
    let b = entry_at(high);
    if b.z < a.z || (b.z == a.z && (b.y < a.y || (b.y == a.y && b.x < a.x))) {
        set_entry(low, b);
        set_entry(high, a);
    }
}

// Where the key of an entry lies among all keys, or NOWHERE for padding.
const NOWHERE = 0xffffffffu;

fn element_of(thread: Thread, i: u32) -> u32 {
    let row = group_index(thread) * params.rows_a_group + (i >> params.span_bits);
    let column = i & ((1u << params.span_bits) - 1u);
    let real = row < params.rows && column < params.row_length && (i >> params.span_bits) < params.rows_a_group;
    return select(NOWHERE, row * params.row_length + column, real);
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let span = 1u << params.span_bits;
    let used = params.rows_a_group * span;
    for (var i = thread.local; i < used; i += THREADS) {
        let element = element_of(thread, i);
        var entry = vec3u(0xffffffffu);
        if element != NOWHERE {
            let rank = vec3u(rank_of(vec2u(keys[params.first_key + element])) & params.compared, 0u);
            entry = (rank << vec3u(params.span_bits)) | ((rank.zxy >> vec3u(1u)) >> vec3u(31u - params.span_bits));
            entry.x |= i % span;
        }
        set_entry(i, entry);
    }

    // Each merge first compares mirror images, so that every comparison points the same way.
    for (var merged = 2u; merged <= span; merged *= 2u) {
        for (var half = merged / 2u; half > 0u; half /= 2u) {
            workgroupBarrier();
            for (var pair = thread.local; pair < used / 2u; pair += THREADS) {
                let low = 2u * pair - (pair & (half - 1u));
                put_in_order(low, low ^ select(half, merged - 1u, 2u * half == merged));
            }
        }
    }
    workgroupBarrier();

    // All threads read before any writes, since the rows are rearranged where they are.
    var held_keys = array<Key, CAPACITY / THREADS>();
    var held_values = array<u32, CAPACITY / THREADS>();
    for (var n = 0u; n * THREADS < used; n++) {
        let i = n * THREADS + thread.local;
        let element = element_of(thread, i);
        if element != NOWHERE {
            let column = entries[0][i] % span;
            let origin = element - i % span + column;
            held_keys[n] = keys[params.first_key + origin];
            if HAS_VALUES {
                held_values[n] = select(values[params.first_value + origin], column, params.makes_order != 0u);
            }
        }
    }
    storageBarrier();
    for (var n = 0u; n * THREADS < used; n++) {
        let element = element_of(thread, n * THREADS + thread.local);
        if element != NOWHERE && params.moves_keys != 0u {
            keys[params.first_key + element] = held_keys[n];
        }
        if element != NOWHERE && HAS_VALUES {
            values[params.first_value + element] = held_values[n];
        }
    }
}
