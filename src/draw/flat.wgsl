// flat.wgsl: layers of cells seen from above, enlarged or scaled down by density. Needs canvas.wgsl.

struct Params {
    raster: Raster,
    corner: vec2i, // the first cell shown
    shown: vec2u,  // cells of a layer
    tile: vec2u,   // pixels of a layer
    shrink: u32,
    zoom: u32,
    first_layer: u32,
    layers: u32,
    columns: u32, // of the sheet
    states: u32,
}

const GUTTER = 30u;

// Live cells weigh four, and dying ones one.
fn weight_of(begin: vec2u, end: vec2u, layer: u32) -> f32 {
    var weight = 0.0;
    for (var y = begin.y; y < end.y; y++) {
        for (var column = begin.x / 32u; 32u * column < end.x; column++) {
            let counts = countOneBits(live_and_dying(vec3u(column, y, layer)) & vec2u(bits_between(column, begin.x, end.x)));
            weight += f32(4u * counts.x + counts.y);
        }
    }
    return weight;
}

// The square root, and a floor, keep a lone glider in a huge world visible.
fn density_shade(first: vec2u, layer: u32) -> u32 {
    let span = min(vec2u(params.shrink), params.shown - first);
    let size = vec2i(params.raster.size.xy);
    let begin = clamp(params.corner + vec2i(first), vec2i(), size);
    let end = clamp(params.corner + vec2i(first + span), vec2i(), size);
    let weight = weight_of(vec2u(begin), vec2u(end), layer);
    let density = weight / (4.0 * f32(span.x) * f32(span.y));
    return select(0u, FAINTEST + u32(f32(ALIVE - FAINTEST) * sqrt(density) + 0.5), weight > 0.0);
}

fn shade(pixel: vec2u) -> u32 {
    let place = pixel / (params.tile + 1u);
    let within = pixel % (params.tile + 1u);
    let layer = place.y * params.columns + place.x;
    if any(within == params.tile) || layer >= params.layers {
        return GUTTER;
    }
    if params.shrink > 1u {
        return density_shade(within * params.shrink, params.first_layer + layer);
    }
    return cell_shade(state_at(vec3i(params.corner + vec2i(within / params.zoom), i32(params.first_layer + layer))), params.states);
}
