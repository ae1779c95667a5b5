// fold_place.wgsl: where the first extreme value is. A Total is its rank, tile and offset in that.

fn identity() -> Total {
    return Total(0xffffffffu);
}

fn lifted(bits: vec2u, tile: u32, offset: u32) -> Total {
    return Total(rank_of(bits).x, tile, offset, 0u);
}

fn fold(a: Total, b: Total) -> Total {
    return select(b, a, a.x < b.x || (a.x == b.x && (a.y < b.y || (a.y == b.y && a.z < b.z))));
}

fn result_of(total: Total) -> vec2u {
    return vec2u((total.y << TILE_BITS) | total.z, total.y >> (32u - TILE_BITS));
}
