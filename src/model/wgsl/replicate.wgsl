// replicate.wgsl: copies a run of words to each replica, from its own or from one for all.

struct Params {
    count: u32, // of each run
    replicas: u32,
    source_first: u32,
    source_stride: u32, // from one replica to the next
    target_first: u32,
    target_stride: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> source_words: array<u32>;
@group(0) @binding(2) var<storage, read_write> target_words: array<u32>;

@compute @workgroup_size(256)
fn replicate(thread: Thread) {
    let index = thread_index(thread, 256u);
    let replica = index / params.count;
    let word = index % params.count;
    if replica < params.replicas {
        target_words[params.target_first + replica * params.target_stride + word] =
            source_words[params.source_first + replica * params.source_stride + word];
    }
}
