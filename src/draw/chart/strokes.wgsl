// strokes.wgsl: a thread inks the pixels near one straight stroke of text. Each pixel keeps its best
// coverage, above the grey of the stroke that gave it, so joints come out no darker than lines.

struct Stroke {
    start: vec2f,
    end: vec2f,
    size: f32,
    radius: f32,
    grey: u32,
    bar: u32, // if not 0, the stroke is part of this bar's caption
}

@group(0) @binding(0) var<uniform> plot: Plot;
@group(0) @binding(1) var<storage, read> strokes: array<Stroke>;
@group(0) @binding(2) var<storage, read> columns: array<Column>;
@group(0) @binding(3) var<storage, read_write> ink: array<atomic<u32>>;

const THREADS = 64u;

// Past the bar's end; or, where a hanging bar leaves no room, across the zero line from it.
fn caption_level(column: Column) -> i32 {
    if column.missing > 0u {
        return plot.zero + 3 * plot.mark;
    }
    let below = column.least - plot.mark - plot.caption_size;
    if column.least < plot.zero && below > 2 {
        return below;
    }
    return max(column.greatest, plot.zero) + plot.mark;
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = thread_index(thread, THREADS);
    if index >= arrayLength(&strokes) {
        return;
    }
    let stroke = strokes[index];
    let along = stroke.end - stroke.start;
    var start = stroke.start;
    var halo = 0.0; // of ink that covers nothing, and keeps grid lines out of a caption
    if stroke.bar != 0u {
        start.y += f32(plot.foot - caption_level(columns[stroke.bar - 1u]));
        halo = stroke.size / 3.0;
    }
    let reach = stroke.radius + 0.5;
    let size = vec2i(vec2u(plot.picture_width, plot.picture_height));
    let low = max(vec2i(ceil(min(start, start + along) - reach - halo)), vec2i(0));
    let high = min(vec2i(floor(max(start, start + along) + reach + halo)), size - 1);
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let offset = vec2f(vec2i(x, y)) - start;
            let nearest = along * saturate(dot(offset, along) / max(dot(along, along), 1e-6));
            let coverage = u32(255.0 * saturate(reach - distance(offset, nearest)));
            atomicMax(&ink[y * size.x + x], (coverage << 8u) | stroke.grey);
        }
    }
}
