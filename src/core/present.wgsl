// present.wgsl: covers a window's texture with rows of pixels. Drawing is the one use that every
// surface allows. The row's length comes as the number of the instance, which spares a uniform.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) width: u32,
}

@group(0) @binding(0) var<storage, read> pixels: array<u32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32, @builtin(instance_index) width: u32) -> Corner {
    let place = vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(place, 0.0, 1.0), width);
}

fn colour_at(at: Corner) -> vec3f {
    return unpack4x8unorm(pixels[u32(at.position.y) * at.width + u32(at.position.x)]).rgb;
}

@fragment
fn as_it_is(at: Corner) -> @location(0) vec4f {
    return vec4f(colour_at(at), 1.0);
}

// For a texture that encodes what it is given as sRGB, which the pixels are already.
@fragment
fn decoded(at: Corner) -> @location(0) vec4f {
    let colour = colour_at(at);
    let curved = pow((colour + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, colour / 12.92, colour <= vec3f(0.04045)), 1.0);
}
