// screen.wgsl: cells through a camera, in colour: `near` and `far` for a layer,
// and `lay_bricks` and then `solid` for cubes. Needs raster.wgsl, optics.wgsl and rays.wgsl.
// Host twin: screen_params in screen.c.

struct Params {
    raster: Raster,
    optics: Optics,
    slope: vec4f, // how far along the gradient a place is: dot(place, xyz) + w
    inks: vec3u,  // the gradient's ends, or the three states' own colours
    colouring: u32,
    states: u32,
    layer: u32,
    skip: vec2u, // one column of words, and one row, stands for so many
    rays: u32,   // a pixel
    palette: array<vec4u, 64>,
}

@group(0) @binding(3) var<storage, read_write> bricks: array<u32>;

const BY_GRADIENT = 1u;
const BY_STATE = 2u;

fn ink(index: u32) -> vec3f {
    return unpack4x8unorm(params.inks[index]).zyx;
}

fn from_palette(shade: f32) -> vec3f {
    let index = u32(255.0 * saturate(shade) + 0.5);
    return unpack4x8unorm(params.palette[index / 4u][index % 4u]).zyx;
}

// A mixture is how much of the light is that of live cells, and how much that of dying ones.
fn mixture_of(state: u32) -> vec2f {
    let faded = select(f32(cell_shade(state, params.states)) / 255.0, 1.0, params.colouring == BY_STATE);
    return vec2f(f32(state == 1u), f32(state > 1u) * faded);
}

fn colour_of(mixture: vec2f, place: vec3f) -> vec3f {
    let shade = mixture.x + mixture.y;
    if params.colouring == BY_STATE {
        return (1.0 - shade) * ink(0u) + mixture.x * ink(1u) + mixture.y * ink(2u);
    }
    if params.colouring == BY_GRADIENT {
        let tint = mix(ink(0u), ink(1u), saturate(dot(vec4f(place, 1.0), params.slope)));
        return mix(from_palette(0.0), tint, saturate(shade));
    }
    return from_palette(shade);
}

// A pixel no larger than a cell touches at most four. The palette tints a blend, which suits fine
// grain and would fringe large cells.
fn close_up(under: Footprint) -> vec3f {
    let first = params.optics.cell + vec2i(floor(under.low));
    let place = vec3f(0.5 * (under.low + under.high), 0.0);
    var mixture = vec2f();
    var blend = vec3f();
    for (var i = 0; i < 4; i++) { // unroll
        let cell = first + vec2i(i % 2, i / 2);
        let sides = overlap_with(params.optics, under, cell, vec2i(1));
        let share = sides.x * sides.y / area_of(under);
        let its = mixture_of(state_at(vec3i(cell, i32(params.layer))));
        mixture += share * its;
        blend += share * colour_of(its, place);
    }
    return mix(colour_of(mixture, place), blend, saturate(0.5 * params.optics.scale - 0.5));
}

fn counted(bits: vec2u, mask: u32) -> vec2f {
    return vec2f(countOneBits(bits & vec2u(mask)));
}

// The live and the dying cells under a pixel, where one that is partly under it counts in part. The
// rows and words that are read are fixed in the world, so a pan changes nothing but their weights.
fn census(under: Footprint) -> vec2f {
    let optics = params.optics;
    let size = vec2i(params.raster.size.xy);
    let held = clipped(under, vec2f(-optics.cell), vec2f(size - optics.cell));
    if area_of(held) <= 0.0 {
        return vec2f();
    }
    let first = vec2u(first_under(optics, held, size));
    let last = vec2u(last_under(optics, held, size));
    let left_out = saturate(vec2f(held.low.x - f32(i32(first.x) - optics.cell.x), f32(i32(last.x) + 1 - optics.cell.x) - held.high.x));
    let skip = params.skip;
    var total = vec2f();
    for (var column = first.x / 32u / skip.x * skip.x; column <= last.x / 32u; column += skip.x) {
        var masks = vec3u(0xffffffffu, 0u, 0u);
        var weight = overlap_with(optics, held, vec2i(i32(32u * column)), vec2i(i32(32u * skip.x))).x / 32.0;
        if skip.x == 1u {
            let ends = vec2u(first.x, last.x);
            masks = vec3u(bits_between(column, first.x, last.x + 1u), select(vec2u(), vec2u(1u) << (ends % 32u), ends / 32u == vec2u(column)));
            weight = 1.0;
        }
        for (var y = first.y / skip.y * skip.y; y <= last.y; y += skip.y) {
            let bits = live_and_dying(vec3u(column, y, params.layer));
            let in_row = counted(bits, masks.x) - select(vec2f(), left_out.xx, (bits & masks.yy) != vec2u()) - select(vec2f(), left_out.yy, (bits & masks.zz) != vec2u());
            total += in_row * weight * overlap_with(optics, held, vec2i(i32(y)), vec2i(i32(skip.y))).y;
        }
    }
    return max(total, vec2f());
}

