#include "sim/settings.h"

#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool find_word(const char *const *words, const char *text, double *index) {
    for (size_t i = 0; words[i]; i++) {
        *index = (double)i;
        if (orr_same_word(words[i], text))
            return true;
    }
    return false;
}

bool orr_parameter_allows(const orr_parameter *parameter, double number) {
    double low = parameter->low, high = parameter->high;
    if (parameter->kind == ORR_PARAMETER_FLAG || parameter->kind == ORR_PARAMETER_CHOICE) {
        size_t count = parameter->choices ? 0 : 2;
        while (parameter->choices && parameter->choices[count])
            count++;
        low = 0;
        high = (double)count - 1;
    }
    return number >= low && number <= high && fabs(number) <= FLT_MAX &&
           (parameter->kind == ORR_PARAMETER_REAL || number == floor(number));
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
        return orr_parameter_allows(parameter, *number);
    case ORR_PARAMETER_REAL:
        return orr_parse_real(text, number) && orr_parameter_allows(parameter, *number);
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

static void describe_range(const orr_parameter *parameter, orr_error *error) {
    bool has_low = parameter->low > -FLT_MAX, has_high = parameter->high < FLT_MAX;
    orr_error_append(error, "a %snumber", parameter->kind == ORR_PARAMETER_WHOLE ? "whole " : "");
    if (has_low)
        orr_error_append(error, " from %.15g%s", parameter->low, has_high ? "" : " up");
    if (has_high)
        orr_error_append(error, "%s to the limit of %.15g", has_low ? "" : " up", parameter->high);
    else
        orr_error_append(error, " that fits a 32-bit float");
}

orr_status orr_value_read(const orr_parameter *parameter, const char *text, orr_value *value,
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
        describe_range(parameter, error);
    return ORR_INVALID;
}

orr_status orr_setting_find(const orr_model *model, orr_setting setting, size_t *index,
                            orr_error *error) {
    if (!setting.name || !setting.value)
        return ORR_FAIL(error, ORR_INVALID, "a setting needs a name and a value");
    /* WGSL tells names apart by their case, so an exact match comes first. */
    for (*index = 0; *index < model->parameter_count; ++*index)
        if (strcmp(setting.name, model->parameters[*index].name) == 0)
            return ORR_OK;
    orr_suggestion suggestion = {.given = setting.name};
    for (*index = 0; *index < model->parameter_count; ++*index) {
        if (orr_same_word(setting.name, model->parameters[*index].name))
            return ORR_OK;
        orr_suggest(&suggestion, model->parameters[*index].name);
    }
    return ORR_FAIL(error, ORR_INVALID, "%s has no parameter `%.100s`; the nearest is `%s`",
                    model->name, setting.name, suggestion.nearest);
}

static orr_status apply(const orr_setting *setting, orr_values *values, orr_error *error) {
    size_t index;
    ORR_TRY(orr_setting_find(values->model, *setting, &index, error));
    values->of[index].given = true;
    return orr_value_read(&values->model->parameters[index], setting->value, &values->of[index],
                          error);
}

orr_status orr_values_read(const orr_model *model, const orr_setting *settings, size_t count,
                           orr_values *values, orr_error *error) {
    *values = (orr_values){.model = model};
    for (size_t i = 0; i < model->parameter_count; i++)
        if (model->parameters[i].preset)
            ORR_TRY(orr_value_read(&model->parameters[i], model->parameters[i].preset,
                                   &values->of[i], error));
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

void orr_values_copy(const orr_values *values, double *numbers) {
    for (size_t i = 0; i < values->model->parameter_count; i++)
        numbers[i] = values->of[i].number;
}

static orr_status refuse_change(const orr_model *model, size_t parameter, orr_error *error) {
    orr_error_set(error, ORR_INVALID, "`%s` is not live, so it is set only when a run begins. ",
                  model->parameters[parameter].name);
    size_t live = 0;
    for (size_t i = 0; i < model->parameter_count; i++)
        if (model->parameters[i].live)
            orr_error_append(error, "%s%s",
                             live++ ? ", " : "These can change: ", model->parameters[i].name);
    if (live == 0)
        orr_error_append(error, "None of the parameters of %s can change", model->name);
    return ORR_INVALID;
}

orr_status orr_live_setting_read(const orr_model *model, orr_setting setting, size_t *parameter,
                                 double *number, orr_error *error) {
    orr_value value = {0};
    ORR_TRY(orr_setting_find(model, setting, parameter, error));
    if (!model->parameters[*parameter].live)
        return refuse_change(model, *parameter, error);
    ORR_TRY(orr_value_read(&model->parameters[*parameter], setting.value, &value, error));
    *number = value.number;
    return ORR_OK;
}

orr_status orr_values_change(const orr_model *model, const orr_setting *settings, size_t count,
                             double *numbers, orr_error *error) {
    for (size_t i = 0; i < count; i++) {
        size_t parameter;
        double number = 0;
        ORR_TRY(orr_live_setting_read(model, settings[i], &parameter, &number, error));
        numbers[parameter] = number;
    }
    return ORR_OK;
}

orr_status orr_value_decide(orr_values *values, size_t parameter, uint32_t number,
                            const char *file_name, orr_error *error) {
    orr_value *value = &values->of[parameter];
    const char *name = values->model->parameters[parameter].name;
    if (value->file && value->number != number)
        return ORR_FAIL(error, ORR_BAD_DATA, "%s sets %s=%u, and %s sets %s=%.0f; they must agree",
                        file_name, name, number, value->file, name, value->number);
    if (value->given && value->number != number)
        return ORR_FAIL(error, ORR_INVALID, "%s sets %s=%u; leave out %s=%s", file_name, name,
                        number, name, value->text);
    value->number = number;
    value->file = file_name;
    return ORR_OK;
}
