// plot.wgsl: what the chart's kernels share. A level counts pixels up from the foot of the axis.

struct Plot {
    picture_width: u32,
    picture_height: u32,
    left: i32,
    foot: i32, // the picture's row at level 0
    width: i32,
    height: i32,
    zero: i32, // the level that bars start from
    grid_pitch: i32,
    columns: u32, // one for each bar, or else for each pixel across
    gap: i32, // between columns
    mark: i32, // the size of a cross, and how far a cut bar passes the axis
    caption_size: i32,
    exponent: i32, // the next two are in units of 2^exponent
    lowest: f32,
    levels_a_unit: f32,
    bars: u32,
}

// The levels at which a column's bars end. If all are missing, `least` is above `greatest`.
struct Column {
    least: i32,
    greatest: i32,
    color: u32,
    missing: u32,
}
