// viewer.wgsl: draws a world through a camera. `wipe` clears the pixels, `dots` raises each to the
// agent in front, and `compose` lays that over the cells. Needs scene.wgsl.
//
// Until then a pixel's top byte is the sixteenths of it that a dot covers, or from COVERED up a
// depth. All three leave the last frame alone if the GPU has halted, as a step may be half taken.

const COVERED = 16u;
const DEPTHS = 240u;
const LARGEST_DOT = 20.0;

@compute @workgroup_size(256)
fn wipe(thread: Thread) {
    let index = thread_index(thread, 256u);
    if !halted() & (index < frame.optics.pixels.x * frame.optics.pixels.y) {
        atomicStore(&pixels[index], 0u);
    }
}

// Dots keep their share of the room between agents until they are easy to see, and then grow more
// slowly, so that zooming in parts a crowd.
fn dot_radius(fills_cell: bool) -> f32 {
    let sides = vec3f(frame.sides);
    let spread = select(sides.x * sides.y * sides.z, dot(sides, sides.yzx) / 3.0, frame.optics.solid != 0u);
    let share = 0.16 * frame.optics.scale * sqrt(spread / f32(figure_count()));
    let free = min(min(share, sqrt(2.5 * share)), LARGEST_DOT);
    return max(select(free, frame.optics.scale * (0.45 - 0.05 * f32(OWN_KIND)), fills_cell), 0.7);
}

fn soft_stamp(centre: vec2f, radius: f32, square: bool, depth: u32, colour: u32) {
    let screen = vec2f(frame.optics.pixels);
    let low = vec2u(clamp(floor(centre - radius), vec2f(), screen));
    let high = vec2u(clamp(ceil(centre + radius), vec2f(), screen));
    for (var y = low.y; (y < high.y) & (low.x < high.x); y++) {
        for (var x = low.x; x < high.x; x++) {
            let away = abs(vec2f(vec2u(x, y)) + 0.5 - centre);
            let reach = radius + 0.5 - select(length(away), max(away.x, away.y), square);
            let cover = u32(f32(COVERED) * saturate(reach) + 0.5);
            if cover > 0u {
                let rank = select(cover, COVERED + depth, cover == COVERED);
                atomicMax(&pixels[y * frame.optics.pixels.x + x], (rank << 24u) | colour);
            }
        }
    }
}

@compute @workgroup_size(256)
fn dots(thread: Thread) {
    enter(thread.group);
    let slot = thread_index(thread, 256u);
    if halted() | (slot >= figure_count()) {
        return;
    }
    let optics = frame.optics;
    let agent = figure(slot);
    let at = point_3d(confined(agent.position));
    if !is_shown(agent) {
        return;
    }
    var across = at.xy - vec2f(optics.cell) - optics.centre.xy;
    var depth = 30u * OWN_KIND + stirred(agent.id) % 30u;
    var colour = agent.colour;
    if optics.solid != 0u {
        let nearness = nearness_of(at, optics.away);
        across = vec2f(dot(at - optics.centre, optics.right), dot(at - optics.centre, optics.down));
        depth = u32(f32(DEPTHS - 1u) * nearness);
        colour *= mix(0.35, 1.0, nearness);
    }
    let square = agent.fills_cell & (optics.scale < 4.0);
    let radius = select(dot_radius(agent.fills_cell), max(0.5 * optics.scale, 0.5), square);
    soft_stamp(0.5 * vec2f(optics.pixels) + across * optics.scale, radius, square, depth, packed(colour));
}

// The mean of up to 4 x 4 cells, by how much of the pixel each stands for. They are fixed in the
// world, so a pan changes nothing but their weights.
fn ground_under(under: Footprint) -> vec3f {
    let optics = frame.optics;
    let skip = i32(ceil(1.0 / (3.0 * optics.scale))) | 1;
    let first = first_under(optics, under, frame.sides.xy) / skip * skip;
    let last = last_under(optics, under, frame.sides.xy);
    var sum = vec4f();
    for (var y = first.y; y <= last.y; y += skip) {
        for (var x = first.x; x <= last.x; x += skip) {
            let sides = overlap_with(optics, under, vec2i(x, y), vec2i(skip));
            let cell = min(vec3i(vec2i(x, y) + skip / 2, max(frame.layer, 0)), frame.sides - 1);
            sum += sides.x * sides.y * vec4f(saturate(ground_colour(as_cell(cell))), 1.0);
        }
    }
    return sum.rgb / max(sum.a, 1e-30);
}

fn ground_in_depth(pixel: vec2u) -> vec3f {
    let optics = frame.optics;
    let sides = vec3f(frame.sides);
    let eye = eye_of(optics, vec2f(pixel) + 0.5, sides);
    let span = span_in_box(eye, optics.away);
    if span.x >= span.y {
        return BEYOND_COLOUR;
    }
    let colour = brightest_along(eye, optics.away, span, normalize(-0.7 * optics.away - 0.7 * optics.down - 0.3 * optics.right));
    let edge = max(on_box_edge(optics, eye + optics.away * span.x, sides), on_box_edge(optics, eye + optics.away * span.y, sides));
    return mix(colour, vec3f(1.0), 0.18 * edge);
}

@compute @workgroup_size(256)
fn compose(thread: Thread) {
    enter(thread.group);
    hidden_fields = frame.hidden_fields;
    let optics = frame.optics;
    let index = frame.first + thread_index(thread, 256u);
    if halted() | (index >= frame.end) {
        return;
    }
    let pixel = vec2u(index % optics.pixels.x, index / optics.pixels.x);
    let stamped = atomicLoad(&pixels[index]);
    let figure_colour = unpack4x8unorm(stamped).rgb;
    let cover = saturate(f32(stamped >> 24u) / f32(COVERED));
    if (DIMENSIONS == 3u) & (optics.solid != 0u) {
        atomicStore(&pixels[index], opaque(mix(ground_in_depth(pixel), figure_colour, cover)));
        return;
    }
    let under = footprint_of(optics, pixel);
    let in_world = clipped(under, optics.low, optics.high);
    var colour = vec3f();
    if area_of(in_world) > 0.0 {
        colour = ground_under(in_world);
    }
    if HAS_GROUND {
        colour = with_grid(optics, under, colour);
    }
    atomicStore(&pixels[index], opaque(with_border(optics, under, mix(colour, figure_colour, cover))));
}
