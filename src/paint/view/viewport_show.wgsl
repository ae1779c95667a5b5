// viewport_show.wgsl: a screen of a drawing, from a viewport's texels and two masks of bits: what a
// press would take, and the selection.

struct Params {
    taken_area: vec4i, // x, y, width and height on the canvas
    selected_area: vec4i,
    screen: vec2u,
    canvas: vec2i,
    wrap: vec2i, // the texels' own size
    // The screen's corner on the canvas, in two parts, as a float cannot hold it at a deep zoom.
    corner: vec2i,
    corner_rest: vec2f,
    step: f32, // pixels of the canvas to one of the screen
    level: u32,
    surround: u32,
    tint: u32,
    line: i32,
    grid: u32,
    march: i32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> texels: array<u32>;
@group(0) @binding(2) var<storage, read> taken: array<u32>;
@group(0) @binding(3) var<storage, read> selected: array<u32>;
@group(0) @binding(4) var<storage, read_write> pixels: array<u32>;

const MOST_TAPS = 16;

fn pixel_under(at: vec2i) -> vec2i {
    return params.corner + vec2i(floor(params.corner_rest + (vec2f(at) + 0.5) * params.step));
}

// The word and the bit of a mask, or a word of -1 outside it.
fn bit_of(area: vec4i, pixel: vec2i) -> vec2i {
    let at = pixel - area.xy;
    let inside = all(at >= vec2i()) && all(at < area.zw);
    return vec2i(select(-1, at.y * ((area.z + 31) / 32) + at.x / 32, inside), at.x & 31);
}

fn is_taken(pixel: vec2i) -> bool {
    let bit = bit_of(params.taken_area, pixel);
    return bit.x >= 0 && ((taken[bit.x] >> u32(bit.y)) & 1u) != 0u;
}

fn is_selected(at: vec2i) -> bool {
    let bit = bit_of(params.selected_area, pixel_under(at));
    return bit.x >= 0 && ((selected[bit.x] >> u32(bit.y)) & 1u) != 0u;
}

fn is_on_outline(at: vec2i) -> bool {
    let across = vec2i(params.line, 0);
    return is_selected(at) && !(is_selected(at - across) && is_selected(at + across) &&
                                is_selected(at - across.yx) && is_selected(at + across.yx));
}

// Premultiplied, with each texel weighed by how much of it the screen's pixel covers.
fn mean_under(at: vec2i) -> vec4f {
    let side = 1 << params.level;
    let base = params.corner >> vec2u(params.level);
    let start = vec2f(params.corner - base * side) + params.corner_rest + vec2f(at) * params.step;
    let low = max(start / f32(side), vec2f(-base));
    let high = min((start + params.step) / f32(side), vec2f(params.canvas - base * side) / f32(side));
    let first = vec2i(floor(low));
    let end = min(vec2i(ceil(high)), first + MOST_TAPS);
    var sum = vec4f();
    var total = 1e-20;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let texel = vec2i(x, y);
            let share = min(high, vec2f(texel + 1)) - max(low, vec2f(texel));
            let slot = (base + texel) % params.wrap;
            let colour = unpack4x8unorm(texels[slot.y * params.wrap.x + slot.x]);
            sum += share.x * share.y * vec4f(colour.rgb * colour.a, colour.a);
            total += share.x * share.y;
        }
    }
    return sum / total;
}

fn colour_at(at: vec2i) -> vec3f {
    let pixel = pixel_under(at);
    if any(pixel < vec2i()) || any(pixel >= params.canvas) {
        return unpack4x8unorm(params.surround).rgb;
    }
    if is_on_outline(at) {
        // Chequers, as slanting stripes would leave a parallel edge all one colour.
        let dash = (at / params.line - vec2i(params.march, 0)) >> vec2u(2u);
        return vec3f(f32((dash.x + dash.y) & 1));
    }
    let chequer = at / (8 * params.line);
    let mean = mean_under(at);
    var colour = mean.rgb + (1.0 - mean.a) * select(1.0, 0.8, ((chequer.x + chequer.y) & 1) != 0);
    if is_taken(pixel) {
        let tint = unpack4x8unorm(params.tint);
        colour = mix(colour, tint.rgb, tint.a);
    }
    if params.grid != 0u && any(pixel_under(at - 1) != pixel) {
        colour = mix(colour, vec3f(0.5), 0.3);
    }
    return colour;
}

@compute @workgroup_size(256)
fn main(thread: Thread) {
    let index = thread_index(thread, 256u);
    if index < params.screen.x * params.screen.y {
        let at = vec2i(vec2u(index % params.screen.x, index / params.screen.x));
        pixels[index] = pack4x8unorm(vec4f(colour_at(at), 1.0));
    }
}
