#include "sweep/oracle.h"

#include <math.h>

typedef struct expected_row {
    orr_sweep_row row;
    orr_reading reading;
    char *message;
} expected_row;

typedef struct ledger {
    trial what;
    const orr_design *design;
    size_t statistics;
    expected_row *rows;
    size_t count, capacity, met;
    tally tally;
} ledger;

static expected_row *expect(ledger *book, uint64_t run, const orr_reading *reading) {
    if (book->count == book->capacity) {
        book->capacity = 2 * book->capacity + 64;
        expected_row *more = realloc(book->rows, book->capacity * sizeof *more);
        assert_true(more != NULL);
        book->rows = more;
    }
    book->rows[book->count] = (expected_row){
        {.run = run, .seed = orr_design_seed(book->design, run), .error = NAN}, *reading, NULL};
    return &book->rows[book->count++];
}

static orr_status make_alone(const ledger *book, uint64_t run, orr_sim **sim) {
    const orr_design_desc *desc = &book->what.design;
    orr_setting settings[16];
    orr_numeral rooms[8];
    orr_sim_desc alone = desc->subject;
    for (size_t i = 0; i < alone.setting_count; i++)
        settings[i] = alone.settings[i];
    for (size_t i = 0; i < desc->factor_count; i++)
        settings[alone.setting_count++] =
            (orr_setting){orr_design_factor_name(book->design, i),
                          orr_design_value(book->design, run, i, &rooms[i])};
    alone.settings = settings;
    alone.seed = orr_design_seed(book->design, run);
    alone.on_note = NULL;
    return orr_sim_create(ctx, &alone, sim);
}

static orr_status advance(orr_sim *sim, uint64_t steps, orr_reading *reading) {
    orr_status status = orr_sim_start(sim, &(orr_run_desc){.steps = steps});
    for (orr_progress at = {0}; status == ORR_OK && !at.finished;)
        status = orr_sim_pump(sim, ORR_WAIT, &at);
    return status == ORR_OK ? orr_sim_survey(sim, ORR_WAIT, reading) : status;
}

static double squares_at(const orr_design_desc *desc, const orr_reading *reading, bool and_later) {
    double sum = 0;
    for (size_t i = 0; i < desc->observation_count; i++) {
        const orr_observation *seen = &desc->observations[i];
        if (seen->step == reading->step || (and_later && seen->step > reading->step))
            sum += pow(reading->statistics[seen->statistic] - seen->value, 2);
    }
    return sum;
}

static orr_status follow(ledger *book, uint64_t run, orr_sim *sim) {
    const orr_design_desc *desc = &book->what.design;
    bool watched = desc->stop || desc->every || desc->observation_count > 0;
    double squares = 0;
    for (uint64_t taken = 0, stride = watched ? 0 : desc->steps;; stride = 1) {
        orr_reading reading;
        orr_status status = advance(sim, stride, &reading);
        if (status != ORR_OK)
            return status;
        taken += stride;
        bool stopped = desc->stop && book->what.stops(reading.step, reading.statistics);
        squares += squares_at(desc, &reading, stopped);
        if (stopped || taken == desc->steps) {
            orr_sweep_row *row = &expect(book, run, &reading)->row;
            row->last = true;
            row->stopped = stopped;
            row->hash = reading.hash;
            row->error =
                desc->observation_count ? sqrt(squares / (double)desc->observation_count) : NAN;
            return ORR_OK;
        }
        if (desc->every && taken % desc->every == 0)
            expect(book, run, &reading);
    }
}

static void expect_run(ledger *book, uint64_t run) {
    orr_sim *sim = NULL;
    orr_status status = make_alone(book, run, &sim);
    if (status == ORR_OK)
        status = follow(book, run, sim);
    if (status != ORR_OK) {
        expected_row *failure = expect(book, run, &(orr_reading){0});
        failure->row.last = true;
        failure->row.status = status;
        failure->message = strdup(orr_message(ctx));
    }
    orr_sim_destroy(sim);
}

static void check_row(void *user, const orr_sweep_row *row) {
    ledger *book = user;
    assert_true(book->met < book->count);
    const expected_row *wanted = &book->rows[book->met++];
    assert_int_equal(row->run, wanted->row.run);
    assert_int_equal(row->seed, wanted->row.seed);
    assert_string_equal(row->message ? row->message : "", wanted->message ? wanted->message : "");
    assert_int_equal(row->status, wanted->row.status);
    assert_int_equal(row->step, wanted->reading.step);
    assert_int_equal(row->last, wanted->row.last);
    assert_int_equal(row->stopped, wanted->row.stopped);
    assert_int_equal(row->hash, wanted->row.hash);
    if (row->status == ORR_OK)
        assert_memory_equal(row->statistics, wanted->reading.statistics,
                            book->statistics * sizeof(double));
    else
        assert_null(row->statistics);
    assert_true(isnan(wanted->row.error)
                    ? isnan(row->error)
                    : fabs(row->error - wanted->row.error) <= 1e-12 * wanted->row.error);
    book->tally.rows++;
    book->tally.runs += row->last;
    book->tally.stopped += row->stopped;
    book->tally.failed += row->status != ORR_OK;
}

uint64_t take_range(orr_sweep *sweep, orr_sweep_desc range) {
    orr_sweep_progress at = {0};
    assert_ok(orr_sweep_start(sweep, &range));
    while (!at.finished) {
        orr_sweep_progress before = at;
        assert_ok(orr_sweep_pump(sweep, &at));
        assert_true(at.done >= before.done && at.worked >= before.worked);
        assert_true(at.worked >= (double)at.done && at.worked <= (double)range.count);
    }
    return at.done;
}

tally assert_as_alone(trial what) {
    orr_design *design = design_of(what.design);
    ledger book = {what, design, .statistics = orr_design_model(design)->statistic_count};
    uint64_t runs = orr_design_runs(design), piece = what.piece ? what.piece : runs;
    for (uint64_t run = 0; run < runs; run++)
        expect_run(&book, run);

    orr_sweep *sweep;
    assert_ok(orr_sweep_create(ctx, design, &sweep));
    for (uint64_t first = 0; first < runs; first += piece) {
        uint64_t count = runs - first < piece ? runs - first : piece;
        orr_sweep_desc range = {first, count, check_row, &book, what.most_replicas};
        assert_int_equal(take_range(sweep, range), count);
    }
    assert_int_equal(book.met, book.count);
    for (size_t i = 0; i < book.count; i++)
        free(book.rows[i].message);
    free(book.rows);
    orr_sweep_destroy(sweep);
    orr_design_free(design);
    return book.tally;
}
