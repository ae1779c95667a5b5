/* orrery list: the models, or one's parameters. */
#include "device.h"
#include "terminal.h"

#include "base/text.h"

#include <orrery/sim.h>

#include <stdio.h>

static void describe_range(const orr_parameter *parameter, orr_text *range) {
    orr_text_add(range, parameter->kind == ORR_PARAMETER_FLAG ? "true|false" : "");
    if (parameter->kind == ORR_PARAMETER_WHOLE || parameter->kind == ORR_PARAMETER_REAL)
        orr_text_printf(range, "%.15g..%.15g", parameter->low, parameter->high);
    for (size_t i = 0; parameter->choices && parameter->choices[i]; i++)
        orr_text_printf(range, "%s%s", i ? "|" : "", parameter->choices[i]);
}

static json_t *model_json(const orr_model *model) {
    json_t *parameters = json_array(), *statistics = json_array();
    for (size_t i = 0; i < model->parameter_count; i++) {
        const orr_parameter *parameter = &model->parameters[i];
        orr_text range = {0};
        describe_range(parameter, &range);
        json_array_append_new(parameters,
                              json_pack("{ss ss ss? ss}", "name", parameter->name, "default",
                                        parameter->preset, "range", range.size ? range.data : NULL,
                                        "help", parameter->help));
        orr_text_free(&range);
    }
    for (size_t i = 0; i < model->statistic_count; i++)
        json_array_append_new(statistics, json_string(model->statistics[i]));
    return json_pack("{ss ss so so}", "name", model->name, "summary", model->summary, "parameters",
                     parameters, "statistics", statistics);
}

static void print_model(const orr_model *model) {
    printf("%s: %s\n\n  %-12s%-11s%-25s%s\n", model->name, model->summary, "Parameter", "Default",
           "Range", "Meaning");
    for (size_t i = 0; i < model->parameter_count; i++) {
        const orr_parameter *parameter = &model->parameters[i];
        orr_text range = {0};
        describe_range(parameter, &range);
        printf("  %-12s%-11s%-25s%s\n", parameter->name, parameter->preset,
               range.data ? range.data : "", parameter->help);
        orr_text_free(&range);
    }
    fputs("\nStatistics:", stdout);
    for (size_t i = 0; i < model->statistic_count; i++)
        printf(" %s", model->statistics[i]);
    putchar('\n');
}

static orr_status list(const cli_arguments *arguments, orr_error *error) {
    const char *name = cli_nth(arguments, NULL, 0);
    bool json = cli_count(arguments, "json") > 0;
    const orr_model *model;
    if (name) {
        ORR_TRY(orr_builtin_find(name, &model, error));
        if (json)
            return cli_print_json(model_json(model), error);
        print_model(model);
    } else if (json) {
        json_t *models = json_array();
        for (size_t i = 0; (model = orr_builtin(i)) != NULL; i++)
            json_array_append_new(models, model_json(model));
        return cli_print_json(json_pack("{so}", "models", models), error);
    } else {
        for (size_t i = 0; (model = orr_builtin(i)) != NULL; i++)
            printf("%-12s%s\n", model->name, model->summary);
    }
    return ORR_OK;
}

const cli_command cli_list = {
    .name = "list",
    .operands = "[NAME]",
    .summary = "Show the built-in models, or one's parameters.",
    .example = "orrery list life",
    .most_operands = 1,
    .options = {cli_common_options},
    .run = list,
};
