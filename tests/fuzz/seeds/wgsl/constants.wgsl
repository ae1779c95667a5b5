const A = (B << 2u) % 7u + select(1u, 0x10u, B >= 2u && !false); /* a /* b */ c */
const B: u32 = u32(max(-3i, ~1) * -1) ^ clamp(9u, 0u, 1u);
override C = 4611686018427387903 / (1 << 60) - abs(-1);
var<workgroup> tile: array<array<f32, A>, C>;
@compute @workgroup_size(A, C | 1, min(B, 2u))
fn main() { tile[0][0] = 1.5e-3; }
