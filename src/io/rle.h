/* How RLE spells the states of a rule with more than two: A to X are 1 to 24, and a prefix from
 * p to y adds 24 for each step, so pA is 25 and yO is 255. */
#ifndef ORR_IO_RLE_H
#define ORR_IO_RLE_H

enum { ORR_RLE_LETTERS = 24, ORR_RLE_FIRST_PREFIX = 'p', ORR_RLE_LAST_PREFIX = 'y' };

#endif
