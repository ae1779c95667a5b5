/* A model's parameters, with the values that the user's settings and the presets give them. */
#ifndef ORR_SIM_SETTINGS_H
#define ORR_SIM_SETTINGS_H

#include <orrery/sim.h>

typedef struct orr_value {
    const char *text; /* NULL: neither set nor preset */
    bool given;       /* by the user */
    const char *file; /* that decided it; NULL: none did */
    double number;    /* of a choice, its index; of a flag, 0 or 1 */
} orr_value;

typedef struct orr_values {
    const orr_model *model;
    orr_value of[ORR_MAX_PARAMETERS];
} orr_values;

/* The parameter that a setting names. An unknown name gets the nearest known one. */
orr_status orr_setting_find(const orr_model *model, orr_setting setting, size_t *index,
                            orr_error *error);
/* Sets the value's text and number. */
orr_status orr_value_read(const orr_parameter *parameter, const char *text, orr_value *value,
                          orr_error *error);

/* The last setting of a name counts. */
orr_status orr_values_read(const orr_model *model, const orr_setting *settings, size_t count,
                           orr_values *values, orr_error *error);
/* All zero for a parameter that the model lacks. */
orr_value orr_value_of(const orr_values *values, const char *name);
/* Each parameter's number, in order. */
void orr_values_copy(const orr_values *values, double *numbers);

/* Could a setting have given the parameter this number? */
bool orr_parameter_allows(const orr_parameter *parameter, double number);

/* Refuses a parameter that is not live. */
orr_status orr_live_setting_read(const orr_model *model, orr_setting setting, size_t *parameter,
                                 double *number, orr_error *error);
/* Applies settings to the numbers of a run that is under way. */
orr_status orr_values_change(const orr_model *model, const orr_setting *settings, size_t count,
                             double *numbers, orr_error *error);

/* Lets a loaded file decide a parameter, unless the user or another file has decided otherwise. */
orr_status orr_value_decide(orr_values *values, size_t parameter, uint32_t number,
                            const char *file_name, orr_error *error);

#endif