// As cells shrink to an eighth of a pixel, a square root and a floor take over from the plain mean.
// They keep a lone glider in a huge world visible.
fn from_afar(under: Footprint) -> vec3f {
    let counts = census(under);
    let mixture = counts / area_of(under) * vec2f(1.0, mixture_of((params.states + 1u) / 2u).y);
    let place = vec3f(0.5 * (under.low + under.high), 0.0);
    if params.colouring == BY_STATE {
        return colour_of(mixture, place);
    }
    let mean = mixture.x + mixture.y;
    let floor_shade = f32(FAINTEST) / 255.0;
    let raised = floor_shade * saturate(counts.x + counts.y) + (1.0 - floor_shade) * sqrt(mean);
    return colour_of(vec2f(mix(mean, raised, saturate(-log2(params.optics.scale) / 3.0)), 0.0), place);
}

fn pixel_of(index: u32) -> vec2u {
    return vec2u(index % params.optics.pixels.x, index / params.optics.pixels.x);
}

fn draw_layer(thread: Thread, close: bool) {
    let optics = params.optics;
    let index = thread_index(thread, THREADS);
    if pixel_of(index).y >= optics.pixels.y {
        return;
    }
    let under = footprint_of(optics, pixel_of(index));
    let in_world = clipped(under, optics.low, optics.high);
    var colour = vec3f();
    if area_of(in_world) > 0.0 {
        if close {
            colour = with_grid(optics, under, close_up(in_world));
        } else {
            colour = from_afar(in_world);
        }
    }
    picture[index] = opaque(with_border(optics, under, colour));
}

@compute @workgroup_size(THREADS)
fn near(thread: Thread) {
    draw_layer(thread, true);
}

@compute @workgroup_size(THREADS)
fn far(thread: Thread) {
    draw_layer(thread, false);
}

// A brick is 8 cells each way. A word of `bricks` is the OR of the words of four in a row.
fn brick_counts() -> vec3u {
    return (params.raster.size + vec3u(31u, 7u, 7u)) / vec3u(32u, 8u, 8u);
}

@compute @workgroup_size(THREADS)
fn lay_bricks(thread: Thread) {
    let index = thread_index(thread, THREADS);
    let counts = brick_counts();
    let first = vec3u(index % counts.x, index / counts.x % counts.y * 8u, index / counts.x / counts.y * 8u);
    if first.z >= params.raster.size.z {
        return;
    }
    var occupied = vec2u();
    for (var i = 0u; i < 64u; i++) {
        occupied |= live_and_dying(min(first + vec3u(0u, i % 8u, i / 8u), params.raster.size - 1u));
    }
    bricks[index] = occupied.x | occupied.y;
}

fn empty_around(cell: vec3i) -> i32 {
    let at = vec3u(cell) / vec3u(32u, 8u, 8u);
    let word = bricks[(at.z * brick_counts().y + at.y) * brick_counts().x + at.x];
    return select(1, 8, ((word >> (u32(cell.x) & 24u)) & 255u) == 0u);
}

fn seen_at(on_screen: vec2f) -> vec3f {
    let box = params.raster.size;
    let hit = trace(eye_of(params.optics, on_screen, vec3f(box)), params.optics.away);
    let shade = f32(hit.shade) / 255.0;
    if hit.shade == 0u {
        return BEYOND_COLOUR;
    }
    if !hit.is_cube {
        return mix(from_palette(0.5 * shade), BORDER_COLOUR, on_box_edge(params.optics, hit.point, vec3f(box)));
    }
    if params.colouring == BY_STATE {
        let state = state_at(vec3i(floor(hit.point + 0.001 * sign(params.optics.away))));
        return shade * ink(clamp(state, 1u, 2u));
    }
    return colour_of(vec2f(shade, 0.0), hit.point);
}

@compute @workgroup_size(THREADS)
fn solid(thread: Thread) {
    let index = params.raster.first_pixel_word + thread_index(thread, THREADS);
    if pixel_of(index).y >= params.optics.pixels.y {
        return;
    }
    // Each ray has a row and a column of the pixel to itself.
    var sum = vec3f();
    for (var ray = 0u; ray < params.rays; ray++) {
        let within = vec2u(ray, ((0x2031u >> (4u * ray)) & 3u) % params.rays);
        sum += seen_at(vec2f(pixel_of(index)) + (vec2f(within) + 0.5) / f32(params.rays));
    }
    picture[index] = opaque(sum / f32(params.rays));
}
