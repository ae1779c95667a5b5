// bars.wgsl: a thread paints one pixel of the chart: ground, grid and bar, and over them the ink
// that strokes.wgsl left in the picture.

@group(0) @binding(0) var<uniform> plot: Plot;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;

const THREADS = 256u;
const GROUND = vec3f(1.0);
const GRID = vec3f(0.9);
const ZERO_LINE = vec3f(0.35);
const MISSING = vec3f(0.45);
const ENVELOPE_OPACITY = 0.5;

// The first x in a column.
fn edge_of(column: i32) -> i32 {
    return (column * plot.width + i32(plot.columns) - 1) / i32(plot.columns);
}

// A cross above the zero line, or hatching where columns are too narrow for one.
fn missing_mark(x: i32, level: i32, left: i32, right: i32) -> f32 {
    let up = level - plot.zero;
    if right - left <= plot.mark {
        return f32(up > 0 && up <= 2 * plot.mark && (x + up) % 4 == 0);
    }
    let offset = abs(vec2f(vec2i(x - (left + right) / 2, up - 3 * plot.mark / 2)));
    let on_arm = min((offset.x + offset.y) / 2.0, f32(plot.mark) / 2.0);
    return saturate(f32(plot.mark) / 10.0 + 0.5 - distance(offset, vec2f(on_arm)));
}

fn bar_opacity(column: Column, level: i32) -> f32 {
    // A bar that passes the axis is broken where it does.
    let past = max(level - plot.height, -level);
    if past > 0 && past <= plot.mark / 3 + 1 {
        return 0.0;
    }
    let rises = level > plot.zero;
    let reached_by_any = select(level >= column.least, level <= column.greatest, rises);
    let reached_by_all = select(level >= column.greatest, level <= column.least, rises);
    return f32(reached_by_any) * select(ENVELOPE_OPACITY, 1.0, reached_by_all);
}

fn plot_color(x: i32, level: i32, inked: bool) -> vec3f {
    if x < 0 || x >= plot.width {
        return GROUND;
    }
    if level == plot.zero {
        return ZERO_LINE;
    }
    let behind = select(GROUND, GRID, !inked && level >= 0 && level <= plot.height && level % plot.grid_pitch == 0);
    if plot.columns == 0u {
        return behind;
    }
    let index = x * i32(plot.columns) / plot.width;
    let left = edge_of(index) + plot.gap / 2;
    let right = edge_of(index + 1) - (plot.gap + 1) / 2;
    if x < left || x >= right {
        return behind;
    }
    let column = columns[index];
    let bar = mix(behind, unpack4x8unorm(column.color).rgb, bar_opacity(column, level));
    return mix(bar, MISSING, f32(column.missing > 0u) * missing_mark(x, level, left, right));
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let index = thread_index(thread, THREADS);
    let at = vec2i(vec2u(index % plot.picture_width, index / plot.picture_width));
    if at.y >= i32(plot.picture_height) {
        return;
    }
    let ink = unpack4x8unorm(picture[index]);
    let color = mix(plot_color(at.x - plot.left, plot.foot - at.y, any(ink != vec4f())), vec3f(ink.x), ink.y);
    picture[index] = pack4x8unorm(vec4f(color, 1.0));
}
