// mandelbrot.wgsl: a thread for each pixel of a band. `count` gives smooth escape counts, and
// `paint` colours.

struct Params {
    center: vec2f,
    size: vec2u,
    spacing: f32, // between pixels
    iterations: u32,
    first: u32, // the band's first pixel, row by row
    pixels: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> counts: array<f32>;
@group(0) @binding(2) var<storage, read_write> colors: array<u32>;

// Far past 2, where an orbit's size is all but squared by each step, and the count has no seams.
const RADIUS = 256.0;

// `nudge` is in pixels from the pixel's middle. The imaginary axis points up.
fn point_at(pixel: u32, nudge: vec2f) -> vec2f {
    let place = vec2f(vec2u(pixel % params.size.x, pixel / params.size.x)) + 0.5 + nudge;
    return params.center + (place - 0.5 * vec2f(params.size)) * vec2f(params.spacing, -params.spacing);
}

// The cardioid and the largest disc are most of the set, and need no iterating.
fn is_plainly_inside(c: vec2f) -> bool {
    let from_cusp = c - vec2f(0.25, 0.0);
    let q = dot(from_cusp, from_cusp);
    return q * (q + from_cusp.x) < 0.25 * c.y * c.y || distance(c, vec2f(-1.0, 0.0)) < 0.25;
}

// n + 1 - log2(log2 |z|), for the first step n that takes z past RADIUS. Without one, `iterations`.
fn escape_count(c: vec2f) -> f32 {
    var z = vec2f();
    let most = select(params.iterations, 0u, is_plainly_inside(c));
    for (var n = 1u; n <= most; n++) {
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if dot(z, z) > RADIUS * RADIUS {
            return f32(n) + 1.0 - log2(0.5 * log2(dot(z, z)));
        }
    }
    return f32(params.iterations);
}

// In linear light. The gradient is a closed cubic B-spline, so it shows no bands either.
fn color_of(count: f32) -> vec3f {
    var stops = array(
        vec3f(0.01, 0.01, 0.07), vec3f(0.02, 0.07, 0.33), vec3f(0.07, 0.38, 0.78), vec3f(0.55, 0.88, 0.98),
        vec3f(1.00, 1.00, 0.92), vec3f(1.00, 0.72, 0.10), vec3f(0.82, 0.24, 0.04), vec3f(0.22, 0.02, 0.16));
    // Counts soar near the set, and the root slows the colours down there.
    let along = 0.9 * pow(max(count, 0.0) + 1.0, 0.45) + 6.0;
    let t = fract(along);
    let s = 1.0 - t;
    let weights = vec4f(s * s * s, 4.0 - 3.0 * t * t * (1.0 + s), 4.0 - 3.0 * s * s * (1.0 + t), t * t * t) / 6.0;
    let k = (u32(along) + vec4u(0u, 1u, 2u, 3u)) % 8u;
    let color = mat4x3f(stops[k.x], stops[k.y], stops[k.z], stops[k.w]) * weights;
    return select(pow(color, vec3f(2.2)), vec3f(), count >= f32(params.iterations));
}

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if id.x < params.pixels {
        counts[id.x] = escape_count(point_at(params.first + id.x, vec2f()));
    }
}

// Four samples on a tilted square keep the filaments from sparkling.
@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.pixels {
        return;
    }
    var light = vec3f();
    var nudge = vec2f(0.125, 0.375);
    for (var quarter = 0u; quarter < 4u; quarter++) {
        light += 0.25 * color_of(escape_count(point_at(params.first + id.x, nudge)));
        nudge = vec2f(-nudge.y, nudge.x);
    }
    colors[id.x] = pack4x8unorm(vec4f(pow(max(light, vec3f(1e-9)), vec3f(1.0 / 2.2)), 1.0));
}
