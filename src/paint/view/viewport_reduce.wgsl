// viewport_reduce.wgsl: puts the means of a composed piece's squares among a viewport's texels.

struct Params {
    width: u32, // of the piece, whose last squares may be cut short
    height: u32,
    level: u32,
    first: u32,
    stride: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> piece: array<u32>;
@group(0) @binding(2) var<storage, read_write> texels: array<u32>;

@compute @workgroup_size(256)
fn main(thread: Thread) {
    let index = thread_index(thread, 256u);
    let side = 1u << params.level;
    let across = (params.width + side - 1u) / side;
    let texel = vec2u(index % across, index / across);
    let low = texel * side;
    let high = min(low + side, vec2u(params.width, params.height));
    if low.y >= high.y {
        return;
    }
    var sum = vec4u();
    for (var y = low.y; y < high.y; y++) {
        for (var x = low.x; x < high.x; x++) {
            let pixel = unpacked(piece[y * params.width + x]);
            sum += vec4u(pixel.rgb * pixel.a, pixel.a);
        }
    }
    let weights = vec4u(vec3u(max(sum.a, 1u)), (high.x - low.x) * (high.y - low.y));
    texels[params.first + texel.y * params.stride + texel.x] = packed((sum + weights / 2u) / weights);
}
