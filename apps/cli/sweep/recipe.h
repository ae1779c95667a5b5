/* A request as JSON. Files count by their content, so a sweep stays the same under other paths. */
#ifndef CLI_SWEEP_RECIPE_H
#define CLI_SWEEP_RECIPE_H

#include "request.h"

#include <jansson.h>

enum { CLI_RECIPE_PARTS = 12 };

/* All that decides the rows: two requests are one sweep if these are equal. It has the same members
 * in the same order for every request. NULL if out of memory. */
json_t *cli_recipe(const cli_request *request);
/* How a message speaks of a member, such as "--steps". */
const char *cli_recipe_part_name(size_t part);
json_t *cli_recipe_part(const json_t *recipe, size_t part);

/* Each file that was read, by its path, with its SHA-256. */
json_t *cli_recipe_inputs(const cli_request *request);
/* The parameters that are neither set nor varied, with their defaults. */
json_t *cli_recipe_defaults(const cli_request *request);

/* A string, with %XX for the high bytes of text that is not UTF-8. */
json_t *cli_text_json(const char *text);

#endif
