// lens_frame.wgsl: a thread takes one pixel of a frame to one plane, in which black is 0 and white
// is 1.

struct Params {
    count: u32,
    first: u32,
    channel: u32,
    has_alpha: u32,
    black: f32,
    white: f32,
    measured_planes: u32, // if any, their extremes stand in for black and white
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read> alpha: array<u32>;
@group(0) @binding(3) var<storage, read> extremes: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> plane: array<f32>;

const THREADS = 256u;
const GROUND = 0.5;

@compute @workgroup_size(THREADS)
fn from_bytes(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if index < params.count {
        let color = unpack4x8unorm(source[params.first + index]);
        plane[index] = mix(GROUND, color[params.channel], color.a);
    }
}

fn levels() -> vec2f {
    var found = select(vec2f(params.black, params.white), extremes[0], params.measured_planes > 0u);
    for (var i = 1u; i < params.measured_planes; i++) {
        found = vec2f(min(found.x, extremes[i].x), max(found.y, extremes[i].y));
    }
    return found;
}

// Halves, since the difference of two finite values may not be finite. The clamp keeps the sums of
// a transform so.
fn leveled(bits: u32, black: f32, white: f32) -> f32 {
    if (bits & 0x7f800000u) == 0x7f800000u || black == white {
        return 0.0;
    }
    return clamp((0.5 * bitcast<f32>(bits) - 0.5 * black) / (0.5 * white - 0.5 * black), -1e20, 1e20);
}

@compute @workgroup_size(THREADS)
fn from_floats(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if index >= params.count {
        return;
    }
    let range = levels();
    var value = leveled(source[params.first + index], range.x, range.y);
    if params.has_alpha != 0u {
        value = mix(GROUND, value, saturate(leveled(alpha[index], 0.0, range.y)));
    }
    plane[index] = value;
}
