// rays.wgsl: cells as shaded cubes. Needs raster.wgsl, and from the kernel `empty_around`: the side
// of an aligned cube around a cell that is known to be empty, or else 1.
// A ray goes from cell to cell (Amanatides and Woo, 1987) until one is occupied. One that meets
// nothing shows the far walls of the world.

struct Hit {
    shade: u32, // 0: the ray passes the world by
    is_cube: bool,
    point: vec3f,
}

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

// How much the cubes beside a face shade a point on it: most in the creases.
fn occlusion(cell: vec3i, stride: vec3i, face: vec3<bool>, point: vec3f) -> f32 {
    let outside = cell - stride * vec3i(face);
    let from_middle = point - vec3f(cell) - 0.5;
    var hidden = 0.0;
    for (var turn = 0u; turn < 2u; turn++) {
        let side = select(face.yzx, face.zxy, turn == 1u);
        let offset = along(side, from_middle);
        hidden += f32(state_at(outside + vec3i(side) * select(-1, 1, offset > 0.0)) != 0u) * (0.3 + 1.4 * abs(offset));
    }
    return min(hidden, 1.6);
}

// `origin` is level with the middle of the box, and no part of `forward` is 0.
fn trace(origin: vec3f, forward: vec3f) -> Hit {
    let box = params.raster.size;
    let size = vec3f(box);
    let stride = vec3i(sign(forward));
    let entries = min(-origin / forward, (size - origin) / forward);
    let exits = max(-origin / forward, (size - origin) / forward);
    var face = first_axis(-entries);
    var time = along(face, entries);
    if time >= along(first_axis(exits), exits) {
        return Hit();
    }
    var cell = clamp(vec3i(floor(origin + forward * time)), vec3i(), vec3i(box) - 1);
    var state = 0u;
    while all(vec3u(cell) < box) {
        state = state_at(cell);
        if state != 0u {
            break;
        }
        let side = empty_around(cell);
        let last = min(select(cell & vec3i(-side), cell | vec3i(side - 1), stride > vec3i()), vec3i(box) - 1);
        let crossings = (vec3f(last + max(stride, vec3i())) - origin) / forward;
        face = first_axis(crossings);
        time = along(face, crossings);
        // Whatever the rounding, a ray never turns back.
        cell = select(clamp(vec3i(floor(origin + forward * time)), min(cell, last), max(cell, last)), last + stride, face);
    }
    let point = origin + forward * time;
    if state == 0u {
        return Hit(u32(along(face, WALL_SHADE)), false, point);
    }
    let nearness = 0.5 - time / dot(abs(forward), size);
    let light = along(face, FACE_LIGHT) * (0.45 + 0.65 * nearness) * select(0.7, 1.0, state == 1u);
    return Hit(u32(min(45.0 + 215.0 * light * (1.0 - 0.25 * occlusion(cell, stride, face, point)), 255.0)), true, point);
}
