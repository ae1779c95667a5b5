// columns.wgsl: a workgroup sums up the bars of one column, so that no pixel reads more than one
// summary, however many bars there are.

struct Params {
    plot: Plot,
    records: u32,
    first_value: u32,
    first_index: u32,
    first_color: u32,
    has_order: u32,
    has_colors: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read> order: array<u32>;
@group(0) @binding(3) var<storage, read> colors: array<u32>;
@group(0) @binding(4) var<storage, read_write> columns: array<Column>;

const THREADS = 64u;
const INFINITE = 0x7f800000u;
const MAGNITUDE = 0x7fffffffu;
const FAR = 1000000;

const FIRST_COLORS = array(0x3f76b5u, 0xec9138u, 0x3fa37au, 0xd6565au, 0x8a6cc0u, 0xe3bd3fu, 0x54b9d1u, 0xdd86b4u, 0x96705au, 0x9bb84au);

struct Summary {
    color: vec3f, // summed
    present: u32,
    least: i32,
    greatest: i32,
}

var<workgroup> shares: array<Summary, THREADS>;

fn merged(a: Summary, b: Summary) -> Summary {
    return Summary(a.color + b.color, a.present + b.present, min(a.least, b.least), max(a.greatest, b.greatest));
}

// Takes the float apart, since a GPU may flush subnormals and need not compute with infinities.
fn level_of(bits: u32) -> i32 {
    let plot = params.plot;
    let magnitude = bits & MAGNITUDE;
    let biased = i32(magnitude >> 23u);
    let fraction = (bits & 0x7fffffu) | select(0u, 0x800000u, biased > 0);
    let exponent = select(clamp(max(biased, 1) - 150 - plot.exponent, -100, 30), 30, magnitude == INFINITE);
    let value = ldexp(f32(fraction), exponent) * select(1.0, -1.0, bits != magnitude);
    let level = i32(round(clamp((value - plot.lowest) * plot.levels_a_unit, -1.0, f32(plot.height + 1))));
    if level < 0 {
        return -plot.mark;
    }
    if level > plot.height {
        return plot.height + plot.mark;
    }
    // Only zero has no bar at all.
    let sliver = clamp(level + i32(sign(value)), 0, plot.height);
    return select(level, sliver, level == plot.zero);
}

fn unpacked(rgb: u32) -> vec3f {
    return vec3f((vec3u(rgb) >> vec3u(16u, 8u, 0u)) & vec3u(255u));
}

// After the first few, hue and lightness each step by an irrational share of their range, which
// keeps any run of records far apart. The hues circle a slate blue, which is what many blend to.
fn own_color(record: u32) -> vec3f {
    if record < 10u {
        return unpacked(FIRST_COLORS[record]);
    }
    let turns = vec2f((record * vec2u(0x9e3779b9u, 0x6a09e667u)) >> vec2u(8u)) / 16777216.0;
    let hue = 6.2831853 * (turns.x - 0.5);
    let tint = cos(hue) * vec3f(70.0, -6.0, -72.0) + sin(hue) * vec3f(44.0, -44.0, 26.0);
    return round(clamp(vec3f(92.0, 118.0, 150.0) + tint + 48.0 * turns.y, vec3f(0.0), vec3f(255.0)));
}

fn color_of(record: u32) -> vec3f {
    if params.has_colors == 0u {
        return own_color(record);
    }
    return unpacked(colors[params.first_color + record]);
}

// column * bars / columns, which would overflow as written.
fn first_bar(column: u32) -> u32 {
    let plot = params.plot;
    return column * (plot.bars / plot.columns) + column * (plot.bars % plot.columns) / plot.columns;
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    let column = group_index(thread);
    let first = first_bar(column);
    let end = first_bar(column + 1u);
    var summary = Summary(vec3f(), 0u, FAR, -FAR);
    for (var bar = first + thread.local; bar < end; bar += THREADS) {
        var record = bar;
        if params.has_order != 0u {
            record = order[params.first_index + bar];
        }
        if record >= params.records {
            continue;
        }
        let bits = values[params.first_value + record];
        if (bits & MAGNITUDE) <= INFINITE {
            let level = level_of(bits);
            summary = merged(summary, Summary(color_of(record), 1u, level, level));
        }
    }
    shares[thread.local] = summary;
    workgroupBarrier();
    if thread.local == 0u {
        for (var i = 1u; i < min(THREADS, end - first); i++) {
            summary = merged(summary, shares[i]);
        }
        let color = pack4x8unorm(vec4f(summary.color / (255.0 * f32(max(summary.present, 1u))), 1.0));
        columns[column] = Column(summary.least, summary.greatest, color, end - first - summary.present);
    }
}
