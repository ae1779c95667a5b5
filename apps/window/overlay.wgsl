// overlay.wgsl: a plate of text over a frame. `write` takes a thread a stroke, and leaves in each
// pixel's ink its best coverage above that stroke's colour. `lay` takes a thread a pixel, and wipes
// the ink for the next plate.

struct Plate {
    low: vec2i, // the pixels of the frame that it covers
    size: vec2i,
    middle: vec2f,
    half: vec2f,
    corner: f32,
    rim: f32,
    fill: u32,
    rim_colour: u32,
    stride: i32,
    strokes: u32,
}

struct Stroke {
    start: vec2f,
    end: vec2f,
    size: f32,
    radius: f32,
    colour: u32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> plate: Plate;
@group(0) @binding(1) var<storage, read> strokes: array<Stroke>;
@group(0) @binding(2) var<storage, read_write> ink: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> pixels: array<u32>;

const THREADS = 64u;

@compute @workgroup_size(THREADS)
fn write(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if index >= plate.strokes {
        return;
    }
    let stroke = strokes[index];
    let start = stroke.start - vec2f(plate.low);
    let along = stroke.end - stroke.start;
    let reach = stroke.radius + 0.5;
    let low = max(vec2i(ceil(min(start, start + along) - reach)), vec2i(0));
    let high = min(vec2i(floor(max(start, start + along) + reach)), plate.size - 1);
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let offset = vec2f(vec2i(x, y)) - start;
            let nearest = along * saturate(dot(offset, along) / max(dot(along, along), 1e-6));
            let coverage = u32(255.0 * saturate(reach - distance(offset, nearest)));
            atomicMax(&ink[y * plate.size.x + x], (coverage << 24u) | stroke.colour);
        }
    }
}

fn over(below: vec3f, argb: u32, coverage: f32) -> vec3f {
    let above = unpack4x8unorm(argb).bgra;
    return mix(below, above.rgb, above.a * coverage);
}

@compute @workgroup_size(THREADS)
fn lay(thread: Thread) {
    let index = i32(thread_index(thread, THREADS));
    if index >= plate.size.x * plate.size.y {
        return;
    }
    let at = plate.low + vec2i(index % plate.size.x, index / plate.size.x);
    let past = abs(vec2f(at) + 0.5 - plate.middle) - plate.half + plate.corner;
    let depth = plate.corner - length(max(past, vec2f(0.0))) - min(max(past.x, past.y), 0.0);
    let inside = saturate(depth + 0.5);

    let place = at.y * plate.stride + at.x;
    var colour = over(unpack4x8unorm(pixels[place]).rgb, plate.fill, inside);
    colour = over(colour, plate.rim_colour, inside - saturate(depth - plate.rim + 0.5));
    colour = over(colour, atomicExchange(&ink[index], 0u), 1.0);
    pixels[place] = pack4x8unorm(vec4f(colour, 1.0));
}
