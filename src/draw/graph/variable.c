#include "draw/graph/variable.h"

#include "base/size.h"
#include "io/table/characters.h"
#include "io/table/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DAY = 86400, FEWEST_DIGITS = 4, MOST_DIGITS = 16 };

typedef struct dictionary {
    size_t *slots; /* one more than a word's offset; 0: free */
    size_t slot_count;
    uint32_t words, numbers; /* among the distinct cells */
} dictionary;

static size_t *slot_of(const dictionary *known, const orr_text *words, const char *word) {
    uint64_t hash = 0;
    for (const char *c = word; *c; c++)
        hash = (hash + (uint8_t)*c) * 0x9e3779b97f4a7c15u;
    size_t at = (size_t)(hash >> 32) % known->slot_count;
    while (known->slots[at] && strcmp(words->data + known->slots[at] - 1, word) != 0)
        at = (at + 1) % known->slot_count;
    return &known->slots[at];
}

static orr_status enter_words(orr_table *table, dictionary *known, orr_variable *variable,
                              orr_error *error) {
    for (uint32_t row = 0; row < orr_table_rows(table); row++) {
        const char *word;
        ORR_TRY(orr_table_text(table, row, variable->column.index, &word, error));
        size_t *slot = slot_of(known, &variable->words, word);
        if (!*slot) {
            *slot = variable->words.size + 1;
            orr_text_append(&variable->words, word, strlen(word) + 1);
            ORR_TRY(orr_text_check(&variable->words, error));
            if (orr_is_word(orr_line_of(word)))
                known->words++;
            else
                known->numbers += *word != '\0';
        }
        variable->values[row] = *word ? (double)(*slot - 1) : NAN;
    }
    return ORR_OK;
}

/* Leaves the survey's complaint in `error` if these are not words after all. */
static orr_status read_words(orr_table *table, orr_wording wording, orr_variable *variable,
                             orr_error *error) {
    dictionary known = {.slot_count = 2 * (size_t)orr_table_rows(table) + 1};
    known.slots = calloc(known.slot_count, sizeof *known.slots);
    if (!known.slots)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = enter_words(table, &known, variable, error);
    free(known.slots);
    ORR_TRY(status);
    variable->categorical = true;
    bool wordy = known.words > 0 && (wording == ORR_ANY_WORDS || known.words >= known.numbers);
    return wordy ? ORR_OK : ORR_BAD_DATA;
}

orr_status orr_variable_read(orr_table *table, uint32_t column, orr_wording wording,
                             orr_variable *variable, orr_error *error) {
    variable->name = orr_table_name(table, column);
    variable->values = calloc((size_t)orr_table_rows(table) + 1, sizeof(double));
    if (!variable->values)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = orr_table_survey(table, column, &variable->column, error);
    if (status == ORR_OK)
        return orr_table_values(table, &variable->column, variable->values, error);
    if (status != ORR_BAD_DATA || wording == ORR_NO_WORDS)
        return status;
    variable->column = (orr_column){.index = column};
    return read_words(table, wording, variable, error);
}

void orr_variable_free(orr_variable *variable) {
    free(variable->values);
    orr_text_free(&variable->words);
    orr_grouping_free(&variable->levels);
}

double orr_variable_parse(const orr_variable *variable, const char *text) {
    const orr_text *words = &variable->words;
    for (size_t at = 0; at < words->size; at += strlen(words->data + at) + 1)
        if (strcmp(words->data + at, text) == 0)
            return (double)at;
    if (words->size > 0)
        return NAN;
    /* A point is taken whatever the file's own mark is. */
    bool continental =
        variable->column.continental && (variable->column.dates || strchr(text, ','));
    orr_value value;
    orr_value_kind kind = orr_read_value(orr_line_of(text), continental, &value);
    if (kind != (variable->column.dates ? ORR_VALUE_DATE : ORR_VALUE_NUMBER))
        return NAN;
    return orr_value_rounded(&value) -
           (kind == ORR_VALUE_DATE ? (double)ORR_SECONDS_BEFORE_1970 : 0);
}

static int digits_to_tell_apart(const orr_variable *variable, uint32_t level) {
    double value = orr_level_value(variable, level), gap = INFINITY;
    if (value == floor(value))
        return MOST_DIGITS;
    if (level > 0)
        gap = value - orr_level_value(variable, level - 1);
    if (level + 1 < variable->levels.count)
        gap = fmin(gap, orr_level_value(variable, level + 1) - value);
    return (int)fmin(fmax(ceil(log10(fabs(value) / gap)) + 2, FEWEST_DIGITS), MOST_DIGITS);
}

void orr_name_level(const orr_variable *variable, uint32_t level, orr_text *text) {
    double value = orr_level_value(variable, level);
    char name[48] = "none";
    if (!isnan(value) && variable->words.size > 0) {
        orr_text_add(text, variable->words.data + (size_t)value);
        return;
    }
    if (!isnan(value) && variable->column.dates)
        orr_format_date(value, fmod(value, DAY) != 0, name, sizeof name);
    else if (!isnan(value))
        snprintf(name, sizeof name, "%.*g", digits_to_tell_apart(variable, level), value);
    char *locale_comma = strchr(name, ',');
    if (locale_comma)
        *locale_comma = '.';
    orr_text_add(text, name);
}
