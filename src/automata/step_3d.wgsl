// step_3d.wgsl: one step of a totalistic rule on 26 neighbours.
//
// A ring takes ROWS rows and walks them through its band of layers. It sums each row's triples,
// then each layer's 3 x 3 squares, and remembers two layers of those, so every partial sum serves
// three cells. `fate` gets the five digits of the whole cube's sum, the cell included.

alias SquareSum = array<Row, 4>; // 0 to 9

struct Stage {
    behind: SquareSum,
    middle: SquareSum,
    cells: Cells, // of the middle layer
}

fn square_sum(a: Sum, b: Sum, c: Sum) -> SquareSum {
    let ones = add(a.ones, b.ones, c.ones);
    let twos = add(a.twos, b.twos, c.twos);
    let carry = ones.twos & twos.ones;
    return SquareSum(ones.ones, ones.twos ^ twos.ones, twos.twos ^ carry, twos.twos & carry);
}

fn cube_fate(a: SquareSum, b: SquareSum, c: SquareSum, alive: Row) -> Row {
    let ones = add(a[0], b[0], c[0]);
    let twos = add(a[1], b[1], c[1]);
    let fours = add(a[2], b[2], c[2]);
    let eights = add(a[3], b[3], c[3]);
    let digit_4 = add(twos.twos, fours.ones, ones.twos & twos.ones);
    let digit_8 = add(fours.twos, eights.ones, digit_4.twos);
    return fate(ones.ones, ones.twos ^ twos.ones, digit_4.ones, digit_8.ones, eights.twos | digit_8.twos, alive);
}

// Coordinates before the world have wrapped to large numbers.
fn row_inside(y: u32, z: u32) -> bool {
    return (!DEAD_Y || y < params.height) && (!DEAD_Z || z < params.depth);
}

fn step_cells(thread: Thread) {
    let place = find_place(thread_index(thread, THREADS));
    let blocks = (params.height + ROWS - 1u) / ROWS;
    let top = place.band % blocks * ROWS;
    let front = place.band / blocks * params.band_length;
    let owned_layers = min(params.band_length, params.depth - front);
    var rows = array<u32, ROWS + 2u>();
    for (var r = 0u; r < ROWS + 2u; r++) { // unroll
        rows[r] = wrapped(i32(top + r) - 1, params.height);
    }
    var stages = array<Stage, ROWS>();
    var count = 0u;

    var layer = wrapped(i32(front) - 1, params.depth);
    for (var fed = 0u; fed < params.band_length + 2u; fed++) {
        var cells = array<Cells, ROWS + 2u>();
        var triples = array<Sum, ROWS + 2u>();
        for (var r = 0u; r < ROWS + 2u; r++) { // unroll
            let loaded = assembled(place, fetch(place, layer * params.height + rows[r]));
            cells[r] = confined(place, row_inside(top + r - 1u, front + fed - 1u), loaded);
            let alive = living(cells[r]);
            triples[r] = add(west_of(alive), alive, east_of(alive));
        }
        layer = select(layer + 1u, 0u, layer + 1u == params.depth);

        let z = fed - 2u; // of the middle layer, from the band's front
        for (var r = 0u; r < ROWS; r++) { // unroll
            let stage = stages[r];
            let ahead = square_sum(triples[r], triples[r + 1u], triples[r + 2u]);
            stages[r] = Stage(stage.middle, ahead, cells[r + 1u]);
            let favoured = cube_fate(stage.behind, stage.middle, ahead, living(stage.cells));
            let next = confined(place, true, successors(stage.cells, favoured));
            let owned = z < owned_layers && top + r < params.height;
            store(place, (front + z) * params.height + top + r, owned, next);
            count += select(0u, population(place, next), owned);
        }
    }
    tally(thread.local, place.replica, array(count));
}
