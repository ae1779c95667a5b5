// lanes_alone.wgsl: rings of one thread, which need no optional feature.

fn from_west_lane(word: u32) -> u32 {
    return word;
}

fn from_east_lane(word: u32) -> u32 {
    return word;
}

@compute @workgroup_size(THREADS)
fn main(thread: Thread) {
    step_cells(thread);
}
