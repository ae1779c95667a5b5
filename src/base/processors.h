#ifndef ORR_BASE_PROCESSORS_H
#define ORR_BASE_PROCESSORS_H

#include <stdint.h>

/* The host's logical processors: at least 1. Asks the system each time. */
uint32_t orr_processors(void);

#endif
