alias Word = atomic<u32>;
struct Params { scale: vec3f, @size(16) count: u32, @align(32) turn: mat3x2<f32> }
struct Bins { total: Word, bins: array<vec2<i32>> }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> out: Bins;
var<workgroup> flags: array<bool, 4>;
@compute @workgroup_size(8, 2)
fn main() { out.bins[params.count].x = i32(flags[0]); }
