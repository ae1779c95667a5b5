// indirect.wgsl: workgroup counts that are made and checked on the GPU.

struct Params {
    source_at: u32,
    target_at: u32,
    group_size: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> counts: array<u32>;
@group(0) @binding(2) var<storage, read_write> groups: array<u32>;

const MAX_GROUPS = 65535u;

fn put(size: vec3u) {
    groups[params.target_at] = size.x;
    groups[params.target_at + 1u] = size.y;
    groups[params.target_at + 2u] = size.z;
}

fn ceil_div(a: u32, b: u32) -> u32 {
    return a / b + u32(a % b != 0u);
}

// As orr_groups_for.
@compute @workgroup_size(1)
fn fold() {
    let count = ceil_div(counts[params.source_at], params.group_size);
    let rows = ceil_div(count, MAX_GROUPS);
    put(vec3u(ceil_div(count, max(rows, 1u)), rows, min(rows, 1u)));
}

// WebGPU's own rule: a dispatch past the limit does nothing.
@compute @workgroup_size(1)
fn bound() {
    let at = params.source_at;
    let size = vec3u(counts[at], counts[at + 1u], counts[at + 2u]);
    put(select(vec3u(), size, all(size <= vec3u(MAX_GROUPS))));
}
