// lens_sights.wgsl: a thread for each pixel of a frame. `brightness` gives what the spectrum is
// taken of, and `planes` and `spectrum` give colours.

struct Params {
    size: vec2u,
    is_filtered: u32, // else `gain` is not read
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> red: array<f32>;
@group(0) @binding(2) var<storage, read> green: array<f32>;
@group(0) @binding(3) var<storage, read> blue: array<f32>;
@group(0) @binding(4) var<storage, read> gain: array<f32>; // complex, with no imaginary part
@group(0) @binding(5) var<storage, read_write> shades: array<f32>;
@group(0) @binding(6) var<storage, read_write> pixels: array<u32>;

const THREADS = 256u;

fn is_inside(index: u32) -> bool {
    return index < params.size.x * params.size.y;
}

fn color_at(index: u32) -> vec3f {
    return vec3f(red[index], green[index], blue[index]);
}

fn gain_at(bin: vec2u) -> f32 {
    if params.is_filtered == 0u {
        return 1.0;
    }
    let kept = params.size.x / 2u + 1u;
    let held = select(bin, (params.size - bin) % params.size, bin.x >= kept);
    return gain[2u * (held.y * kept + held.x)];
}

@compute @workgroup_size(THREADS)
fn brightness(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if is_inside(index) {
        shades[index] = dot(color_at(index), vec3f(0.299, 0.587, 0.114));
    }
}

@compute @workgroup_size(THREADS)
fn planes(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if is_inside(index) {
        pixels[index] = pack4x8unorm(vec4f(color_at(index) + 0.5 * (1.0 - gain_at(vec2u())), 1.0));
    }
}

// From night through violet and amber to white, ever brighter. Little but the constant term passes
// four fifths of the scale, so the colours are spent below that.
fn glow(level: f32) -> vec3f {
    var stops = array(
        vec3f(0.02, 0.02, 0.06), vec3f(0.09, 0.06, 0.24), vec3f(0.33, 0.09, 0.47), vec3f(0.68, 0.19, 0.46),
        vec3f(0.95, 0.42, 0.28), vec3f(1.00, 0.76, 0.38), vec3f(1.00, 0.98, 0.86), vec3f(1.00, 1.00, 1.00));
    let along = min(7.5 * level, 7.0);
    let below = min(u32(along), 6u);
    return mix(stops[below], stops[below + 1u], along - f32(below));
}

@compute @workgroup_size(THREADS)
fn spectrum(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if !is_inside(index) {
        return;
    }
    let spot = vec2u(index % params.size.x, index / params.size.x);
    let color = glow(saturate(shades[index] / 255.0));
    let grey = (color.r + color.g + color.b) / 3.0;
    let dimmed = vec3f(0.04, 0.09, 0.13) + grey * grey * vec3f(0.36, 0.56, 0.72);
    let kept = gain_at((spot + params.size - params.size / 2u) % params.size);
    pixels[index] = pack4x8unorm(vec4f(mix(dimmed, color, kept), 1.0));
}
