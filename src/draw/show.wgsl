// show.wgsl: a thread makes one pixel of a pane, as the mean of the part of the picture that it
// covers.

struct Params {
    size: vec2u, // of the picture
    pane: vec2u,
    corner: vec2f, // the place that the pane's corner shows, less `whole`
    whole: vec2i, // kept apart, so that a close look at a far place has fractions left
    span: f32, // of a pixel of the pane, in the picture's
    first_source: u32,
    first_pixel: u32,
    stride: u32,
    ground: u32,
    checker: u32,
    black: f32,
    gain: f32, // 0: the picture is in colour
    flare: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> picture: array<u32>;
@group(0) @binding(2) var<storage, read_write> pixels: array<u32>;

const THREADS = 64u;
// Each way. A pixel that covers more takes evenly spaced samples.
const MOST_TAPS = 16;
const MOST_FLARE_TAPS = 32;

// With its alpha multiplied in.
fn color_at(place: vec2i) -> vec4f {
    let word = picture[params.first_source + u32(place.y) * params.size.x + u32(place.x)];
    if params.gain == 0.0 {
        let color = unpack4x8unorm(word);
        return vec4f(color.rgb * color.a, color.a);
    }
    let is_nan = (word & 0x7fffffffu) > 0x7f800000u;
    let grey = saturate((bitcast<f32>(word) - params.black) * params.gain);
    return select(vec4f(vec3f(grey), 1.0), vec4f(), is_nan);
}

fn backdrop(pixel: vec2u, ground: vec3f) -> vec3f {
    if params.checker == 0u {
        return ground;
    }
    let square = pixel / params.checker;
    return vec3f(select(1.0, 0.8, ((square.x ^ square.y) & 1u) != 0u));
}

// The brightest colour near a pixel, and in alpha how far it stands out there.
fn flare(start: vec2f) -> vec4f {
    let first = max(vec2i(floor(start - 0.5 * params.span)) + params.whole, vec2i());
    let end = min(vec2i(ceil(start + 1.5 * params.span)) + params.whole, vec2i(params.size));
    let leap = (end - first + MOST_FLARE_TAPS - 1) / MOST_FLARE_TAPS;
    var brightest = vec4f();
    var sum = vec2f();
    for (var y = first.y; y < end.y; y += leap.y) {
        for (var x = first.x; x < end.x; x += leap.x) {
            let color = color_at(vec2i(x, y)).rgb;
            let brightness = (color.r + color.g + color.b) / 3.0;
            brightest = select(brightest, vec4f(color, brightness), brightness > brightest.a);
            sum += vec2f(brightness, 1.0);
        }
    }
    return vec4f(brightest.rgb, smoothstep(0.12, 0.24, brightest.a - sum.x / sum.y));
}

fn shade(pixel: vec2u) -> vec3f {
    let ground = unpack4x8unorm(params.ground).bgr;
    let start = params.corner + vec2f(pixel) * params.span;
    let low = max(start, vec2f(-params.whole));
    let high = min(start + params.span, vec2f(vec2i(params.size) - params.whole));
    if any(high <= low) {
        return ground;
    }
    let first = vec2i(floor(low));
    let end = vec2i(ceil(high));
    let leap = (end - first + MOST_TAPS - 1) / MOST_TAPS;
    var sum = vec4f();
    for (var y = first.y; y < end.y; y += leap.y) {
        for (var x = first.x; x < end.x; x += leap.x) {
            let at = vec2i(x, y);
            let share = (min(vec2f(at + leap), high) - max(vec2f(at), low)) / (high - low);
            sum += share.x * share.y * color_at(at + params.whole);
        }
    }
    if params.flare != 0u {
        let point = flare(start);
        sum = mix(sum, vec4f(point.rgb, 1.0), point.a);
    }
    let covered = (high - low) / params.span;
    return mix(ground, sum.rgb + (1.0 - sum.a) * backdrop(pixel, ground), covered.x * covered.y);
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = thread_index(thread, THREADS);
    let pixel = vec2u(index % params.pane.x, index / params.pane.x);
    if pixel.y < params.pane.y {
        pixels[params.first_pixel + pixel.y * params.stride + pixel.x] = pack4x8unorm(vec4f(shade(pixel), 1.0));
    }
}
