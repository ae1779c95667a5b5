#ifndef ORR_BASE_CLOCK_H
#define ORR_BASE_CLOCK_H

/* Seconds since an arbitrary moment. Never goes back. */
double orr_seconds(void);

#endif
