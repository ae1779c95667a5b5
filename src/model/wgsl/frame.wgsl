// frame.wgsl: what every kernel of a model is told, and where it finds the model's memory.
// Host twin: orr_frame in engine.h.
//
// Files in this folder are templates. A name in capitals before `[` is a region of memory, and
// becomes an offset into the bank that holds it. SPECIES, FIELD and CLAIM become the author's names.

struct Frame {
    step: vec2u,
    stream: u32,
    zero: u32,
    sides: vec3i,
    one: f32,
    cursor: vec4u, // from where the host goes on, should this dispatch halt
    first: u32,    // the items of this dispatch
    end: u32,
    share: u32, // of them, to each thread or workgroup
    row: u32,   // where statistics go in the books
    kept: vec2u, // the columns or fields that were loaded, which `init` leaves alone
    pages: vec2u, // the first replica's page in the books, and the distance to the next
    census: array<vec4u, 2>, // each species' count or, if that varies, the most there is room for
    contests: vec4u,         // 16 bits for each claim
    pixels: vec2u,
    layer: i32, // negative: all
    first_replica: u32,
    optics: Optics,
    hidden_fields: u32,
    places: array<vec4u, REGION_COUNT>, // start, distance to the next replica, and to the next plane
    settings: array<vec4u, SETTING_QUADS>, // of a replica that runs alone
}

@group(0) @binding(0) var<uniform> frame: Frame;

const NOBODY = 0xffffffffu;

var<private> replica: u32;
var<private> hidden_fields: u32; // which read as 0; only a viewer sets it
var<private> own_slot: u32;  // where this agent is kept; in the order of ids, unless regrouped
var<private> own_place: u32; // and where in its species' index, if the pass walks that
var<private> own_id: u32;    // of a cell, its index

fn place(region: u32) -> u32 {
    return frame.places[region].x + replica * frame.places[region].y;
}

fn plane(region: u32) -> u32 {
    return frame.places[region].z;
}

fn page() -> u32 {
    return frame.pages.x + replica * frame.pages.y;
}

fn setting(index: u32) -> u32 {
    if ALONE {
        return frame.settings[index / 4u][index % 4u];
    }
    return book(page() + PAGE_SETTINGS + index);
}

fn halted() -> bool {
    if MAY_HALT {
        return book(LEDGER_HALTED) != 0u;
    }
    return false;
}

fn population(species: u32) -> u32 {
    if ((VARYING >> species) & 1u) == 0u {
        return frame.census[species / 4u][species % 4u];
    }
    return book(page() + PAGE_COUNTS + species);
}

// Workgroups are folded into x and y, and z counts replicas.
fn enter(group: vec3u) {
    replica = select(frame.first_replica + group.z, 0u, ALONE);
    read_settings();
}

// For a thread to each agent: which one, or NOBODY if there is nothing to do.
fn enter_item(thread: Thread, species: u32) -> u32 {
    enter(thread.group);
    let index = frame.first + thread_index(thread, AGENT_THREADS);
    return select(index, NOBODY, halted() | (index >= min(population(species), frame.end)));
}

fn hidden_zero() -> u32 {
    return frame.zero;
}

fn hidden_one() -> f32 {
    return frame.one;
}

fn draw_key() -> RandomKey {
    return RandomKey(vec2u(setting(0u), setting(1u)), frame.stream, frame.step);
}

fn draw_id() -> u32 {
    return own_id;
}

fn my_id() -> u32 {
    return own_id;
}

fn step_number() -> u32 {
    return frame.step.x;
}

fn round_number() -> u32 {
    return frame.stream & 0xffffu;
}
