// present.wgsl: lays pixels out as a window's texture takes them: opaque, in its order of channels,
// and in rows a multiple of 256 bytes apart.

struct Params {
    width: u32,
    height: u32,
    pitch: u32, // in pixels
    blue_first: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> texels: array<u32>;

const THREADS = 256u;

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = thread_index(thread, THREADS);
    let y = index / params.width;
    if y >= params.height {
        return;
    }
    let pixel = pixels[index];
    let swapped = (pixel & 0xff00u) | ((pixel & 0xffu) << 16u) | ((pixel >> 16u) & 0xffu);
    texels[index + y * (params.pitch - params.width)] =
        select(pixel, swapped, params.blue_first != 0u) | 0xff000000u;
}
