// restride.wgsl: moves rows of bytes from one pitch to another, a word of the target a thread.

struct Params {
    row_bytes: u32,
    rows: u32,
    source_at: u32, // words
    source_pitch: u32, // bytes
    target_at: u32,
    target_pitch: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> source_words: array<u32>;
@group(0) @binding(2) var<storage, read_write> target_words: array<u32>;

// What belongs at a byte of the target, with the rest of its source word above it.
fn bytes_from(target_byte: u32) -> u32 {
    let row = target_byte / params.target_pitch;
    let column = target_byte % params.target_pitch;
    if row >= params.rows || column >= params.row_bytes {
        return 0u;
    }
    let at = row * params.source_pitch + column;
    return source_words[params.source_at + at / 4u] >> (at % 4u * 8u);
}

@compute @workgroup_size(256)
fn restride(thread: Thread) {
    let index = thread_index(thread, 256u);
    let at = index * 4u;
    if at >= params.rows * params.target_pitch {
        return;
    }
    var word = bytes_from(at);
    if params.row_bytes % 4u != 0u {
        word = (word & 0xffu) | ((bytes_from(at + 1u) & 0xffu) << 8u) |
            ((bytes_from(at + 2u) & 0xffu) << 16u) | (bytes_from(at + 3u) << 24u);
    }
    target_words[params.target_at + index] = word;
}
