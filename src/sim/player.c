/* Takes a simulation toward the step that its viewer wants, in the batches that pacer.c allows, and
 * surveys it when it comes to rest. */
#include <orrery/player.h>

#include "base/clock.h"
#include "base/size.h"
#include "sim/pacer.h"
#include "sim/simulation.h"

#include <stdlib.h>
#include <string.h>

struct orr_player {
    orr_sim *sim;
    orr_player_desc desc;
    orr_pacer pacer;
    orr_playing shown;

    uint64_t goal; /* the step to pause at */
    bool endless;
    uint64_t unreported; /* steps done that the pacer has yet to hear of */
    double compile_seconds;

    bool has_told;
    uint64_t told_step; /* of the last statistics passed on */
    bool surveyed;      /* since the last run, whatever came of it */
    uint64_t surveyed_changes;
    bool failed; /* a survey that then fails too has nothing new to say */
};

static double time_now(const orr_player *player) {
    return player->desc.clock ? player->desc.clock(player->desc.user) : orr_seconds();
}

static uint64_t recorded_step(const orr_player *player) {
    return player->sim->kind->engine->recorded_step(player->sim);
}

static uint64_t distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

static uint64_t steps_left(const orr_player *player) {
    uint64_t step = recorded_step(player), goal = player->goal;
    return (player->shown.backward ? goal < step : goal > step) ? distance(goal, step) : 0;
}

static uint64_t finished_step(const orr_player *player) {
    const orr_run *run = &player->sim->run;
    if (!run->active)
        return recorded_step(player);
    return run->desc.backward ? run->first_step - run->done : run->first_step + run->done;
}

orr_status orr_player_create(orr_sim *sim, const orr_player_desc *desc, orr_player **player) {
    if (!sim || !player)
        return ORR_FAIL(sim ? sim->error : NULL, ORR_INVALID, "orr_player_create was given a NULL");
    *player = NULL;
    ORR_TRY(orr_check_idle(sim));
    orr_player *made = malloc(sizeof *made);
    if (!made)
        return ORR_OUT_OF_MEMORY(sim->error);
    *made = (orr_player){.sim = sim, .pacer = orr_pacer_make()};
    if (desc)
        made->desc = *desc;
    made->goal = recorded_step(made);
    *player = made;
    return ORR_OK;
}

/* ---- What the viewer wants ---- */

void orr_player_play(orr_player *player, uint64_t steps) {
    if (!player)
        return;
    uint64_t from = recorded_step(player);
    player->endless = steps == ORR_ENDLESSLY;
    player->goal = player->shown.backward ? from - orr_min(steps, from)
                                          : from + orr_min(steps, ORR_MAX_STEP - from);
    player->failed = false;
}

void orr_player_pause(orr_player *player) {
    orr_player_play(player, 0);
}

bool orr_player_can_reverse(const orr_player *player) {
    return player && player->sim->automaton &&
           orr_automaton_describe(player->sim->automaton)->reversible;
}

orr_status orr_player_reverse(orr_player *player, bool backward) {
    if (!player)
        return ORR_INVALID;
    if (backward == player->shown.backward)
        return ORR_OK;
    ORR_TRY(player->sim->kind->engine->can_take(player->sim, 0, backward));
    uint64_t left = steps_left(player);
    player->shown.backward = backward;
    orr_player_play(player, player->endless && left > 0 ? ORR_ENDLESSLY : left);
    orr_pacer_interrupt(&player->pacer);
    return ORR_OK;
}

void orr_player_limit(orr_player *player, double steps_a_second) {
    if (player)
        orr_pacer_limit(&player->pacer, steps_a_second);
}

/* ---- Hearing from the GPU ---- */

static void tell_statistics(void *user, uint64_t step, const double *values) {
    orr_player *player = user;
    size_t count = player->sim->model->statistic_count;
    if (count > 0)
        memcpy(player->shown.statistics, values, count * sizeof *values);
    bool is_new = !player->has_told || step != player->told_step;
    player->has_told = true;
    player->told_step = step;
    if (is_new && player->desc.on_statistics)
        player->desc.on_statistics(player->desc.user, step, player->shown.statistics);
}

static orr_status pause_on_failure(orr_player *player, orr_status status) {
    if (status != ORR_OK) {
        orr_player_pause(player);
        player->failed = true;
        player->surveyed_changes = player->sim->changes;
    }
    return status;
}

