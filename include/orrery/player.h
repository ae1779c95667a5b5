/* player.h: running a simulation for someone who is watching: as many steps a frame as keep the GPU
 * full and the frames on time.
 *
 *   orr_player_create(sim, NULL, &player);
 *   orr_player_play(player, ORR_ENDLESSLY);
 *   for (;;) {                                  // once a frame
 *       orr_player_tick(player, &playing);
 *       orr_sim_render(sim, &display, pixels);
 *   }
 *
 * The player starts and pumps the simulation's runs. Messages are left on the context. */
#ifndef ORRERY_PLAYER_H
#define ORRERY_PLAYER_H

#include <orrery/sim.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_player orr_player;

#define ORR_ENDLESSLY UINT64_MAX

typedef struct orr_player_desc {
    /* Given statistics in the order of the steps, from within the player's calls: for each step
     * while that costs little, and for fewer as the pace rises. */
    void (*on_statistics)(void *user, uint64_t step, const double *values);
    void *user;
    double (*clock)(void *user); /* seconds; NULL: the system's */
} orr_player_desc;

/* It starts paused. The simulation must outlive it. `desc` may be NULL. */
orr_status orr_player_create(orr_sim *sim, const orr_player_desc *desc, orr_player **player);
/* Waits for the steps in flight. Accepts NULL. */
void orr_player_destroy(orr_player *player);

/* Takes exactly so many more steps and then pauses. A step is orr_player_play(player, 1). */
void orr_player_play(orr_player *player, uint64_t steps);
/* The steps already recorded are still taken. */
void orr_player_pause(orr_player *player);
bool orr_player_can_reverse(const orr_player *player);
/* Backward, it pauses at step 0. */
orr_status orr_player_reverse(orr_player *player, bool backward);
/* 0, as at first: as fast as the GPU goes. */
void orr_player_limit(orr_player *player, double steps_a_second);

typedef struct orr_playing {
    bool running; /* until the last step before a pause is in */
    bool backward;
    uint64_t step;
    double steps_a_second; /* of late; 0 while paused, and until there is a sample */
    double statistics[ORR_MAX_STATISTICS]; /* the latest */
    bool has_hash;                         /* soon after it pauses */
    uint64_t hash;
} orr_playing;

/* Takes in what the GPU has done and gives it a frame's worth more. It never waits for a run. A
 * failure pauses it. */
orr_status orr_player_tick(orr_player *player, orr_playing *playing);

/* Waits for the steps in flight, about a frame's worth. Until the next tick, any call may then be
 * made on the simulation: a setting, a dab, a checkpoint. Playing goes on afterwards. */
orr_status orr_player_settle(orr_player *player);

ORR_END_DECLARATIONS
#endif
