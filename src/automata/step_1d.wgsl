// step_1d.wgsl: GENERATIONS steps of an elementary rule. Each ring takes a strip of the one row.

fn step_cells(thread: Thread) {
    let place = find_place(thread_index(thread, THREADS));
    var counts = array<u32, GENERATIONS>();
    var cells = confined(place, true, assembled(place, fetch(place, 0u)));
    // A row's depth is 1, which the compiler cannot know.
    let generations = GENERATIONS * select(1u, params.depth, KEEP_ROLLED);
    for (var g = 0u; g < generations; g++) {
        let alive = living(cells);
        cells = confined(place, true, successors(cells, fate(east_of(alive), alive, west_of(alive))));
        counts[g] = population(place, cells);
        remember(place, g, cells[0]);
    }
    store(place, 0u, true, cells);
    tally(thread.local, place.replica, counts);
}
