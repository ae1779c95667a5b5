// step_2d.wgsl: GENERATIONS steps of a 2D rule for one read and one write of the world.
//
// A ring walks down its band of rows, through a pipeline with one stage a generation. A stage
// remembers two rows. Given the row below them, it yields the next generation of the lower one,
// which feeds the following stage. So each row's sums are made once and used three times, all state
// stays in registers, and the only work done twice is the 2 GENERATIONS rows that fill the pipeline.
//
// The generated part defines Summary, `summarise` and `fate`: a totalistic rule keeps a row's
// three-cell sums, and an isotropic one its three shifted copies.

struct Stage {
    above: Summary,
    middle: Summary,
    cells: Cells, // of the middle row
}

fn row_inside(y: u32) -> bool {
    return !DEAD_Y || y < params.height; // rows above the world have wrapped to large numbers
}

fn step_cells(thread: Thread) {
    let place = find_place(thread_index(thread, THREADS));
    let top = place.band * params.band_length;
    let owned_rows = min(params.band_length, params.height - top);
    var stages = array<Stage, GENERATIONS>();
    var counts = array<u32, GENERATIONS>();

    // Rows are loaded a trip ahead, so that the wait for memory overlaps the arithmetic.
    var ahead = array<Cells, ROWS>();
    var next_load = wrapped(i32(top) - i32(GENERATIONS), params.height);
    for (var r = 0u; r < ROWS; r++) { // unroll
        ahead[r] = load_cells(place, next_load);
        next_load = select(next_load + 1u, 0u, next_load + 1u == params.height);
    }

    for (var fed = 0u; fed < params.band_length + 2u * GENERATIONS; fed += ROWS) {
        for (var r = 0u; r < ROWS; r++) { // unroll
            var y = fed + r - GENERATIONS; // from the band's top
            var cells = confined(place, row_inside(top + y), ahead[r]);
            ahead[r] = load_cells(place, next_load);
            next_load = select(next_load + 1u, 0u, next_load + 1u == params.height);

            for (var g = 0u; g < GENERATIONS; g++) { // unroll
                let stage = stages[g];
                let alive = living(cells);
                let below = summarise(west_of(alive), alive, east_of(alive));
                stages[g] = Stage(stage.middle, below, cells);
                y--;
                let favoured = fate(stage.above, stage.middle, below, living(stage.cells));
                cells = confined(place, row_inside(top + y), successors(stage.cells, favoured));
                counts[g] += select(0u, population(place, cells), y < owned_rows);
            }
            if y < owned_rows {
                store_cells(place, top + y, cells);
            }
        }
    }
    tally(thread.local, place.replica, counts);
}
