// optics.wgsl: what each pixel of a camera sees. Host twin: orr_optics in optics.h.

struct Optics {
    right: vec3f, // the axes of a view of a solid
    scale: f32,
    down: vec3f,
    transposed: u32,
    away: vec3f,
    solid: u32,
    centre: vec3f,
    low: vec2f, // the edges of a flat world
    high: vec2f,
    cell: vec2i, // from which those three are counted
    pixels: vec2u,
}

// A rectangle of a flat world, counted from the optics' cell.
struct Footprint {
    low: vec2f,
    high: vec2f,
}

const BEYOND_COLOUR = vec3f(5.0, 6.0, 9.0) / 255.0;
const BORDER_COLOUR = vec3f(44.0, 50.0, 68.0) / 255.0;
const GRID_COLOUR = vec3f(70.0, 78.0, 104.0) / 255.0;

// Neighbours work out the edge between them alike, so there are no seams.
fn footprint_of(optics: Optics, pixel: vec2u) -> Footprint {
    let upright = vec2f(pixel) - 0.5 * vec2f(optics.pixels);
    let corner = select(upright, upright.yx, optics.transposed != 0u);
    return Footprint(optics.centre.xy + corner / optics.scale, optics.centre.xy + (corner + 1.0) / optics.scale);
}

fn clipped(under: Footprint, low: vec2f, high: vec2f) -> Footprint {
    return Footprint(clamp(under.low, low, high), clamp(under.high, low, high));
}

fn area_of(under: Footprint) -> f32 {
    return (under.high.x - under.low.x) * (under.high.y - under.low.y);
}

// The first and the last cell that it touches. It lies within the `size` cells in memory.
fn first_under(optics: Optics, under: Footprint, size: vec2i) -> vec2i {
    return clamp(optics.cell + vec2i(floor(under.low)), vec2i(), size - 1);
}

fn last_under(optics: Optics, under: Footprint, size: vec2i) -> vec2i {
    return clamp(optics.cell + vec2i(ceil(under.high)) - 1, vec2i(), size - 1);
}

// How much of `count` cells from `cell` it covers, along each axis.
fn overlap_with(optics: Optics, under: Footprint, cell: vec2i, count: vec2i) -> vec2f {
    let start = vec2f(cell - optics.cell);
    return max(min(under.high, start + vec2f(count)) - max(under.low, start), vec2f());
}

// Lines a pixel wide fade in as cells grow from 6 to 18 pixels.
fn with_grid(optics: Optics, under: Footprint, colour: vec3f) -> vec3f {
    let on_line = saturate(1.0 - abs(under.low - round(under.low)) * optics.scale);
    return mix(colour, GRID_COLOUR, 0.22 * saturate(optics.scale / 12.0 - 0.5) * max(on_line.x, on_line.y));
}

// Past the world's edge come a line a pixel wide, and then the dark.
fn with_border(optics: Optics, under: Footprint, colour: vec3f) -> vec3f {
    let whole = area_of(under);
    let inner = area_of(clipped(under, optics.low, optics.high)) / whole;
    let outer = area_of(clipped(under, optics.low - 1.0 / optics.scale, optics.high + 1.0 / optics.scale)) / whole;
    return inner * colour + (outer - inner) * BORDER_COLOUR + (1.0 - outer) * BEYOND_COLOUR;
}

// Where the line of sight through a place on the screen passes the middle of a solid.
fn eye_of(optics: Optics, on_screen: vec2f, size: vec3f) -> vec3f {
    let across = (on_screen - 0.5 * vec2f(optics.pixels)) / optics.scale;
    let eye = optics.centre + across.x * optics.right + across.y * optics.down;
    return eye + optics.away * dot(0.5 * size - eye, optics.away);
}

// How far a pixel is on one of the twelve edges of a solid's box, given a point on its surface.
fn on_box_edge(optics: Optics, point: vec3f, size: vec3f) -> f32 {
    let gaps = min(point, size - point) * optics.scale;
    let second_least = max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
    return saturate(1.5 - second_least);
}

fn opaque(colour: vec3f) -> u32 {
    return pack4x8unorm(vec4f(colour, 1.0));
}
