// scene.wgsl: draws a world. `ground` colours each pixel from the cells, `agents` raises it to the
// agent in front, and `finish` makes it opaque. Until then a pixel's top byte is its depth.
//
// Generated: `ground_colour` of a cell; and for `agents`, `figure_count` and `figure`.

@group(0) @binding(2) var<storage, read_write> pixels: array<atomic<u32>>;

struct Figure {
    position: Point,
    colour: vec3f,
    id: u32,
    fills_cell: bool,
}

// The camera's axes, for a world with depth. z is up.
const RIGHT = vec3f(0.8660254, -0.5, 0.0);
const DOWN = vec3f(0.2113091, 0.3659982, -0.9063078);
const AWAY = vec3f(-0.4531539, -0.7848856, -0.4226183);
const SUN = vec3f(0.0, 0.6, 0.8);

fn in_perspective() -> bool {
    return (DIMENSIONS == 3u) & (frame.layer < 0);
}

fn pixels_a_cell() -> vec2f {
    let sides = vec3f(frame.sides);
    if in_perspective() {
        let fits = 0.94 * vec2f(frame.pixels) / vec2f(dot(sides, abs(RIGHT)), dot(sides, abs(DOWN)));
        return vec2f(min(fits.x, fits.y));
    }
    return vec2f(frame.pixels) / sides.xy;
}

fn packed(colour: vec3f) -> u32 {
    return pack4x8unorm(vec4f(colour, 0.0));
}

// The mean of up to 4 x 4 cells under the pixel.
fn flat_ground(pixel: vec2u) -> vec3f {
    let samples = vec2u(clamp(ceil(1.0 / pixels_a_cell() - 0.01), vec2f(1.0), vec2f(4.0)));
    var sum = vec3f();
    for (var i = 0u; i < samples.x * samples.y; i++) {
        let within = (vec2f(vec2u(i % samples.x, i / samples.x)) + 0.5) / vec2f(samples);
        let cell = vec3i(vec2i((vec2f(pixel) + within) / pixels_a_cell()), max(frame.layer, 0));
        sum += saturate(ground_colour(as_cell(min(cell, frame.sides - 1))));
    }
    return sum / f32(samples.x * samples.y);
}

fn ground_near(at: vec3f) -> vec3f {
    return saturate(ground_colour(as_cell(clamp(vec3i(at), vec3i(), frame.sides - 1))));
}

fn brightness(colour: vec3f) -> f32 {
    return colour.r + colour.g + colour.b;
}

// How much light falls on a place: all of it, but where the brightness drops away as at a surface.
fn light_on(at: vec3f, sun: vec3f) -> f32 {
    var outward = vec3f();
    for (var i = 0; i < 27; i++) {
        let aside = vec3f(vec3i(i % 3, i / 3 % 3, i / 9) - 1);
        outward -= aside * brightness(ground_near(at + 1.5 * aside));
    }
    let steepness = length(outward);
    let facing = dot(outward, sun) / max(steepness, 1e-6);
    return mix(1.0, 0.6 + 0.4 * facing, saturate(steepness / 4.0));
}

