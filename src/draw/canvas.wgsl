// canvas.wgsl: makes a picture of shades. A thread makes one word of it, four pixels, from the
// kernel's own `shade`. Needs raster.wgsl.

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = params.raster.first_pixel_word + thread_index(thread, THREADS);
    let row_words = (params.raster.pixels.x + 3u) / 4u;
    let first = vec2u(index % row_words * 4u, index / row_words);
    if first.y >= params.raster.pixels.y {
        return;
    }
    var word = 0u;
    for (var i = 0u; i < min(4u, params.raster.pixels.x - first.x); i++) {
        word |= shade(first + vec2u(i, 0u)) << (8u * i);
    }
    picture[index] = word;
}
