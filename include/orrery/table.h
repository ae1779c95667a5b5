/* table.h: CSV and its kin, read as people save them and never held in memory.
 *
 *   orr_table *table;
 *   orr_column price;
 *   uint32_t index;
 *   orr_table_open(&(orr_table_desc){.source = file, .known_column = "price"}, &table, &error);
 *   orr_table_find(table, "price", &index, &error);
 *   orr_table_survey(table, index, &price, &error);
 *   orr_table_values(table, &price, prices, &error);
 *
 * A table remembers where its rows are, in eight bytes each, and every call that takes a column
 * reads the source once more. Rows and columns count from 0; blank rows and whatever stands above
 * the header are not rows. Messages name the line, and callers put the file's name in front.
 * docs/tables.md lists the spellings that are understood. */
#ifndef ORRERY_TABLE_H
#define ORRERY_TABLE_H

#include <orrery/codecs.h>

#include <stdbool.h>

ORR_BEGIN_DECLARATIONS

#define ORR_TABLE_MAX_ROW_BYTES ((1u << 24) - 1)
#define ORR_TABLE_MAX_DIGITS 128 /* significant, in one number */

/* Bytes that can be read in any order. `read` fills `data`, and is never asked past `size`. */
typedef struct orr_table_source {
    orr_status (*read)(void *user, uint64_t offset, void *data, size_t size, orr_error *error);
    void *user;
    uint64_t size;
} orr_table_source;

/* A file as a source; a pipe is read into memory. Native only: link orrery::files. */
orr_status orr_table_file_open(const char *path, orr_table_source *source, orr_error *error);
void orr_table_file_close(orr_table_source *source);

typedef enum orr_date_order { ORR_DATES_UNKNOWN, ORR_MONTH_FIRST, ORR_DAY_FIRST } orr_date_order;

/* Whatever is left zero is worked out from the content. */
typedef struct orr_table_desc {
    orr_table_source source;  /* must outlive the table */
    const char *known_column; /* helps to tell the header from the titles above it */
    uint64_t header_line;     /* from 1 */
    char separator;
    char decimal_mark; /* '.' or ',' */
    orr_date_order date_order;
} orr_table_desc;

typedef struct orr_table orr_table;

/* UTF-16 is recoded into memory, and is UTF-8 from then on. */
orr_status orr_table_open(const orr_table_desc *desc, orr_table **table, orr_error *error);
/* Accepts NULL. */
void orr_table_close(orr_table *table);

uint32_t orr_table_rows(const orr_table *table);
uint32_t orr_table_columns(const orr_table *table);
/* In UTF-8. */
const char *orr_table_name(const orr_table *table, uint32_t column);
/* By its exact name, else without regard to case, blanks, `_` and `-`, else by its number from 1.
 * An unknown or ambiguous name is ORR_INVALID. */
orr_status orr_table_find(const orr_table *table, const char *name, uint32_t *column,
                          orr_error *error);

/* A cell in UTF-8, without its quotes and padding; "" past the end of a short row. The text lasts
 * until the next call on the table. */
orr_status orr_table_text(orr_table *table, uint32_t row, uint32_t column, const char **text,
                          orr_error *error);
/* The first column with a word near its top, or orr_table_columns if there is none. */
orr_status orr_table_first_text(orr_table *table, uint32_t *column, orr_error *error);

/* Is the last row headed "Total", or the like? */
bool orr_table_ends_in_totals(orr_table *table);

/* What a survey learns of a column of numbers or dates. */
typedef struct orr_column {
    uint32_t index;
    uint32_t missing; /* cells that are empty, N/A, NaN or the like */
    bool dates;
    bool mixed_currencies; /* which are read as bare amounts */
    bool guessed;          /* another reading fits too: other values, but in the same order */
    bool continental;      /* 1.234,5 and 31/12/2024, rather than 1,234.5 and 12/31/2024 */
    bool any_negative;
    uint32_t digits;                           /* the most that any value has, significant */
    int32_t lowest_exponent, highest_exponent; /* of the values' first digits */
} orr_column;

/* Refuses a column with a word in it, or with two readings that order its rows differently. */
orr_status orr_table_survey(orr_table *table, uint32_t index, orr_column *column, orr_error *error);

/* A value for each row, to within rounding. Missing is NaN, and a date is seconds since 1970. */
orr_status orr_table_values(orr_table *table, const orr_column *column, double *values,
                            orr_error *error);

/* Keys order the rows exactly, however long their numbers. A key is one 64-bit word unless the
 * numbers have more than about 17 digits. Sort by the last word first and by word 0 last, stably
 * and always ascending: the direction is in the keys, and missing cells come last in both. */
uint32_t orr_key_words(const orr_column *column);
/* How many of a word's low bits are in use. */
uint32_t orr_key_bits(const orr_column *column, uint32_t word);
orr_status orr_table_keys(orr_table *table, const orr_column *column, uint32_t word,
                          bool descending, uint64_t *keys, orr_error *error);

/* A colour for each row, as 0xRRGGBB. CSS names, #RGB and #RRGGBB are themselves, other text is
 * a category with a colour of its own, numbers and dates lie on a ramp, and missing is grey. */
orr_status orr_table_colors(orr_table *table, uint32_t column, uint32_t *colors, orr_error *error);

typedef struct orr_selection {
    const uint32_t *rows; /* each at most once */
    uint32_t count;
    bool keep_byte_order_mark; /* by which a spreadsheet knows UTF-8 */
} orr_selection;

/* Sends the header and then the selected rows, each byte for byte. A last row that had no line
 * ending gets the header's. */
orr_status orr_table_write(orr_table *table, const orr_selection *selection, orr_sink sink,
                           orr_error *error);

ORR_END_DECLARATIONS
#endif