// Where a line of sight enters the world's box, and where it leaves. It may miss.
fn span_in_box(eye: vec3f, away: vec3f) -> vec2f {
    let near = min(-eye / away, (vec3f(frame.sides) - eye) / away);
    let far = max(-eye / away, (vec3f(frame.sides) - eye) / away);
    return vec2f(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

// The nearest of the brightest along it.
fn brightest_along(eye: vec3f, away: vec3f, span: vec2f, sun: vec3f) -> vec3f {
    let samples = select(1u, u32(min(ceil(span.y - span.x), 512.0)), HAS_GROUND);
    var colour = vec3f();
    var place = vec3f();
    for (var i = 0u; i < samples; i++) {
        let at = eye + away * mix(span.x, span.y, (f32(i) + 0.5) / f32(samples));
        let here = ground_near(at);
        if brightness(here) > brightness(colour) {
            colour = here;
            place = at;
        }
    }
    if HAS_GROUND {
        colour = mix(min(colour, ramp(0.0)), colour, light_on(place, sun));
    }
    return colour;
}

// That, within the outline of the world's box.
fn deep_ground(pixel: vec2u) -> vec3f {
    let sides = vec3f(frame.sides);
    let across = (vec2f(pixel) + 0.5 - 0.5 * vec2f(frame.pixels)) / pixels_a_cell();
    let eye = 0.5 * sides + across.x * RIGHT + across.y * DOWN;
    let span = span_in_box(eye, AWAY);
    if span.x >= span.y {
        return 0.5 * ramp(0.0);
    }
    let colour = brightest_along(eye, AWAY, span, SUN);
    let entry = eye + AWAY * span.x;
    let exit = eye + AWAY * span.y;
    let faces = vec2f(dot(step(min(entry, sides - entry), vec3f(1.2 / pixels_a_cell().x)), vec3f(1.0)),
                      dot(step(min(exit, sides - exit), vec3f(1.2 / pixels_a_cell().x)), vec3f(1.0)));
    return mix(colour, vec3f(1.0), select(0.0, 0.2, any(faces > vec2f(1.5))));
}

@compute @workgroup_size(256)
fn ground(thread: Thread) {
    enter(thread.group);
    let index = thread_index(thread, 256u);
    let pixel = vec2u(index % frame.pixels.x, index / frame.pixels.x);
    if pixel.y >= frame.pixels.y {
        return;
    }
    if in_perspective() {
        atomicStore(&pixels[index], packed(deep_ground(pixel)));
    } else {
        atomicStore(&pixels[index], packed(flat_ground(pixel)));
    }
}

fn is_shown(agent: Figure) -> bool {
    let in_layer = i32(point_3d(confined(agent.position)).z) == frame.layer;
    return ((DIMENSIONS == 2u) | (frame.layer < 0) | in_layer) & any(agent.colour != invisible());
}

// From 0 at the world's far corner to 1 at its near one.
fn nearness_of(at: vec3f, away: vec3f) -> f32 {
    let sides = vec3f(frame.sides);
    return saturate(0.5 - dot(at - 0.5 * sides, away) / dot(sides, abs(away)));
}

fn stamp(centre: vec2f, radius: vec2f, square: bool, value: u32) {
    let last = vec2i(frame.pixels) - 1;
    let home = clamp(vec2i(centre), vec2i(), last);
    let low = clamp(vec2i(ceil(centre - radius - 0.5)), vec2i(), home);
    let high = clamp(vec2i(ceil(centre + radius - 1.5)), home, last);
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let away = (vec2f(vec2i(x, y)) + 0.5 - centre) / radius;
            if square | (dot(away, away) <= 1.0) | all(vec2i(x, y) == home) {
                atomicMax(&pixels[u32(y) * frame.pixels.x + u32(x)], value);
            }
        }
    }
}

@compute @workgroup_size(256)
fn agents(thread: Thread) {
    enter(thread.group);
    let slot = thread_index(thread, 256u);
    if slot >= figure_count() {
        return;
    }
    let agent = figure(slot);
    let at = point_3d(confined(agent.position));
    let sliced = (DIMENSIONS == 3u) & (frame.layer >= 0);
    if !is_shown(agent) {
        return;
    }
    // Dots shrink as they grow many. On a grid they fill their cell, and later species less of it.
    let shown = f32(figure_count()) / select(1.0, f32(frame.sides.z), sliced);
    var radius = vec2f(clamp(0.16 * sqrt(f32(frame.pixels.x * frame.pixels.y) / shown), 0.5, 4.0));
    let cell = min(0.5 * pixels_a_cell(), vec2f(64.0));
    let square = agent.fills_cell & (cell.x < 2.5);
    if agent.fills_cell {
        radius = cell * select(0.9 - 0.1 * f32(OWN_KIND), 1.0, square);
    }
    if in_perspective() {
        let from_middle = at - 0.5 * vec3f(frame.sides);
        let nearness = nearness_of(at, AWAY);
        let centre = 0.5 * vec2f(frame.pixels) + vec2f(dot(from_middle, RIGHT), dot(from_middle, DOWN)) * pixels_a_cell();
        stamp(centre, radius, square, (u32(1.0 + 254.0 * nearness) << 24u) | packed(agent.colour * mix(0.35, 1.0, nearness)));
    } else {
        // Within a species the id decides, or the bluest would always be in front.
        let depth = 1u + 31u * OWN_KIND + stirred(agent.id) % 31u;
        stamp(at.xy * pixels_a_cell(), radius, square, (depth << 24u) | packed(agent.colour));
    }
}

@compute @workgroup_size(256)
fn finish(thread: Thread) {
    let index = thread_index(thread, 256u);
    if index < frame.pixels.x * frame.pixels.y {
        atomicOr(&pixels[index], 0xff000000u);
    }
}
