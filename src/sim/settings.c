#include "sim/settings.h"

#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"

static bool find_word(const char *const *words, const char *text, double *index) {
    for (size_t i = 0; words[i]; i++) {
        *index = (double)i;
        if (orr_same_word(words[i], text))
            return true;
    }
    return false;
}

static bool parse(const orr_parameter *parameter, const char *text, double *number) {
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    int64_t whole = 0;
    double unused;
    switch (parameter->kind) {
    case ORR_PARAMETER_WHOLE:
        if (!orr_parse_signed(text, &whole))
            return false;
        *number = (double)whole;
        return *number >= parameter->low && *number <= parameter->high;
    case ORR_PARAMETER_REAL:
        return orr_parse_real(text, number) && *number >= parameter->low &&
               *number <= parameter->high;
    case ORR_PARAMETER_CHOICE:
        return find_word(parameter->choices, text, number);
    case ORR_PARAMETER_FLAG:
        *number = find_word(yes, text, &unused);
        return *number != 0 || find_word(no, text, &unused);
    case ORR_PARAMETER_TEXT:
        break;
    }
    return true;
}

static orr_status set(const orr_parameter *parameter, const char *text, orr_value *value,
                      orr_error *error) {
    value->text = text;
    if (parse(parameter, text, &value->number))
        return ORR_OK;
    orr_error_set(error, ORR_INVALID, "%s=%.100s: it must be ", parameter->name, text);
    if (parameter->kind == ORR_PARAMETER_FLAG)
        orr_error_append(error, "true or false");
    else if (parameter->kind == ORR_PARAMETER_CHOICE)
        for (size_t i = 0; parameter->choices[i]; i++)
            orr_error_append(error, "%s%s", i ? " or " : "", parameter->choices[i]);
    else
        orr_error_append(error, "a %snumber from %.15g to the limit of %.15g",
                         parameter->kind == ORR_PARAMETER_WHOLE ? "whole " : "", parameter->low,
                         parameter->high);
    return ORR_INVALID;
}

static orr_status apply(const orr_setting *setting, orr_values *values, orr_error *error) {
    const orr_model *model = values->model;
    if (!setting->name || !setting->value)
        return ORR_FAIL(error, ORR_INVALID, "a setting needs a name and a value");
    orr_suggestion suggestion = {.given = setting->name};
    for (size_t i = 0; i < model->parameter_count; i++) {
        if (orr_same_word(setting->name, model->parameters[i].name)) {
            values->of[i].given = true;
            return set(&model->parameters[i], setting->value, &values->of[i], error);
        }
        orr_suggest(&suggestion, model->parameters[i].name);
    }
    return ORR_FAIL(error, ORR_INVALID, "%s has no parameter `%.100s`; the nearest is `%s`",
                    model->name, setting->name, suggestion.nearest);
}

orr_status orr_values_read(const orr_model *model, const orr_setting *settings, size_t count,
                           orr_values *values, orr_error *error) {
    *values = (orr_values){.model = model};
    for (size_t i = 0; i < model->parameter_count; i++)
        if (model->parameters[i].preset)
            ORR_TRY(set(&model->parameters[i], model->parameters[i].preset, &values->of[i], error));
    for (size_t i = 0; i < count; i++)
        ORR_TRY(apply(&settings[i], values, error));
    return ORR_OK;
}

orr_value orr_value_of(const orr_values *values, const char *name) {
    for (size_t i = 0; i < values->model->parameter_count; i++)
        if (orr_same_word(name, values->model->parameters[i].name))
            return values->of[i];
    return (orr_value){0};
}
