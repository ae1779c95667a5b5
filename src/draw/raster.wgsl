// raster.wgsl: the cells that the drawing kernels read. A kernel's Params begin with a Raster.
// Host twin: orr_raster in raster.h.

struct Raster {
    size: vec3u, // of the cells
    first_word: u32,
    pixels: vec2u,
    planes: u32,
    first_pixel_word: u32, // a large picture takes several dispatches
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;

const THREADS = 64u;

const ALIVE = 255u;
const YOUNGEST = 132u; // dying cells fade from here
const FAINTEST = 52u;

fn cell_shade(state: u32, states: u32) -> u32 {
    if state < 2u {
        return state * ALIVE;
    }
    return YOUNGEST - (YOUNGEST - FAINTEST) * (state - 2u) / max(states - 3u, 1u);
}

// `at` is in words along x, and inside the cells.
fn plane_word(at: vec3u, plane: u32) -> u32 {
    let size = params.raster.size;
    return cells[params.raster.first_word + ((plane * size.z + at.z) * size.y + at.y) * ((size.x + 31u) / 32u) + at.x];
}

// The live cells of a word, and the dying.
fn live_and_dying(at: vec3u) -> vec2u {
    var dying = 0u;
    for (var plane = 1u; plane < params.raster.planes; plane++) {
        dying |= plane_word(at, plane);
    }
    return vec2u(plane_word(at, 0u) & ~dying, dying);
}

// The bits of a column of words that lie from `begin` up to `end`. There is at least one.
fn bits_between(column: u32, begin: u32, end: u32) -> u32 {
    return (0xffffffffu << (max(begin, 32u * column) % 32u)) & (0xffffffffu >> (32u - min(end - 32u * column, 32u)));
}

fn state_at(cell: vec3i) -> u32 {
    let at = vec3u(cell);
    if any(at >= params.raster.size) {
        return 0u;
    }
    let word = vec3u(at.x / 32u, at.yz);
    var state = (plane_word(word, 0u) >> (at.x % 32u)) & 1u;
    for (var plane = 1u; plane < params.raster.planes; plane++) {
        state |= ((plane_word(word, plane) >> (at.x % 32u)) & 1u) << plane;
    }
    return state;
}
