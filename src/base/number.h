/* Numbers as people type them, whatever the locale. */
#ifndef ORR_BASE_NUMBER_H
#define ORR_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* 1000, +1000, 1_000, 1e3 or 0x3e8. False if it is none of those, or past 64 bits. */
bool orr_parse_unsigned(const char *text, uint64_t *value);
/* The same, with or without a minus sign. */
bool orr_parse_signed(const char *text, int64_t *value);
/* A finite decimal number with a point, such as 0.3 or 1e-4. */
bool orr_parse_real(const char *text, double *value);

#endif