/* The run ends whenever the GPU has caught up, and the next batch begins another. */
static orr_status hear_run(orr_player *player, orr_patience patience) {
    orr_sim *sim = player->sim;
    if (!sim->run.active)
        return ORR_OK;
    uint64_t before = sim->run.done;
    orr_progress progress;
    orr_status status = orr_sim_pump(sim, patience, &progress);
    player->unreported += progress.done - before;
    return pause_on_failure(player, status);
}

static orr_status hear_survey(orr_player *player, orr_patience patience) {
    orr_reading reading;
    orr_status status = orr_sim_survey(player->sim, patience, &reading);
    player->surveyed = status != ORR_OK || reading.ready;
    player->surveyed_changes = player->sim->changes;
    player->shown.has_hash = status == ORR_OK && reading.ready;
    if (player->shown.has_hash) {
        player->shown.hash = reading.hash;
        tell_statistics(player, reading.step, reading.statistics);
    }
    return status == ORR_OK || player->failed ? ORR_OK : pause_on_failure(player, status);
}

/* ---- Giving it more ---- */

static void inform_pacer(orr_player *player) {
    const orr_sim *sim = player->sim;
    double compile_seconds = sim->kind->engine->compile_seconds(sim);
    if (compile_seconds != player->compile_seconds)
        orr_pacer_interrupt(&player->pacer);
    player->compile_seconds = compile_seconds;
    orr_pacer_tick(&player->pacer,
                   (orr_news){.now = time_now(player),
                              .done = player->unreported,
                              .in_flight = distance(recorded_step(player), finished_step(player)),
                              .stride = sim->kind->engine->stride(sim)});
    player->unreported = 0;
}

static orr_status send_batches(orr_player *player) {
    /* An automaton counts within its step, and a model's statistics cost about as much as one. */
    enum { CHEAP_FOR_AUTOMATA = 256, CHEAP_FOR_MODELS = 64 };
    orr_sim *sim = player->sim;
    orr_run_desc more = {.backward = player->shown.backward,
                         .every =
                             orr_pacer_spacing(&player->pacer, sim->automaton ? CHEAP_FOR_AUTOMATA
                                                                              : CHEAP_FOR_MODELS),
                         .on_statistics = tell_statistics,
                         .user = player};
    for (;;) {
        uint64_t left = steps_left(player), sent;
        more.steps = orr_min(orr_pacer_batch(&player->pacer, time_now(player)), left);
        more.further = left - more.steps;
        if (more.steps == 0)
            return ORR_OK;
        ORR_TRY(orr_run_extend(sim, &more, &sent));
        orr_pacer_sent(&player->pacer, sent);
        if (sent < more.steps)
            return ORR_OK;
    }
}

static orr_status advance(orr_player *player) {
    orr_sim *sim = player->sim;
    ORR_TRY(hear_run(player, ORR_NO_WAIT));
    if (sim->survey)
        ORR_TRY(hear_survey(player, ORR_NO_WAIT));
    if (sim->survey)
        return ORR_OK;
    if (steps_left(player) > 0) {
        player->surveyed = player->shown.has_hash = false;
        inform_pacer(player);
        return pause_on_failure(player, send_batches(player));
    }
    if (sim->run.active || (player->surveyed && player->surveyed_changes == sim->changes))
        return ORR_OK;
    player->failed &= player->surveyed_changes == sim->changes;
    return hear_survey(player, ORR_NO_WAIT);
}

orr_status orr_player_tick(orr_player *player, orr_playing *playing) {
    if (!player || !playing)
        return ORR_FAIL(player ? player->sim->error : NULL, ORR_INVALID,
                        "orr_player_tick was given a NULL");
    orr_status status = advance(player);
    orr_playing *shown = &player->shown;
    shown->running = player->sim->run.active || steps_left(player) > 0;
    if (!shown->running) {
        orr_pacer_interrupt(&player->pacer);
        player->pacer.speedometer.reading = 0;
    }
    shown->step = finished_step(player);
    shown->steps_a_second = player->pacer.speedometer.reading;
    *playing = *shown;
    return status;
}

orr_status orr_player_settle(orr_player *player) {
    if (!player)
        return ORR_INVALID;
    while (player->sim->run.active)
        ORR_TRY(hear_run(player, ORR_WAIT));
    return player->sim->survey ? hear_survey(player, ORR_WAIT) : ORR_OK;
}

void orr_player_destroy(orr_player *player) {
    if (!player)
        return;
    player->desc.on_statistics = NULL;
    orr_player_settle(player);
    free(player);
}
