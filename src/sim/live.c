/* Parameters that change between runs. */
#include "sim/simulation.h"

#include "sim/settings.h"

static orr_status read_change(orr_sim *sim, const char *name, const char *text, size_t *parameter,
                              double *value) {
    ORR_TRY(orr_check_idle(sim));
    return orr_live_setting_read(sim->model, (orr_setting){name, text}, parameter, value,
                                 sim->error);
}

orr_status orr_sim_can_set(orr_sim *sim, const char *name, const char *value) {
    size_t parameter;
    double number;
    return read_change(sim, name, value, &parameter, &number);
}

orr_status orr_sim_set(orr_sim *sim, const char *name, const char *value) {
    size_t parameter;
    double number;
    ORR_TRY(read_change(sim, name, value, &parameter, &number));
    ORR_TRY(sim->kind->set(sim, parameter, number));
    sim->values[parameter] = number;
    sim->changes++;
    return ORR_OK;
}

const double *orr_sim_values(const orr_sim *sim) {
    return sim && sim->kind->set ? sim->values : NULL;
}
