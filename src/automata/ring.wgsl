// ring.wgsl: how every step kernel holds a row of cells, and finds each cell's side neighbours.
//
// A thread, or lane, keeps WORDS consecutive words of a row in registers. `params.lanes` lanes form
// a ring, whose last word is taken to lie west of its first. That word is the rim: its low half is
// the 16 cells east of the ring's strip, and its high half the 16 west of it. The only false
// neighbours are then at the middle of the rim, and what they spoil spreads a cell a generation, so
// the strip stays right for 16 generations without touching memory. A ring that holds a whole row
// needs no rim.
//
// The generated part defines the capitalised constants, Row (a vector of WORDS words) and `fate`.

struct Params {
    width: u32,
    height: u32,
    depth: u32,
    row_words: u32,
    plane_words: u32,
    replicas: u32,
    lanes: u32,       // a power of two
    strip_words: u32, // of a ring, less any rim
    strips: u32,      // across a row
    bands: u32,       // that share out a replica's rows
    band_length: u32,
    first_counted: u32, // these three are tally.wgsl's
    count_every: u32,
    first_total: u32,
    history_row: u32,
    history_rows: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> result: array<u32>;

const RIM = WORDS; // the tap after a lane's own words finds the rim's western half

alias Cells = array<Row, PLANES>;
alias Fetched = array<array<vec3u, WORDS + 1u>, PLANES>;

// Where to find one word of the row repeated without end. Unless the width is a multiple of 32, it
// is pieced from a word, the next, and the row's first; multiplying shifts, or drops, a piece.
struct Tap {
    word: u32,
    shift: u32,
    next_factor: u32,
    first_factor: u32,
}

struct Place {
    replica: u32,
    band: u32,
    start: u32,  // of the replica's words
    column: u32, // of the lane's first word
    taps: array<Tap, WORDS + 1u>,
    rim_bits: u32, // of the lane's last word
    inside: Row,   // the cells that are in the world
    owned: Row,    // those that this lane stores
}

fn wrapped(at: i32, size: u32) -> u32 {
    return select(u32(at) % size, size - 1u - u32(-1 - at) % size, at < 0);
}

fn tap_at(column: i32) -> Tap {
    if !RAGGED {
        return Tap(wrapped(column, params.row_words), 0u, 0u, 0u);
    }
    let cell = wrapped(32 * column, params.width);
    let before_end = params.width - cell;
    let shift = cell % 32u;
    return Tap(
        cell / 32u,
        shift,
        select(0u, (0x80000000u >> shift) << 1u, before_end > 32u - shift),
        select(0u, ROW_REPEATS << (before_end % 32u), before_end < 32u),
    );
}

fn bits_in_world(column: i32) -> u32 {
    let cells = select(0, i32(params.width) - 32 * column, column >= 0);
    return select((1u << u32(clamp(cells, 0, 31))) - 1u, 0xffffffffu, cells >= 32);
}

// Threads past the last replica own nothing, but run along so that control flow stays uniform.
fn find_place(thread: u32) -> Place {
    let lane = thread % params.lanes;
    let ring = thread / params.lanes;
    let strip_start = ring % params.strips * params.strip_words;
    let replica = ring / params.strips / params.bands;
    let exists = replica < params.replicas;

    var place = Place();
    place.replica = replica;
    place.band = ring / params.strips % params.bands;
    place.start = select(0u, replica * PLANES * params.plane_words, exists);
    place.column = strip_start + lane * WORDS;
    for (var w = 0u; w < WORDS; w++) { // unroll
        place.taps[w] = tap_at(i32(place.column + w));
        place.inside[w] = bits_in_world(i32(place.column + w));
        place.owned[w] = select(0u, place.inside[w], exists && lane * WORDS + w < params.strip_words);
    }
    place.taps[RIM] = tap_at(i32(strip_start) - 1);
    place.rim_bits = select(0u, 0xffff0000u, (lane + 1u) * WORDS > params.strip_words);
    place.inside[WORDS - 1u] = blend(place.inside[WORDS - 1u], bits_in_world(i32(strip_start) - 1), place.rim_bits);
    return place;
}

fn blend(clear: u32, marked: u32, marks: u32) -> u32 {
    return (clear & ~marks) | (marked & marks);
}

// Loading is in two halves, so that a kernel can work while memory answers.
// `row` counts rows from the replica's first, through all its layers.
fn fetch(place: Place, row: u32) -> Fetched {
    var fetched = Fetched();
    for (var p = 0u; p < PLANES; p++) { // unroll
        let start = place.start + p * params.plane_words + row * params.row_words;
        for (var w = 0u; w < WORDS + 1u; w++) { // unroll
            let word = place.taps[w].word;
            fetched[p][w].x = source[start + word];
            if RAGGED {
                fetched[p][w].y = source[start + min(word + 1u, params.row_words - 1u)];
                fetched[p][w].z = source[start];
            }
        }
    }
    return fetched;
}

fn pieced(pieces: vec3u, tap: Tap) -> u32 {
    return (pieces.x >> tap.shift) | (pieces.y * tap.next_factor) | (pieces.z * tap.first_factor);
}

fn assembled(place: Place, fetched: Fetched) -> Cells {
    var cells = Cells();
    for (var p = 0u; p < PLANES; p++) { // unroll
        for (var w = 0u; w < WORDS; w++) { // unroll
            cells[p][w] = pieced(fetched[p][w], place.taps[w]);
        }
        cells[p][WORDS - 1u] = blend(cells[p][WORDS - 1u], pieced(fetched[p][RIM], place.taps[RIM]), place.rim_bits);
    }
    return cells;
}

// This and `population` take cells that are `confined`.
fn store(place: Place, row: u32, row_owned: bool, cells: Cells) {
    for (var w = 0u; w < WORDS; w++) { // unroll
        let index = place.start + row * params.row_words + place.column + w;
        if row_owned & (place.owned[w] != 0u) {
            for (var p = 0u; p < PLANES; p++) { // unroll
                result[index + p * params.plane_words] = select(cells[p][w], cells[p][w] & place.owned[w], RAGGED);
            }
        }
    }
}

// Kills what lies past a dead edge. `row_inside` is constant where y and z wrap, and folds away.
fn confined(place: Place, row_inside: bool, cells: Cells) -> Cells {
    var keep = Row(select(0u, 0xffffffffu, row_inside));
    if DEAD_X {
        keep &= place.inside;
    }
    var kept = cells;
    for (var p = 0u; p < PLANES; p++) { // unroll
        kept[p] &= keep;
    }
    return kept;
}

fn west_of(row: Row) -> Row {
    var before = Row(from_west_lane(row[WORDS - 1u]));
    for (var w = 1u; w < WORDS; w++) { // unroll
        before[w] = row[w - 1u];
    }
    return (row << Row(1u)) | (before >> Row(31u));
}

fn east_of(row: Row) -> Row {
    var after = Row(from_east_lane(row[0]));
    for (var w = 1u; w < WORDS; w++) { // unroll
        after[w - 1u] = row[w];
    }
    return (row >> Row(1u)) | (after << Row(31u));
}

fn population(place: Place, cells: Cells) -> u32 {
    // Where whole words are owned or not, a product will do, and GPUs multiply beside their logic.
    let counted = select(occupied(cells), occupied(cells) & place.owned, RAGGED);
    return dot(countOneBits(counted), place.owned & Row(1u));
}
