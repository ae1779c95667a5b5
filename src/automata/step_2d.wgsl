// step_2d.wgsl: GENERATIONS steps of a 2D rule for one read and one write of the world.
//
// A ring feeds its band, ROWS rows at a time, to a pipeline with one stage a generation. A stage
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

fn row_after(y: u32) -> u32 {
    return select(y + 1u, 0u, y + 1u == params.height);
}

fn step_cells(thread: Thread) {
    let place = find_place(thread_index(thread, THREADS));
    let top = place.band * params.band_length;
    let owned_rows = min(params.band_length, params.height - top);
    var stages = array<Stage, GENERATIONS>();
    var counts = array<u32, GENERATIONS>();

    var next_fetch = wrapped(i32(top) - i32(GENERATIONS), params.height);
    var ahead = array<Fetched, ROWS>();
    for (var r = 0u; r < ROWS; r++) { // unroll
        ahead[r] = fetch(place, next_fetch);
        next_fetch = row_after(next_fetch);
    }

    // A trip fetches the next block, stores the last and steps this one. In that order, the stores'
    // branches keep the driver from moving the fetches down to where they would be waited for.
    var block = array<Cells, ROWS>();
    for (var fed = 0u; ; fed += ROWS) {
        var y = fed - GENERATIONS; // of the block's first row, from the band's top
        let finished = block;
        for (var r = 0u; r < ROWS; r++) { // unroll
            block[r] = confined(place, row_inside(top + y + r), assembled(place, ahead[r]));
            ahead[r] = fetch(place, next_fetch);
            next_fetch = row_after(next_fetch);
        }
        for (var r = 0u; r < ROWS; r++) { // unroll
            let row = y - GENERATIONS - ROWS + r;
            store(place, top + row, row < owned_rows, finished[r]);
        }
        if fed >= params.band_length + 2u * GENERATIONS {
            break;
        }

        // A stage takes the whole block at once, whose rows do not wait for one another.
        for (var g = 0u; g < GENERATIONS; g++) { // unroll
            y--;
            for (var r = 0u; r < ROWS; r++) { // unroll
                let stage = stages[g];
                let alive = living(block[r]);
                let below = summarise(west_of(alive), alive, east_of(alive));
                stages[g] = Stage(stage.middle, below, block[r]);
                let favoured = fate(stage.above, stage.middle, below, living(stage.cells));
                block[r] = confined(place, row_inside(top + y + r), successors(stage.cells, favoured));
                counts[g] += select(0u, population(place, block[r]), y + r < owned_rows);
            }
        }
    }
    tally(thread.local, place.replica, counts);
}
