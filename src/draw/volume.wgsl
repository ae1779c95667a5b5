// volume.wgsl: a whole solid from above a corner, with layer 0 at the top. Needs canvas.wgsl and
// rays.wgsl.

struct Params {
    raster: Raster,
}

const RIGHT = vec3f(0.8480, -0.5299, 0.0);
const DOWN = vec3f(0.2488, 0.3981, 0.8829);
const FORWARD = vec3f(-0.4679, -0.7488, 0.4695);

fn empty_around(cell: vec3i) -> i32 {
    return 1;
}

fn shade(pixel: vec2u) -> u32 {
    let size = vec3f(params.raster.size);
    let pixels = vec2f(params.raster.pixels);
    let reach = 1.04 * vec2f(dot(abs(RIGHT), size), dot(abs(DOWN), size)) / pixels;
    let on_screen = (vec2f(pixel) + 0.5 - pixels / 2.0) * max(reach.x, reach.y);
    return trace(size / 2.0 + RIGHT * on_screen.x + DOWN * on_screen.y, FORWARD).shade;
}
