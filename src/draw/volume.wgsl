// volume.wgsl: cells as shaded cubes. Needs canvas.wgsl.
// Each pixel sends a parallel ray from cell to cell (Amanatides and Woo, 1987) until one is occupied.
// Layer 0 is at the top. A ray that meets nothing shows the far walls of the world.

struct Params {
    canvas: Canvas,
}

const RIGHT = vec3f(0.8480, -0.5299, 0.0);
const DOWN = vec3f(0.2488, 0.3981, 0.8829);
const FORWARD = vec3f(-0.4679, -0.7488, 0.4695);
const STEP = vec3i(-1, -1, 1); // the signs of FORWARD
const FACE_LIGHT = vec3f(0.56, 0.76, 1.0);
const WALL_SHADE = vec3f(20.0, 14.0, 26.0);

fn first_axis(times: vec3f) -> vec3<bool> {
    let x = times.x <= min(times.y, times.z);
    let y = !x && times.y <= times.z;
    return vec3<bool>(x, y, !x && !y);
}

fn along(axis: vec3<bool>, values: vec3f) -> f32 {
    return dot(vec3f(axis), values);
}

fn occupancy(cell: vec3i) -> f32 {
    return f32(state_at(cell) != 0u);
}

// How much the cubes beside a face shade a point on it: most in the creases.
fn occlusion(cell: vec3i, face: vec3<bool>, point: vec3f) -> f32 {
    let outside = cell - STEP * vec3i(face);
    let from_middle = point - vec3f(cell) - 0.5;
    var hidden = 0.0;
    for (var turn = 0u; turn < 2u; turn++) {
        let side = select(face.yzx, face.zxy, turn == 1u);
        let offset = along(side, from_middle);
        hidden += occupancy(outside + vec3i(side) * select(-1, 1, offset > 0.0)) * (0.3 + 1.4 * abs(offset));
    }
    return min(hidden, 1.6);
}

fn shade(pixel: vec2u) -> u32 {
    let size = vec3f(params.canvas.size);
    let pixels = vec2f(params.canvas.pixels);
    let reach = 1.04 * vec2f(dot(abs(RIGHT), size), dot(abs(DOWN), size)) / pixels;
    let on_screen = (vec2f(pixel) + 0.5 - pixels / 2.0) * max(reach.x, reach.y);
    let origin = size / 2.0 + RIGHT * on_screen.x + DOWN * on_screen.y;

    let entries = min(-origin / FORWARD, (size - origin) / FORWARD);
    let exits = max(-origin / FORWARD, (size - origin) / FORWARD);
    var face = first_axis(-entries);
    var time = along(face, entries);
    if time >= along(first_axis(exits), exits) {
        return 0u;
    }
    var cell = clamp(vec3i(floor(origin + FORWARD * time)), vec3i(), vec3i(params.canvas.size) - 1);
    while all(vec3u(cell) < params.canvas.size) {
        let state = state_at(cell);
        if state != 0u {
            let nearness = 0.5 - time / dot(abs(FORWARD), size);
            let light = along(face, FACE_LIGHT) * (0.45 + 0.65 * nearness) * select(0.7, 1.0, state == 1u);
            return u32(min(45.0 + 215.0 * light * (1.0 - 0.25 * occlusion(cell, face, origin + FORWARD * time)), 255.0));
        }
        let crossings = (vec3f(cell + max(STEP, vec3i())) - origin) / FORWARD;
        face = first_axis(crossings);
        time = along(face, crossings);
        cell += STEP * vec3i(face);
    }
    return u32(along(face, WALL_SHADE));
}
