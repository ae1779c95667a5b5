const N = 3u;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
fn bump(p: ptr<function, array<u32, N>>, out: u32) { (*p)[out]++; }
@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) t: u32) {
    var sums: array<u32, N>;
    for (var i = 0u; i < N; i++) { // unroll
        const end = i * 2u;
        for (var j = i; j < end; j++) { // unroll: triangular
            switch t { case 0u: { break; } default: { bump(&sums, i); } }
        }
        for (var d = -1; d < 1; d++) { // unroll
            if t > i { out[t] += u32(d + 1); } else if t == 0u { return; }
        }
    }
    out[t] = sums[2];
}
